#!/usr/bin/env bash
# Time and memory on a real trace of 4 GB and on one of a million methods, beside a tenth of each. It needs 6 GB of disk.
AOTKIT=${AOTKIT:-$(cd "$(dirname "$0")/../.." && pwd)/build/aotkit}
# shellcheck source=../e2e/lib.sh
source "$(dirname "$0")/../e2e/lib.sh"
# shellcheck source=scale.sh
source "$ROOT/tests/acceptance/scale.sh"
# shellcheck source=../../bench/long_traces.sh
source "$ROOT/bench/long_traces.sh"

# The heap comes in pages of 2 MB, so the peak on one and the same file varies by two of those.
expect_flat_memory() {
  expect_linear 10 "$(steady_trace 400)" "$(steady_trace 4000)" "$@"
  ((kilobytes < small_kilobytes * 3 / 2 + 4096)) || fail "the memory of $1 follows the events"
}

test_ten_times_the_events() {
  expect_flat_memory info
  expect_flat_memory events --count
  expect_flat_memory events --format jsonl -o /dev/null
  expect_flat_memory jit --by reason
  expect_flat_memory top
  expect_flat_memory tree
  expect_flat_memory convert --to pprof -o app.pprof
  expect_flat_memory "mibc create" -o app.mibc
  expect_flat_memory report -o report.html
}

test_ten_times_the_methods() {
  local traces=("$(trace_of_methods 100000)" "$(trace_of_methods 1000000)")
  expect_linear 10 "${traces[@]}" jit
  expect_linear 10 "${traces[@]}" jit --by reason
  expect_linear 10 "${traces[@]}" report -o report.html
  expect_linear 10 "${traces[@]}" "mibc create" -o app.mibc
  run 0 aotkit info app.mibc --format json
  expect_json out '.summary.methods > 1000000'
}

run_tests
