#!/usr/bin/env bash
# Time and memory on a generated report of 1.7 million methods with a graph of over 5 GB, and on a quarter of that.
# It needs 8 GB of disk, and GNU time.
# shellcheck disable=SC2016
AOTKIT=${AOTKIT:-$(cd "$(dirname "$0")/../.." && pwd)/build/aotkit}
# shellcheck source=../e2e/sizes.sh
source "$(dirname "$0")/../e2e/sizes.sh"

generate() { size_generator "$OUT/big" 2.2 $((425000 * $1)) $((3500000 * $1)) >"$OUT/total"; }
generated() { cached "generated-sizes-$1" "$ROOT/tests/apps/SizeGenerator" generate "$1"; }
QUARTER=$(generated 1)
WHOLE=$(generated 4)

# measure COMMAND...: sets `seconds` of processor time and peak `kilobytes`.
measure() {
  local user system
  run 0 /usr/bin/time -o used -f '%U %S %M' "$AOTKIT" "$@" --format json -n 25
  read -r user system kilobytes <used
  seconds=$(jq -n "$user + $system")
  printf '       %s: %.2f s, %d MB\n' "${*#"$FIXTURES"/}" "$seconds" $((kilobytes / 1024))
}

# expect_linear COMMAND FILE [ARGUMENT...]: four times the input may take twice as long again, as caches give out.
expect_linear() {
  measure "$1" "$QUARTER/$2" "${@:3}"
  local quarter=$seconds
  measure "$1" "$WHOLE/$2" "${@:3}"
  jq -en "$seconds < 8 * $quarter" >/dev/null || fail "$1 is not linear"
}

expect_small_graph() {
  echo "       $((kilobytes * 1024 / 14000000)) bytes for each node"
  ((kilobytes * 1024 < 50 * 14000000)) || fail "the graph takes too much memory"
}

test_the_report() {
  expect_linear size big.mstat
  expect_json out '.summary.total_bytes == $total' --argjson total "$(<"$WHOLE/total")"
}

test_the_graph() {
  expect_linear info big.codegen.dgml.xml
  expect_small_graph
}

# With a small report beside it, the memory is the graph's: its links, reasons and chains.
test_a_search_of_the_graph() {
  size_generator small 2.2 1000 >/dev/null
  measure why small.mstat Method0x799 --graph "$WHOLE/big.codegen.dgml.xml"
  expect_json out '.summary.chains == 1'
  expect_small_graph
}

test_both_together() { expect_linear why big.mstat Method1x19999; }

run_tests
