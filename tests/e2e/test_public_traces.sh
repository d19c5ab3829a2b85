# Real traces of .NET Core 3 to .NET 10, against TraceEvent's counts.
# shellcheck shell=bash source=lib.sh
source "$(dirname "$0")/lib.sh"
needs_data

traces() { jq -r 'keys[] | select(startswith("nettrace/"))' "$DATA/expected.json"; }
expected() { jq -cS --arg file "$1" ".[\$file] | $2" "$DATA/expected.json"; }

test_info_has_the_expected_totals() {
  for trace in $(traces); do
    run 0 aotkit info "$DATA/$trace" --format json
    expect_equal "$(jq -cS '.summary | {events, lost_events, truncated}' out)" \
      "$(expected "$trace" '{events, lost_events, truncated}')" "$trace"
  done
}

test_counts_by_provider_and_id() {
  for trace in $(traces); do
    [[ $(expected "$trace" .counts) != null ]] || continue
    run 0 aotkit events "$DATA/$trace" --count --format json
    expect_equal "$(jq -cS '[.rows[] | {key: "\(.provider)/\(.id)", value: .count}] | from_entries' out)" \
      "$(expected "$trace" .counts)" "$trace"
  done
}

test_a_cut_trace_gives_its_whole_blocks_and_a_warning() {
  run 0 aotkit events "$DATA/nettrace/diagnostics-trace.nettrace" --count --format json
  expect_json out '.summary.events == ([.rows[].count] | add) and .warnings[0].code == "truncated"'
  expect_in err "cut short"
}

test_a_pipe_gives_what_the_file_gives() {
  local trace=$DATA/nettrace/perfview-net3.nettrace
  expect_equal "$(dd if="$trace" bs=777 status=none | aotkit events - --count --format csv)" \
    "$(aotkit events "$trace" --count --format csv)"
}

run_tests
