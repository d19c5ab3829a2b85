# `startup`, the difference of two starts, and the rules of `check` about a start, on an app that plants delays in
# itself. These tests look at causes and names only; tests/acceptance/startup.sh checks the times.
# shellcheck shell=bash disable=SC2016 source=lib.sh
source "$(dirname "$0")/lib.sh"

APP=$(published delays tests/apps/Delays)/Delays.dll
ADDS_UP='([.rows[].wall_ns] | add) == .summary.wall_ns'

record_starts() {
  aotkit startup --runs 1 --recordings 1 --save-trace "$OUT/plain.nettrace" --format json -o "$OUT/plain.json" -- dotnet "$APP" Sleep=1
  aotkit startup --runs 1 --recordings 1 --save-trace "$OUT/slow.nettrace" --format json -o "$OUT/slow.json" -- dotnet "$APP" \
    Sleep=600 Delay=300 pool:Lock=300 AwaitChild=300 Receive=300 Throw=1 Collect=100 Exit=100
}
STARTS=$(cached starts "$AOTKIT" record_starts)

expect_row() { expect_json "$1" 'any(.rows[]; .cause == $cause and .name == $name)' --arg cause "$2" --arg name "$3"; }

test_planted_delays_are_named_on_any_thread() {
  expect_json "$STARTS/slow.json" "$ADDS_UP and .summary.runs == 1 and .summary.paced_ns > 1.5e9 and .summary.exceptions_thrown == 100 and any(.rows[]; .cause == \"host\")"
  run 0 aotkit startup "$STARTS/slow.nettrace" --format json
  expect_json out "$ADDS_UP and .warnings == []"
  expect_row out sleep Plant.Sleep
  expect_row out sleep Plant.Delay
  expect_row out sleep Plant.Hold
  expect_row out gc Plant.Collect
  expect_row out child_process Plant.AwaitChild
  # On a busy machine the byte may have come before the app asks for it, but the peer has kept it waiting by then.
  expect_json out 'any(.rows[]; .cause == "network" and (.name | IN("Plant.Receive", "Plant.SlowPeer")))'
}

test_a_slow_handler_of_process_exit_is_named_and_native_is_not_its_remedy() {
  expect_json "$STARTS/slow.json" 'any(.rows[]; .cause == "shutdown" and .name == "Plant.Exit" and .remedy_key == "quick_exit")'
  expect_json "$STARTS/plain.json" 'all(.rows[]; .work | contains("ProcessExit") | not)'
}

test_every_grouping_adds_up() {
  local by
  for by in cause call assembly phase; do
    run 0 aotkit startup "$STARTS/slow.nettrace" --by $by --format json
    expect_json out "$ADDS_UP"
  done
  expect_equal "$(jq -r '.rows[].name' out | grep -v shutdown | sort | xargs)" "main runtime"
  run 0 aotkit startup "$STARTS/slow.nettrace" --by remedy --format json
  expect_json out 'any(.rows[]; .remedy_key == "no_sleep" and .saving_ns > 0)'
  run 0 aotkit startup "$STARTS/slow.nettrace" --until 100ms --own Nothing --format json
  expect_json out 'all(.rows[]; .name == "") and .summary.traced_ns == 100000000 and .warnings[0].code == "unknown_assembly"'
}

test_start_up_may_end_at_a_line() {
  run 0 aotkit startup --runs 1 --recordings 1 --until-output '^Sleep ' --format json -- dotnet "$APP" Throw=1 Sleep=1 Delay=60000 Throw=1
  expect_json out "$ADDS_UP"' and all(.rows[]; .cause != "shutdown") and .summary.exceptions_thrown == 100'
}

test_a_tuned_app_is_not_told_to_tune() {
  cp -r "$(dirname "$APP")" app
  run 0 aotkit record -o app.nettrace -- dotnet app/Delays.dll Sleep=1
  run 0 aotkit jit app.nettrace --by reason -r app -r "$(framework_folder)"
  expect_in out "run 'aotkit tune'"
  mkdir app/aotkit
  echo '{}' >app/aotkit/tune.json
  run 0 aotkit jit app.nettrace --by reason -r app -r "$(framework_folder)"
  expect_not_in out "run 'aotkit tune'"
  run 0 aotkit startup app.nettrace --by remedy --format json
  expect_json out 'all(.rows[]; .remedy_key != "tune") and .summary.types_loaded == null'
  expect_in err "the trace lacks samples"
  echo '{"exceptions_thrown": {"max": 0}}' >budget.json
  run 1 aotkit check app.nettrace --budget budget.json
  expect_in err "--profile wall"
}

test_diff_names_what_grew() {
  run 0 aotkit diff "$STARTS/plain.json" "$STARTS/slow.json" --format json
  expect_json out '([.rows[].delta_ns] | add) == .summary.delta_ns and .summary.delta_exceptions_thrown == 100'
  expect_row out sleep Plant.Delay
  run 0 aotkit diff "$STARTS/plain.nettrace" "$STARTS/slow.nettrace" --by both --format json
  expect_row out sleep Plant.Delay
  jq '.rows |= .[1:]' "$STARTS/slow.json" >cut.json
  run 1 aotkit diff "$STARTS/plain.json" cut.json
  expect_in err "cut.json: the rows do not add up"
}

test_counts_are_checked_in_reports_and_traces() {
  local kind
  echo '{"exceptions_thrown": {"max_growth": 0}, "assemblies_loaded": {"max": 500}, "types_loaded": {"max_growth": "1%"}}' >budget.json
  for kind in json nettrace; do
    run 3 aotkit check "$STARTS/slow.$kind" --baseline "$STARTS/plain.$kind" --budget budget.json --format json
    expect_json out '[.rows[].rule] == ["exceptions_thrown.max_growth", "types_loaded.max_growth"] and .rows[0].actual == 100'
  done
  run 0 aotkit check "$STARTS/plain.json" --baseline "$STARTS/slow.json" --budget budget.json
}

test_the_time_gate_names_the_cause() {
  echo '{"startup_time": {"max": "100 ms"}}' >budget.json
  run 3 aotkit check --budget budget.json --runs 6 --command "dotnet '$APP' Sleep=300" --format json
  expect_json out '.summary.runs == 6 and (.summary | [.cause_1, .cause_2, .cause_3] | any(. // "" | endswith("from Plant.Sleep")))'
  echo '{"startup_time": {"max_growth": "1 m"}}' >budget.json
  run 0 aotkit check --budget budget.json --command true --baseline-command 'true again' --format json
  expect_json out '.summary.runs == 9'
  run 1 aotkit check --budget budget.json --command true
  expect_in err "--baseline-command"
  run 1 aotkit check --budget budget.json --command false --baseline-command true
  expect_in err "it exited with status 1"
  run 0 aotkit check --budget budget.json --allow-failure --command false --baseline-command 'false again'
  run 1 aotkit check --budget budget.json --allow-failure --command "sh -c 'exit 2'" --baseline-command false
  expect_in err "cannot be compared: it exited with status 2"
  run 1 aotkit check "$STARTS/slow.json" --budget budget.json
  expect_in err "needs a command"
}

test_mistakes_are_explained() {
  run 2 aotkit startup dotnet "$APP"
  expect_in err "put -- before a command"
  run 2 aotkit startup "$STARTS/slow.nettrace" --until-port 80
  expect_in err "--until-port is only for a command"
  run 1 aotkit startup --runs 1 -- true
  expect_in err "no .NET runtime started"
  run 1 aotkit startup --timeout 100ms -- sleep 60
  expect_in err "it did not exit within 100 ms"
}

run_tests
