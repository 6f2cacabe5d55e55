# shellcheck shell=bash
# For the scripts that run the add-on in Godot. They source it from the checkout's root.

readonly godot=${GODOT:-$PWD/scripts/godot} bin=$PWD/build/bin
readonly work=$PWD/build/godot/runs
readonly project=$work/project
trap 'jobs -p | xargs -r kill 2>/dev/null || true' EXIT

fail() {
  echo "${0##*/}: $*" >&2
  exit 1
}

# in_godot FOLDER ARGUMENT... Godot exits with 0 after most errors, so its output is judged too.
in_godot() {
  local folder=$1 output=$work/godot.log
  shift
  (cd "$folder" && timeout 900 "$godot" "$@") 2>&1 | tee "$output" || fail "Godot failed: see $output"
  ! grep -aE 'SCRIPT ERROR|SHADER ERROR|leaked|still in use' "$output" >&2 || fail "see $output"
}

# in_editor FOLDER ARGUMENT...
in_editor() {
  # The headless editor crashes as it quits if it has just come upon a GDExtension, whichever that
  # is: https://github.com/godotengine/godot/issues/111048
  mkdir -p "$1/.godot"
  echo res://addons/phalanx/phalanx.gdextension >"$1/.godot/extension_list.cfg"
  in_godot "$1" --headless "${@:2}" >/dev/null
  ! grep -aA 3 -E '^(ERROR|WARNING)' "$work/godot.log" || fail "errors from the editor: ${*:2}"
}

# run_suite FOLDER SUITE [GODOT_ARGUMENT...] [-- NAME=VALUE...]
run_suite() {
  echo "--- ${*:2}"
  in_godot "$1" --script "res://suites/$2.gd" "${@:3}"
  grep -qx 'all passed' "$work/godot.log" || fail "the suite $2 did not finish"
}

# A project with the tests and their scenarios, into which the zip is unpacked as a user would.
make_project() {
  rm -rf "$work" && mkdir -p "$work"
  cp -r tests/client/godot/project "$project"
  cp -r config/scenarios "$project"
  unzip -q build/godot/phalanx-godot.zip -d "$project/addons"
  in_editor "$project" --import
}

# start_daemon SCENARIO [FLAG...] sets $daemon and $address.
start_daemon() {
  : >"$work/daemon.jsonl"
  "$bin/phalanxd" "$@" --threads 1 --listen 127.0.0.1:0 --http 127.0.0.1:0 \
    >>"$work/daemon.jsonl" 2>"$work/daemon.log" &
  daemon=$!
  until [[ -s $work/daemon.jsonl ]]; do
    kill -0 "$daemon" || fail "the daemon did not start: see $work/daemon.log"
    sleep 0.2
  done
  # shellcheck disable=SC2034  # for the caller
  address=$(head -n 1 "$work/daemon.jsonl" | jq -r .tcp)
}

stop_daemon() {
  kill "$daemon" 2>/dev/null || true
  wait "$daemon" || true
}
