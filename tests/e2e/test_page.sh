#!/usr/bin/env bash
# `report`: the command here, and the page itself in Chromium (web/test/page.ts).
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"
# shellcheck source=page_inputs.sh
source "$ROOT/tests/e2e/page_inputs.sh"

TRACE=$INPUTS/after.nettrace

test_the_page_in_a_browser() { check_the_page; }

test_the_same_input_gives_the_same_bytes() {
  local inputs=("$TRACE" "$AFTER" "$INPUTS/after.mibc" --baseline "$BEFORE")
  run 0 aotkit report "${inputs[@]}" -o parallel.html
  AOTKIT_THREADS=1 run 0 aotkit report "${inputs[@]}" -o serial.html
  cmp parallel.html serial.html
}

test_bad_requests_leave_the_old_page() {
  echo old >page.html
  echo '{"command": "jit"}' >other.json
  run 2 aotkit report "$TRACE"
  run 1 aotkit report "$TRACE" other.json -o page.html
  expect_in err "other.json: aotkit does not know"
  run 1 aotkit report "$TRACE" --baseline "$BEFORE" -o page.html
  expect_in err "no input is of this baseline's kind"
  run 2 aotkit report "$AFTER" --baseline "$BEFORE" --baseline "$AFTER" -o page.html
  run 1 aotkit report "$AFTER" --baseline "$APP" -o page.html
  expect_in err "name two of one kind"
  run 1 aotkit report - -o page.html <"$TRACE"
  expect_in err "save the input to a file"
  expect_equal "$(cat page.html)" old
  expect_equal "$(echo page*)" page.html "the files left"
}

test_the_output_may_not_replace_a_baseline() {
  cp "$INPUTS/before.mibc" .
  run 2 aotkit report "$INPUTS/after.mibc" --baseline before.mibc -o before.mibc
  cmp before.mibc "$INPUTS/before.mibc"
}

# The JSON that a page holds.
page_data() {
  grep -oE 'H4sI[A-Za-z0-9+/=]+' "$1" | while read -r part; do base64 -d <<<"$part" | gunzip; done
}

test_literals_stay_out_of_a_page_unless_asked_for() {
  run 0 aotkit report "$AFTER" -o page.html
  page_data page.html >hidden
  expect_in hidden "Checkout(int)"
  expect_not_in hidden greeting_txt
  run 0 aotkit report "$AFTER" --literals -o page.html
  page_data page.html >shown
  expect_in shown greeting_txt
}

test_a_bad_graph_costs_only_the_chains() {
  cp "$AFTER" .
  head -c 100000 "${AFTER%.mstat}.scan.dgml.xml" >hello.scan.dgml.xml
  run 0 aotkit report hello.mstat -o page.html
  expect_in err "a graph is left out of 'why is this here'"
  run 0 aotkit report hello.mstat --no-graph -o page.html
  expect_not_in err warning
  expect_in err "to page.html"
}

test_tune_json_as_editors_save_it() {
  cp "$INPUTS/tune.json" .
  run 0 aotkit report tune.json -o clean.html
  jq . "$INPUTS/tune.json" | sed 's/$/\r/' | iconv -t UTF-16 >tune.json
  run 0 aotkit report tune.json -o saved.html
  cmp clean.html saved.html
  jq '.rows[1].bytes = "many"' "$INPUTS/tune.json" >tune.json
  run 1 aotkit report tune.json -o page.html
  expect_in err "'bytes' of row 2"
  head -c 200 "$INPUTS/tune.json" >tune.json
  run 1 aotkit report tune.json -o page.html
  expect_in err "tune.json: line"
}

test_saved_reports_that_are_not_whole_are_refused() {
  jq '.rows[0].state = 1' "$INPUTS/obstacles.json" >obstacles.json
  run 1 aotkit report obstacles.json -o page.html
  expect_in err "obstacles.json: 'state' of row 1 is not as 'aotkit native' writes it"
  run 1 aotkit report "$INPUTS/obstacles.json" --baseline "$INPUTS/obstacles.json" -o page.html
  expect_in err "give native.json as the baseline"
  run 0 aotkit startup "$TRACE" --by cause --format json -o start.json
  run 1 aotkit report start.json -o page.html
  expect_in err "start.json: the rows lack either causes or calls"
}

run_tests
