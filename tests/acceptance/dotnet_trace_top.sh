# `top --samples all` beside `dotnet-trace report topN`. AOTKIT_EXTRA_TRACES may name more traces.
# shellcheck shell=bash source=../e2e/lib.sh
source "$(dirname "$0")/../e2e/lib.sh"
source "$ROOT/tests/e2e/stacks.sh"
DOTNET_TRACE=$(dotnet_tool dotnet-trace 10.0.750501 dotnet-trace.dll)
export DOTNET_ROLL_FORWARD=Major

# expect_agreement TRACE [ROW]: each of its top rows, by self and by total, has the same share to half a point. It
# shortens names, so a row is found by containing one. ROW is one that it makes up: the others' shares
# are then compared as shares of the rest, by self only.
expect_agreement() {
  cp -f "$1" trace.nettrace
  aotkit top trace.nettrace --samples all --format json >ours 2>/dev/null
  for order in "" --inclusive; do
    dotnet "$DOTNET_TRACE" report trace.nettrace topN -n 14 $order >listing
    # shellcheck disable=SC2016
    jq -nR --slurpfile ours ours --arg made_up "${2:-^$}" --arg key "$([[ $order ]] && echo total || echo self)" '
      [inputs | capture("^ *[0-9]+\\. +(?<name>.*?) +(?<total>[0-9.]+)% +(?<self>[0-9.]+)%") | (.total, .self) |= tonumber] |
      (1 - ([.[] | select(.name | test($made_up)).self] | add // 0) / 100) as $rest |
      map(select(.name | test($made_up + "|^(Threads|\\(Non-Activities|Missing Symbol|Thread \\(|EventName|EventData)") | not) |
        (.name | sub("^.*!(?=[A-Z])"; "")) as $name | (.[$key] / $rest) as $share |
        [$ours[0].rows[] | select(.name | contains($name)) | .[$key + "_percent"] - $share | fabs] | {name: $name, gap: min}) |
      {rows: length, worst: max_by(.gap // 100)}' listing >compared
    echo "$(basename "$1") ${order:-exclusive}: $(jq -c . compared)"
    expect_json compared '.rows >= 2 and (.worst.gap // 100) < 0.5'
    [[ ! ${2-} ]] || break
  done
}

test_new_traces() {
  expect_agreement "$(shapes_trace unloadless "$SAMPLER,$RUNTIME:0x18:5" split recurse deep)"
  for trace in ${AOTKIT_EXTRA_TRACES-}; do expect_agreement "$trace"; done
}

# dotnet-trace cannot read the cut trace. In filtrace-activity it moves time from methods to rows for events.
test_public_traces() {
  needs_data
  for trace in filtrace-threadpool perfview-heartrate perfview-mixed-samples pyroscope-single-thread; do
    expect_agreement "$DATA/nettrace/$trace.nettrace"
  done
  # It takes the stacks of task events for samples too, which shifts the totals by up to two points.
  expect_agreement "$DATA/nettrace/perfview-net3.nettrace" 'STARTING TASK'
  # It stretches the last sample of one thread over the 115 ms up to that thread's next event of any kind.
  expect_agreement "$DATA/nettrace/sentry-sample.nettrace" 'StelemRef_Helper|EventWriteTransfer'
}

run_tests
