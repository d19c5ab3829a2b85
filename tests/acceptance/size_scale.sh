#!/usr/bin/env bash
# Time and memory on a generated report of 1.7 million methods with a graph of over 5 GB, and on a quarter of that.
# It needs 8 GB of disk, and GNU time.
# shellcheck disable=SC2016
AOTKIT=${AOTKIT:-$(cd "$(dirname "$0")/../.." && pwd)/build/aotkit}
# shellcheck source=../e2e/sizes.sh
source "$(dirname "$0")/../e2e/sizes.sh"
# shellcheck source=scale.sh
source "$ROOT/tests/acceptance/scale.sh"

generate() { size_generator "$OUT/big" 2.2 $((425000 * $1)) $((3500000 * $1)) >"$OUT/total"; }
generated() { cached "generated-sizes-$1" "$ROOT/tests/apps/SizeGenerator" generate "$1"; }
QUARTER=$(generated 1)
WHOLE=$(generated 4)

expect_linear_in() { expect_linear 4 "$QUARTER/$2" "$WHOLE/$2" "$1" "${@:3}" --format json -n 25; }

expect_small_graph() {
  echo "       $((kilobytes * 1024 / 14000000)) bytes for each node"
  ((kilobytes * 1024 < 50 * 14000000)) || fail "the graph takes too much memory"
}

test_the_report() {
  expect_linear_in size big.mstat
  expect_json out '.summary.total_bytes == $total' --argjson total "$(<"$WHOLE/total")"
}

test_the_graph() {
  expect_linear_in info big.codegen.dgml.xml
  expect_small_graph
}

# With a small report beside it, the memory is the graph's: its links, reasons and chains.
test_a_search_of_the_graph() {
  size_generator small 2.2 1000 >/dev/null
  measure why small.mstat Method0x799 --graph "$WHOLE/big.codegen.dgml.xml" --format json
  expect_json out '.summary.chains == 1'
  expect_small_graph
}

test_both_together() { expect_linear_in why big.mstat Method1x19999; }

run_tests
