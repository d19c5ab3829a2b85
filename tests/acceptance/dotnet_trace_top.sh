# `top --samples all` beside `dotnet-trace report topN`. AOTKIT_EXTRA_TRACES may name more traces.
# shellcheck shell=bash source=../e2e/lib.sh
source "$(dirname "$0")/../e2e/lib.sh"
source "$ROOT/tests/e2e/stacks.sh"
DOTNET_TRACE=$(dotnet_tool dotnet-trace 10.0.750501 dotnet-trace.dll)
export DOTNET_ROLL_FORWARD=Major
# The two tools spell parameters and type arguments in different ways, so those are left out of a name.
STEM='def stem: sub("\\(.*"; "") | gsub("`[0-9]+|[<\\[].*[>\\]]"; "");'

# expect_agreement TRACE: each of its top rows, by self and by total, has the same share to half a point. It
# shortens names, so a row is found by containing one.
expect_agreement() {
  cp -f "$1" trace.nettrace
  aotkit top trace.nettrace --samples all --sampler-frames --format json >ours 2>/dev/null
  for order in "" --inclusive; do
    dotnet "$DOTNET_TRACE" report trace.nettrace topN -n 14 $order >listing
    # shellcheck disable=SC2016
    jq -nR --slurpfile ours ours --arg key "$([[ $order ]] && echo total || echo self)" "$STEM"'
      [inputs | capture("^ *[0-9]+\\. +(?<name>.*?) +(?<total>[0-9.]+)% +(?<self>[0-9.]+)%") | (.total, .self) |= tonumber] |
      map(select(.name | test("^(Threads|\\(Non-Activities|Missing Symbol|Thread \\(|EventName|EventData)") | not) |
        (.name | sub("^.*!(?=[A-Z])"; "") | sub("^[^\\[]*\\]"; "") | stem) as $name | .[$key] as $share |
        [$ours[0].rows[] | select(.name | stem | contains($name)) | .[$key + "_percent"] - $share | fabs] | {name: $name, gap: min}) |
      {rows: length, worst: max_by(.gap // 100)}' listing >compared
    echo "$(basename "$1") ${order:-exclusive}: $(jq -c . compared)"
    expect_json compared '.rows >= 2 and (.worst.gap // 100) < 0.5'
  done
}

test_new_traces() {
  expect_agreement "$(shapes_trace unloadless "$SAMPLER,$RUNTIME:0x18:5" split recurse deep)"
  for trace in ${AOTKIT_EXTRA_TRACES-}; do expect_agreement "$trace"; done
}

# dotnet-trace takes task, allocation and EventSource events for samples too. Given only the samples, its own code
# has our shares, for every method above half a percent. What remains is each thread's last sample, which it drops.
expect_agreement_on_samples() {
  cp -f "$1" trace.nettrace
  aotkit top trace.nettrace --samples all --sampler-frames --format json >ours 2>/dev/null
  # shellcheck disable=SC2016
  dotnet "$(oracle StackOracle)" shares trace.nettrace | jq -s --slurpfile ours ours "$STEM"'
    map(select(.total > 0.5) | .name |= sub("^\\?$"; "[unknown]") | . as $row | {name, gap: ([$ours[0].rows[] |
      select((.name | stem) == ($row.name | stem)) | [.self_percent - $row.self, .total_percent - $row.total | fabs] | max] | min // 100)}) |
    {rows: length, worst: max_by(.gap)}' >compared
  echo "$(basename "$1"), samples only: $(jq -c . compared)"
  expect_json compared '.rows >= 2 and .worst.gap < 0.5'
}

# dotnet-trace cannot read the cut trace.
test_public_traces() {
  needs_data
  for trace in filtrace-threadpool perfview-heartrate perfview-mixed-samples pyroscope-single-thread; do
    expect_agreement "$DATA/nettrace/$trace.nettrace"
  done
}

test_public_traces_with_other_events() {
  needs_data
  for trace in filtrace-activity perfview-net3 sentry-sample; do
    expect_agreement_on_samples "$DATA/nettrace/$trace.nettrace"
  done
}

run_tests
