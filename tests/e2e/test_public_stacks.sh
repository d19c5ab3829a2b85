# The stacks and payloads of real traces from other systems and older runtimes.
# shellcheck shell=bash source=lib.sh
source "$(dirname "$0")/lib.sh"
needs_data

# Pyroscope weighs a sample in its own way, so the times agree only closely.
test_stacks_agree_with_pyroscope() {
  local trace=$DATA/nettrace/pyroscope-single-thread
  for pair in managed:expected-managed-only all:expected; do
    aotkit convert "$trace.nettrace" --to folded --weight time --samples "${pair%:*}" >ours
    awk '{ ns = $NF; sub(/ [0-9]+$/, "") } NR == FNR { theirs[$0] = ns; next }
      { gap = ns - theirs[$0]; delete theirs[$0]; if (gap * gap > 2e7 * 2e7) { print "differs:", $0, gap; bad = 1 } }
      END { for (stack in theirs) { print "missing:", stack; bad = 1 } exit bad }' "$trace.${pair#*:}.txt" ours
    expect_equal "$(wc -l <ours)" 4 stacks
  done
}

test_no_module_has_a_made_up_name() {
  for trace in filtrace-threadpool perfview-heartrate sentry-sample; do
    run 0 aotkit top "$DATA/nettrace/$trace.nettrace" --samples all --by module --format json
    expect_json out 'any(.rows[]; .name == "System.Private.CoreLib") and all(.rows[]; .name | test("\\.(il|ni|dll)$") | not)'
  done
}

test_a_cut_trace_says_why_it_has_no_names() {
  run 0 aotkit top "$DATA/nettrace/diagnostics-trace.nettrace" --samples all
  expect_in err "cut before its rundown"
}

test_arrays_of_format_5() {
  run 0 aotkit events "$DATA/nettrace/perfview-net5-arraytypes.nettrace" --event TestEvent2 --format jsonl --nested
  expect_json out '.payload | .arg0 == -1001479330 and .arg2 == [1470938110, 172564262, 1133558854, -1572049829]'
}

test_the_runtimes_payloads_all_decode() {
  for trace in filtrace-jit perfview-net5-arraytypes perfview-net6-checkpoints pyroscope-single-thread sentry-sample; do
    run 0 aotkit events "$DATA/nettrace/$trace.nettrace" --count --provider 'Runtime(Rundown)?$' --include _undecoded --format json
    expect_json out '.summary.events == 0'
  done
}

# Its first compiles are on the thread that starts the session, and nothing tells which thread is the main one.
test_an_attached_windows_trace_has_no_main_thread() {
  needs_data
  run 0 aotkit jit "$DATA/nettrace/filtrace-jit.nettrace" --format json
  expect_json out '.summary | .foreground_ns > 0 and .main_thread_ns == null'
}

run_tests
