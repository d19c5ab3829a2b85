# Drives each part that uses threads in a build with ThreadSanitizer, on an input that is large enough to start them.
# shellcheck shell=bash source=lib.sh
source "$(dirname "$0")/lib.sh"
# shellcheck source=tune.sh
source "$(dirname "$0")/tune.sh"
source "$ROOT/tests/e2e/await.sh"
source "$ROOT/scripts/native-aot.sh"
source "$ROOT/bench/long_traces.sh"

nice make -s -C "$ROOT" races
export AOTKIT_THREADS=4 TSAN_OPTIONS=exitcode=99:halt_on_error=1
PROGRAM=("$ROOT/build/races/aotkit")
# Older versions of ThreadSanitizer cannot start where the kernel spreads addresses widely.
! setarch -R true 2>/dev/null || PROGRAM=(setarch -R "${PROGRAM[@]}")
aotkit() { "${PROGRAM[@]}" "$@"; }

TRACE=$(steady_trace 6)
REPORT=$(native_app hello 10)/hello.mstat
GRAPH=${REPORT%.mstat}.scan.dgml.xml

# Smaller files than this are read on one thread.
expect_large() { (($(wc -c <"$1") > 4 << 20)) || fail "$1 is too small to be read on several threads"; }

test_the_build_has_the_sanitizer() {
  TSAN_OPTIONS=help=1 run 0 aotkit --version
  expect_in err ThreadSanitizer
}

test_a_trace_is_read_ahead() {
  expect_large "$TRACE"
  run 0 aotkit top "$TRACE" --samples all --format json
  expect_json out '.summary.samples > 0'
  head -c 5000000 "$TRACE" >cut.nettrace
  run 0 aotkit jit cut.nettrace --format json
  expect_json out '.summary.compilations > 0'
}

test_the_pages_of_a_long_start_are_written_behind() {
  "$AOTKIT" record --profile wall -o long.nettrace -- dotnet "$(published delays tests/apps/Delays)/Delays.dll" Hop=500 >/dev/null
  run 0 aotkit startup long.nettrace --format json
  expect_json out '.summary.explained_percent > 50'
}

test_reading_ahead_stops_early() {
  run 0 aotkit events "$TRACE" -n 10 --format jsonl
  expect_equal "$(wc -l <out)" 10 "the events"
}

test_events_are_formatted_side_by_side() {
  run 0 aotkit events "$TRACE" -n 20000 --format jsonl
  expect_equal "$(wc -l <out)" 20000 "the events"
}

test_a_graph_is_scanned_in_pieces() {
  # The pieces of one round of 16 MiB are added to the graph while those of the next are scanned.
  awk 'BEGIN {
    print "<DirectedGraph><Nodes>"
    for (i = 0; i < 2000; i++) printf "<Node Id=\"%d\" Label=\"Step%d\" Padding=\"%4000s%4000s%1000s\"/>\n", i, i, "", "", ""
    print "</Nodes><Links>"
    for (i = 1; i < 2000; i++) printf "<Link Source=\"%d\" Target=\"%d\" Reason=\"call\"/>\n", i - 1, i
    print "</Links></DirectedGraph>"
  }' >chain.dgml
  # The labels of so long a chain are also read on several threads.
  run 0 aotkit why chain.dgml Step1999 --format json
  expect_json out '.rows | length >= 2000'
  expect_large "$GRAPH"
  run 0 aotkit why "$REPORT" Checkout
  expect_in out Checkout
}

test_sizes_are_imported_named_and_explained_side_by_side() {
  size_generator large 2.2 8000 >/dev/null
  run 0 aotkit size large.mstat --by method --format json
  expect_json out '.rows | length > 18000'
  run 0 aotkit diff "$REPORT" "$(native_app hello 10 OneMoreLine)/hello.mstat" --format json
  expect_json out 'any(.rows[]; .pulled_in_by)'
}

test_profiles_are_merged_and_saved_side_by_side() {
  local name
  for name in Console Linq Collections Threading; do
    run 0 aotkit mibc scan "$(framework_folder)/System.$name.dll" --all -o "$name.mibc"
  done
  run 0 aotkit mibc merge ./*.mibc ./*.mibc ./*.mibc ./*.mibc -o merged.out
  run 0 aotkit info merged.out --format json
  expect_json out '.summary.methods > 2000'
  run 0 aotkit mibc dump merged.out
  expect_json out '.Methods | length > 2000'
}

test_the_views_of_a_page_are_made_side_by_side() {
  run 0 aotkit mibc create "$TRACE" -o app.mibc
  run 0 aotkit report "$TRACE" "$REPORT" app.mibc -o page.html
  expect_in page.html "</html>"
}

test_progress_is_drawn_while_a_file_is_read() {
  mkfifo pipe
  { head -c 100000 "$TRACE"; await grep -qs 'aotkit: 0:' screen; tail -c +100001 "$TRACE"; } >pipe &
  run 0 script --quiet --flush --return --command "$(printf '%q ' "${PROGRAM[@]}") info - <pipe" screen </dev/null
  wait $!
  expect_in screen Events
}

test_requests_are_sent_while_the_loop_records() {
  local port=$((20000 + RANDOM % 10000))
  run 0 aotkit record -o app.nettrace --request "http://127.0.0.1:$port/work" -- dotnet "$APP/Tuned.dll" serve $port
  run 0 aotkit jit app.nettrace -n all
  expect_in out Paths.Work
}

run_tests
