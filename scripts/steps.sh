# shellcheck shell=bash
# For the scripts that run many steps, each even if an earlier one failed, and then sum them up.

# start_steps FOLDER, which gets each step's log.
start_steps() {
  step_logs=$1
  mkdir -p "$step_logs"
  : >"$step_logs/.results"
}

# step NAME COMMAND... may also run in the background.
step() {
  local name=$1 started=$SECONDS result=passed
  shift
  echo "=== $name: $*"
  "$@" &> >(tee "$step_logs/$name") || result=FAILED
  printf '%-12s %s in %d s\n' "$name" "$result" $((SECONDS - started)) >>"$step_logs/.results"
}

# Repeats the failures at the end, which is all that some log viewers keep. Fails if a step did.
finish_steps() {
  local name result status=0
  while read -r name result _; do
    [[ $result != passed ]] || continue
    status=1
    echo "=== the last lines of $name, which failed"
    grep -avE ' (Start +[0-9]+:|Passed) ' "$step_logs/$name" | tail -n 50 || true
  done <"$step_logs/.results"
  cat "$step_logs/.results"
  echo "in all: $SECONDS s"
  return $status
}
