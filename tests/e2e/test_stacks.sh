# top, tree and convert on a real runtime's samples of programs whose stacks are known.
# shellcheck shell=bash source=lib.sh
source "$(dirname "$0")/lib.sh"
source "$ROOT/tests/e2e/stacks.sh"
TRACE=$(stacks_trace)
# shellcheck disable=SC2016
ROW='def row($name): first(.rows[] | select(.name | contains($name))) // error("no row for " + $name);'

expect_rows() { expect_json out "$ROW $1" "${@:2}"; }

test_work_and_sleep_get_their_real_split() {
  run 0 aotkit top "$TRACE" --samples all --focus 'Program\.Split' --format json
  # shellcheck disable=SC2016
  expect_rows '. as $top | $real[0] | add as $whole | to_entries |
    all(.key as $part | (100 * .value / $whole - ($top | row("Program." + $part).total_percent)) | fabs < 5)' \
    --slurpfile real "$(dirname "$TRACE")/printed"
}

test_waits_are_counted_but_not_shown() {
  run 0 aotkit top "$TRACE" --focus 'Program\.Split' --format json
  expect_rows '.summary.external_samples > 100 and .summary.samples == ([.rows[].self_samples] | add)'
  expect_rows '([.rows[] | select(.name | contains("Sleep")).total_percent] | add // 0) < 5'
  expect_rows 'row("Heavy").total_ns > row("Light").total_ns'
  run 0 aotkit top "$TRACE" --samples external --format json
  expect_rows '.summary.samples == .summary.external_samples and (.rows[0].name | contains("Sleep"))'
}

test_time_stopped_for_the_sampler_is_the_callers() {
  local polls='[.rows[] | select(.name | contains("PollGC")).self_samples] | add // 0'
  aotkit top "$TRACE" --fold PollGC --focus 'Program\.Split' --sampler-frames --format json >folded
  run 0 aotkit top "$TRACE" --focus 'Program\.Split' --format json
  # shellcheck disable=SC2016
  expect_json out "($polls) == 0"' and .rows == $folded[0].rows' --slurpfile folded folded
  run 0 aotkit top "$TRACE" --sampler-frames --format json
  expect_json out "($polls) > 100"
  run 0 aotkit convert "$TRACE" --to speedscope
  expect_json out '[.shared.frames[.profiles[].samples[][]].name | select(contains("PollGC"))] == []'
}

test_setting_up_tracing_is_one_frame() {
  aotkit top "$TRACE" --samples all --sampler-frames --focus 'EventSource\.DoCommand' --format json >unfolded
  run 0 aotkit top "$TRACE" --samples all --format json
  expect_not_in out EventSource.DoCommand
  expect_rows "row(\"[setting up tracing]\").self_samples == $(jq .summary.samples unfolded)"
}

test_recursion_counts_once() {
  run 0 aotkit top "$TRACE" --samples all --focus Recurse --format json
  expect_rows 'row("Recurse").total_samples == .summary.samples'
  run 0 aotkit tree "$TRACE" --samples all --focus Recurse --callers Recurse --format json
  expect_rows '.rows[0].total_samples == .summary.samples and (.rows[1].name | contains("Recurse"))'
}

test_cut_stacks_have_a_marked_root() {
  # The runtime's 100 frames include the sampler's own, which every sample may have.
  run 0 aotkit tree "$TRACE" --sampler-frames --format json
  expect_rows 'row("[stack cut at 100 frames]").depth == 0 and ([.rows[].depth] | max) == 100'
  expect_rows 'any(.warnings[]; .code == "cut_stacks") and all(.rows[] | select(.name | contains("Recurse")); .depth > 0)'
}

test_modules_have_their_real_names() {
  run 0 aotkit top "$TRACE" --samples all --by module --format json
  expect_rows '[.rows[].name] | (["StackShapes", "System.Private.CoreLib", "Plugin0", "Plugin2"] - . == []) and
    map(select(endswith(".il"))) == ["Foo.il"]'
}

test_groups() {
  run 0 aotkit top "$TRACE" --samples all --by type --format json
  expect_rows 'row("Shapes.Program").module == "StackShapes" and row("System.Threading.Thread").self_percent > 10'
  run 0 aotkit top "$TRACE" --samples all --by namespace --format json
  expect_rows '[.rows[].name] | ["Shapes", "Made", "System.Threading"] - . == []'
}

test_code_kinds_are_split_only_on_request() {
  run 0 aotkit top "$TRACE" --samples all --format json
  expect_rows '(.rows | group_by([.module, .name]) | all(length == 1)) and all(.rows[]; .code_kind == null)'
  run 0 aotkit top "$TRACE" --samples all --code-kind --format json
  expect_rows 'row("Thread.Sleep").code_kind == "precompiled" and row("Program.Main").code_kind == "tier 0"'
  # Whether samples land in Churn or at the reading of the clock after it depends on how fast signals arrive.
  expect_rows '.rows | map(select(.name | test("Program.Churn|GetElapsedTime"))) | group_by(.name) | any(map(.code_kind) | unique | length > 1)'
}

test_reused_code_memory_gets_the_name_of_its_time() {
  local addresses
  addresses=$(aotkit events "$TRACE" --event 143 --include 'Fleeting[0-9]' --format json | jq '[.rows[].payload.MethodStartAddress] | unique | length')
  ((addresses < 8)) || fail "the runtime reused no address, so this shows nothing"
  run 0 aotkit top "$TRACE" --samples all --format json
  expect_rows '[.rows[] | select(.name | contains("Fleeting")).total_ns] | length == 8 and min > 2e7'
  expect_rows 'row("Entry0").module == "Plugin0" and row("Entry2").module == "Plugin2"'
}

