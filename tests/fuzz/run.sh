#!/usr/bin/env bash
# Fuzzes each target for a time, and fails if any has a finding.
#   run.sh SECONDS [NAME...]   with no NAME, every target.
#   run.sh replay NAME FILE    gives one input to a target again.
# What a target learns is kept in build/fuzz/corpus, and its log and findings in build/fuzz/results.
set -euo pipefail
shopt -s inherit_errexit
# shellcheck source=../../scripts/dotnet.sh
source "$(dirname "$0")/../../scripts/dotnet.sh"
BUILD=$ROOT/build/fuzz
SEEDS=${AOTKIT_FUZZ_SEEDS:-$("$ROOT/tests/fuzz/seeds.sh")}
export AOTKIT_FUZZ_COMPANIONS=$SEEDS/companions UBSAN_OPTIONS=print_stacktrace=1
export ASAN_OPTIONS=quarantine_size_mb=32:malloc_context_size=6

# fuzzer NAME ARGUMENT...: inputs are small, so one that takes seconds or hundreds of megabytes is a finding.
fuzzer() { "$BUILD/tests/fuzz/fuzz_$1" -timeout=5 -malloc_limit_mb=256 -rss_limit_mb=1024 "${@:2}"; }

fuzz() {
  local name=$1 seconds=$2 log=$BUILD/results/$1.log status=0 TIMEFORMAT='cpu: %0U %0S'
  local options=(-max_total_time="$seconds" -entropic=0 -print_final_stats=1 -artifact_prefix="$BUILD/results/$name-")
  [[ ! -e $ROOT/tests/fuzz/$name.dict ]] || options+=(-dict="$ROOT/tests/fuzz/$name.dict")
  mkdir -p "$BUILD/corpus/$name" "$BUILD/results"
  { time fuzzer "$name" "${options[@]}" "$BUILD/corpus/$name" "$SEEDS/$name"; } >"$log" 2>&1 || status=$?
  awk -v name="$name" -v status="$status" '
    $3 == "cov:" { edges = $4 } /^stat::number_of_executed_units/ { runs = $2 } /^cpu:/ { cpu = $2 + $3 }
    /^SUMMARY|does not hold|Test unit written/ { finding = finding "\n  " $0 }
    END { printf "%-11s %5d CPU s %10d runs %6d edges  %s\n", name, cpu, runs, edges, status ? "FAILED" finding : "ok" }' "$log"
  return "$status"
}

if [[ $1 == replay ]]; then
  fuzzer "${@:2}"
  exit
fi
names=("${@:2}") failed=0
((${#names[@]})) || mapfile -t names < <(basename -s .c "$ROOT"/tests/fuzz/fuzz_*.c | cut -d _ -f 2-)
for name in "${names[@]}"; do fuzz "$name" "$1" || failed=1; done
exit "$failed"
