# shellcheck shell=bash
# For the scripts that run Windows programs. They source it from the checkout's root.

# Wine's settings stay in the build folder, and it is not to look for Mono or Gecko.
export WINEPREFIX=$PWD/build/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='

# Debian's Wine server begins to shut down the moment that a program ends, and may take the next one
# with it. This one waits a minute.
start_wine() {
  mkdir -p "$WINEPREFIX"
  stop_wine
  wineserver --persistent=60
  wine wineboot
} </dev/null

stop_wine() {
  wineserver --kill || true # there may be none
  wineserver --wait
}
