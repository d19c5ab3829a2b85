#!/usr/bin/env bash
# Runs the acceptance tests. Each one's output, with the tables for docs/performance.md, goes to
# build/acceptance/NAME.log.
#   run.sh [REGEX]   runs only the scripts whose names match
# shellcheck disable=SC2016,SC2317
set -euo pipefail
cd "$(dirname "$0")/../.."
mkdir -p build/acceptance
wanted=${1:-.}

# These time things, so each has the machine to itself. tuned_output uses what tune leaves.
timed=(startup tune tuned_output native on_disk etw_scale size_scale trace_scale)
# These take longest, so they begin first.
long=(shrink real_apps platforms)
libraries=(run apps hosts scale)

run_script() {
  local log=build/acceptance/$1.log outcome=ok started=$SECONDS
  AOTKIT=$PWD/build/aotkit bash "tests/acceptance/$1.sh" >"$log" 2>&1 || case $? in
    77) outcome=skipped ;;
    *) outcome=FAILED ;;
  esac
  printf '%-8s %-18s %5d s  %s\n' "$outcome" "$1" $((SECONDS - started)) "$log"
  [[ $outcome != FAILED ]]
}
export -f run_script

lines() { printf '%s\n' "$@"; }

# run_wanted WIDTH NAME...: runs that many scripts at a time.
run_wanted() { lines "${@:2}" | { grep -E "$wanted" || true; } | xargs -r -n 1 -P "$1" bash -c 'run_script "$0"'; }

mapfile -t others < <(basename -s .sh tests/acceptance/*.sh | grep -vxF "$(lines "${timed[@]}" "${long[@]}" "${libraries[@]}")")
grep -qE "$wanted" <(lines "${timed[@]}" "${long[@]}" "${others[@]}") || { echo "No acceptance test matches '$wanted'." >&2; exit 2; }
status=0
run_wanted 1 "${timed[@]}" || status=1
run_wanted 2 "${long[@]}" "${others[@]}" || status=1
exit $status