test_windows_and_threads_partition_the_samples() {
  samples() { aotkit top "$TRACE" --samples all --format json "$@" 2>/dev/null | jq .summary.samples; }
  local whole thread sum=0
  whole=$(samples)
  expect_equal $(($(samples --until 700ms) + $(samples --from 0.7 --until 1.5s) + $(samples --from 00:00:01.5))) "$whole"
  expect_equal $(($(samples --focus Nap) + $(samples --ignore Nap))) "$whole"
  for thread in $(aotkit top "$TRACE" --samples all --by thread --format json | jq -r '.rows[].name | ltrimstr("Thread ")'); do
    sum=$((sum + $(samples --thread "$thread")))
  done
  expect_equal "$sum" "$whole"
}

test_tree_limits_keep_the_costliest_calls() {
  run 0 aotkit tree "$TRACE" --samples all -n 3 --format json
  expect_rows '[.rows[].depth] == [0, 1, 2] and (.rows[1].name | contains("Split"))'
  run 0 aotkit tree "$TRACE" --samples all --callees 'Program\.Split' --include 'Split|Nap|Heavy|Light' --format json
  expect_rows '[.rows[].depth] == [0, 1, 1, 1] and .rows[0].total_samples == ([.rows[].self_samples] | add)'
}

test_stacks_agree_with_traceevent() {
  local trace
  trace=$(shapes_trace plain "$SAMPLER,$RUNTIME:0x18:5" recurse deep)
  dotnet "$(oracle StackOracle)" stacks "$trace" | cut -d';' -f2- | bare_stacks >expected
  aotkit convert "$trace" --to folded --samples all --sampler-frames | bare_stacks | diff - expected
  expect_in expected Shapes.Program.Spin
}

test_timelines_are_balanced_and_keep_the_time() {
  local time
  time=$(aotkit top "$TRACE" --format json | jq .summary.time_ns)
  run 0 aotkit convert "$TRACE" --to speedscope
  # shellcheck disable=SC2016
  expect_json out '(.shared.frames | length) as $frames | ([.profiles[].weights[]] | add) == $time and
    all(.profiles[]; (.samples | length) == (.weights | length) and ([.samples[][]] | max) < $frames)' --argjson time "$time"
  run 0 aotkit convert "$TRACE" --to chromium
  # shellcheck disable=SC2016
  expect_json out '[.traceEvents | map(select(.ph != "M")) | group_by(.tid)[] | reduce .[] as $e ({open: 0, at: 0, busy: 0};
      if $e.ts < .at or .open < 0 then error("out of order") else . end | .busy += (if .open == 0 then 0 else $e.ts - .at end) |
      .at = $e.ts | .open += (if $e.ph == "B" then 1 else -1 end))] |
    all(.open == 0) and (1000 * (map(.busy) | add) - $time | fabs) < 1000' --argjson time "$time"
}

test_any_name_stays_text() {
  local name='StackShapes!dynamicClass.odd;"name"\n<b>\\ \u001b[31m é😀()'
  name=${name//\"/\\\"}
  run 0 aotkit convert "$TRACE" --to speedscope
  expect_json out "any(.shared.frames[]; .name == \"$name\")"
  run 0 aotkit convert "$TRACE" --to chromium
  expect_json out "any(.traceEvents[]; .name == \"$name\")"
  aotkit convert "$TRACE" --to pprof | gunzip | grep -aqF $'\033[31m é😀()'
  run 0 aotkit convert "$TRACE" --to folded
  expect_in out ';StackShapes!dynamicClass.odd:"name"\x0a<b>'
  ! grep -qvE ' [0-9]+$' out || fail "a line has no count"
  run 0 aotkit top "$TRACE" -n all
  expect_not_in out $'\033'
}

test_a_pipe_gives_the_same_bytes_and_no_index_is_left() {
  cp "$TRACE" trace
  for format in chromium pprof folded; do
    cmp <(aotkit convert trace --to $format) <(aotkit convert - --to $format < <(cat trace))
  done
  expect_equal "$(ls -A)" trace
}

test_without_rundown_the_loads_give_names() {
  DOTNET_EventPipeRundown=0 trace_shapes "$PWD" "$SAMPLER,$RUNTIME:0x18:5" recurse
  run 0 aotkit top trace.nettrace --samples all --format json
  expect_rows 'row("Recurse").module == "StackShapes" and row("[unknown]").total_samples > 0'
  expect_in err "no rundown"
  run 0 aotkit info trace.nettrace --format json
  expect_json out '.summary.rundown == "missing" and .warnings[0].code == "no_rundown"'
}

test_refusals() {
  run 1 aotkit top "$(events_trace)"
  expect_in err "--profile cpu"
  run 2 aotkit top "$TRACE" --from soon
  run 2 aotkit top "$TRACE" --from 2s --until 1s
  run 2 aotkit top "$TRACE" --thread 1,x
  run 2 aotkit tree "$TRACE" --callers '('
  run 2 aotkit convert "$TRACE" -o x
  run 2 aotkit convert "$TRACE" --to folded -o "$TRACE"
  run 0 aotkit top "$TRACE" --thread 1
  expect_in err "no sample passes"
}

run_tests
