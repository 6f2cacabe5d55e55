#!/usr/bin/env bash
# A clone with Git for Windows' default settings has the same bytes as this checkout.
set -euo pipefail

paths=(dev cmake config docker examples scripts tests/fixtures)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The checkout may be no repository, and what is not committed yet counts too.
unset GIT_INDEX_FILE
export GIT_DIR=$work/repository GIT_WORK_TREE=$PWD GIT_CONFIG_GLOBAL=/dev/null
git init --quiet
git -c core.compression=0 add .gitattributes "${paths[@]}"
git -c core.autocrlf=true checkout-index --all --prefix="$work/clone/"

test -f "$work/clone/dev"
git ls-files -z | xargs -0 sha256sum | (cd "$work/clone" && sha256sum --check --quiet)
