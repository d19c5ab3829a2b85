# Real ETW traces from Windows 8 to 11, against TraceEvent's own listings.
# shellcheck shell=bash source=lib.sh
source "$(dirname "$0")/lib.sh"
needs_data

FRAMEWORK=$DATA/etl/perfview-net.4.5.2.x64.etl.zip
TRIMMED=$DATA/etl/filtrace-etw.etl

# each_expected TRACE KEY: "PROCESS COUNT" on a line for each process.
each_expected() { jq -r --arg file "$1" --arg key "$2" '.[$file][$key] | to_entries[] | "\(.key) \(.value)"' "$DATA/expected.json"; }

test_events_compiles_and_samples_have_the_expected_counts() {
  local trace process count
  for trace in $(jq -r 'keys[] | select(startswith("etl/"))' "$DATA/expected.json"); do
    count=$(jq --arg file "$trace" '.[$file].events' "$DATA/expected.json")
    run 0 aotkit events "$DATA/$trace" --count --format json
    expect_json out ".summary == {events: $count, lost_events: 0, truncated: false} and ([.rows[].count] | add) == $count"
    aotkit info "$DATA/$trace" --format json >listed
    while read -r process count; do
      expect_json listed "any(.rows[]; .process == $process and .compilations == $count)"
      run 0 aotkit jit "$DATA/$trace" --process "$process" --format json -n 1
      expect_json out ".summary.compilations + ([.warnings[] | select(.code == \"unfinished_compiles\").count] | add // 0)
        - ([.warnings[] | select(.code == \"untimed_compiles\").count] | add // 0) == $count"
    done < <(each_expected "$trace" jitting_started_by_process)
    while read -r process count; do
      expect_json listed "any(.rows[]; .process == $process and .samples == $count)"
      run 0 aotkit top "$DATA/$trace" --process "$process" --format json
      expect_json out ".summary.samples == $count"
    done < <(each_expected "$trace" samples_by_process)
  done
}

test_the_events_and_counts_of_the_baselines() {
  local baseline
  for baseline in "$DATA"/etl/*.baseline.txt; do
    aotkit events "${baseline%.baseline.txt}.etl.zip" --format jsonl --nested 2>/dev/null |
      python3 "$ROOT/tests/oracles/etw_baseline.py" "$baseline" || fail "$baseline"
  done
}

test_frames_are_named_by_method_or_by_module() {
  run 0 aotkit top "$FRAMEWORK" --format json
  expect_json out '.rows[0].module == "mscorlib" and .rows[0].name == "System.DateTime.GetDatePart(int)"'
  expect_json out 'any(.rows[]; .module == "clrjit" and .name == "[native code]") and all(.rows[]; .module | test("\\.(ni|il)$") | not)'
  # The sample of a page fault has both halves, with the app's Main in the user's.
  run 0 aotkit convert "$FRAMEWORK" --to folded
  grep -qE '^ntdll!.*;Test!Test.Program.Main\(.*;ntoskrnl!' out || fail "no stack reaches from ntdll to the kernel"
}

test_a_start_counts_from_the_start_of_its_process() {
  # The process starts 2.73 s into the trace, and ends at 8.20 s.
  run 0 aotkit startup "$FRAMEWORK" --format json
  expect_json out '.summary.traced_ns > 5.4e9 and .summary.traced_ns < 5.5e9 and any(.rows[]; .cause == "jit")'
}

test_a_trimmed_trace_warns_instead_of_giving_wrong_stacks() {
  run 1 aotkit top "$TRIMMED"
  expect_in err "2 .NET processes"
  run 0 aotkit top "$TRIMMED" --process HotLoopBench-Job-IXTYWS-1 --format json
  expect_json out 'any(.warnings[]; .code == "undefined_stack_keys" and .count == 139)'
}

test_a_trace_that_lacks_events_says_how_to_record_them() {
  run 1 aotkit mibc create "$DATA/etl/perfview-diagsession.zip" -o app.mibc
  expect_in err "PerfView collect /ClrEvents:"
  run 1 aotkit top "$DATA/etl/perfview-diagsession.zip"
  expect_in err "wpr -start CPU"
  run 0 aotkit startup "$DATA/etl/perfview-diagsession.zip"
  expect_in err "TypeDiagnostic"
  expect_not_in err "aotkit startup --"
  run 1 aotkit startup "$DATA/etl/perfview-small.etl"
  expect_in err "shows nothing of a start; record with 'PerfView collect"
  echo '{"types_loaded": {"max": 5000}}' >types.json
  run 1 aotkit check "$DATA/etl/perfview-diagsession.zip" --budget types.json
  expect_in err "TypeDiagnostic"
  echo '{"jit_methods": {"max": 5000}}' >jit.json
  run 1 aotkit check "$DATA/etl/perfview-gcevents.etl.zip" --budget jit.json
  expect_in err "budget is kept; record with 'PerfView collect', or with 'wpr"
}

test_counts_cannot_pass_if_windows_lost_a_buffer() {
  unzip -p "$FRAMEWORK" '*.etl' >app.etl
  echo '{"assemblies_loaded": {"max": 500}}' >budget.json
  run 0 aotkit check app.etl --budget budget.json
  # BuffersLost is the last field of the log's header, which follows those of a buffer and of an event.
  printf '\1' | dd of=app.etl bs=1 seek=$((72 + 32 + 276)) conv=notrunc status=none
  run 1 aotkit check app.etl --budget budget.json
  expect_in err "Windows lost 1 whole buffer"
}

test_the_core_library_of_the_framework_is_charged_to_its_caller() {
  run 0 aotkit startup "$FRAMEWORK" --by assembly --format json
  expect_json out '.rows[0].name == "Test" and .rows[0].percent > 80'
}

test_an_app_on_the_framework_gets_its_own_advice() {
  run 0 aotkit startup "$FRAMEWORK" --until 500ms --by remedy --format json
  expect_json out '.rows[0].remedy_key == "ngen" and all(.rows[]; .remedy | test("aotkit") | not)'
  run 0 aotkit startup "$FRAMEWORK" --format json
  expect_json out '[.warnings[].code] == ["process_chosen", "missing_stacks", "framework_events"]'
  run 0 aotkit jit "$FRAMEWORK" --by reason --format json
  expect_json out 'any(.rows[]; .remedy | test("ngen install")) and all(.rows[]; .remedy | test("aotkit|ReadyToRun|LibraryImport") | not)'
}

test_the_unpacked_parts_of_a_visual_studio_session_are_one_trace() {
  unzip -qj "$DATA/etl/perfview-diagsession.zip" -d parts
  run 0 aotkit events parts/diaghub.etl --count --format json
  expect_json out ".summary.events == $(jq '.["etl/perfview-diagsession.zip"].events' "$DATA/expected.json")"
}

test_a_compile_that_never_ends_does_not_take_the_rest_of_the_start() {
  aotkit jit "$TRIMMED" --process 40356 --format json >jit.json 2>/dev/null
  run 0 aotkit startup "$TRIMMED" --process 40356 --by cause --format json
  expect_json out "[.rows[] | select(.cause == \"jit\").wall_ns] | add | . > 4e8 and . < 1.02 * $(jq .summary.self_ns jit.json)"
}

run_tests
