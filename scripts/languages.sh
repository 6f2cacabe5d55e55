# shellcheck shell=bash
# Lays out a project in build/languages/LANGUAGE for each client of tests/protocol/languages, with
# the generated code and its runtime. Call these in the checkout's root.

readonly CLIENTS=tests/protocol/languages LANGUAGES=$PWD/build/languages
# Debian has no package of the runtimes for Go and C#, but its source has those that suit its flatc.
readonly RUNTIMES=$PWD/build/library_sources/flatbuffers

prepare_csharp() {
  local project=$LANGUAGES/csharp
  scripts/fetch_source flatbuffers
  rm -rf "$project/wire" && mkdir -p "$project/client"
  scripts/generate_protocol csharp "$project/wire"
  cp "$RUNTIMES"/net/FlatBuffers/*.cs $CLIENTS/Wire.csproj "$project/wire"
  cp $CLIENTS/WireClient.* "$project/client"
}

prepare_go() {
  local project=$LANGUAGES/go
  command -v go >/dev/null || ./dev install golang-go
  scripts/fetch_source flatbuffers
  rm -rf "$project" && mkdir -p "$project/runtime"
  scripts/generate_protocol go "$project/wire" --import-path example.com/client/wire
  cp $CLIENTS/*.go "$project"
  cp -r "$RUNTIMES/go" "$project/runtime"
  printf 'module github.com/google/flatbuffers\ngo 1.19\n' >"$project/runtime/go.mod"
  printf '%s\n' 'module example.com/client' 'go 1.19' 'require github.com/google/flatbuffers v0.0.0' \
    'replace github.com/google/flatbuffers => ./runtime' >"$project/go.mod"
  export CGO_ENABLED=0 GOFLAGS=-buildvcs=false
}

prepare_python() {
  ./dev install python3-flatbuffers
  rm -rf "$LANGUAGES/python"
  scripts/generate_protocol python "$LANGUAGES/python/phalanx_wire"
  cp $CLIENTS/*.py "$LANGUAGES/python"
}

# With the viewer's versions of the runtime, the compiler and the linters.
prepare_typescript() {
  local project=$LANGUAGES/typescript
  mkdir -p "$project" && rm -rf "$project/generated"
  scripts/generate_protocol typescript "$project/generated"
  cp $CLIENTS/{*.ts,tsconfig.json} client/web/{package.json,.npmrc,.prettierrc,eslint.config.js} "$project"
  if ! cmp --silent client/web/package-lock.json "$project/installed.json"; then
    cp client/web/package-lock.json "$project"
    (cd "$project" && npm ci --include=dev --prefer-offline --loglevel=error)
    cp client/web/package-lock.json "$project/installed.json"
  fi
}
