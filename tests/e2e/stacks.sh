# shellcheck shell=bash
# Traces of tests/apps/Stacks, for the tests and the benchmarks. Source it after either lib.sh.
SAMPLER=Microsoft-DotNETCore-SampleProfiler:0:5
RUNTIME=Microsoft-Windows-DotNETRuntime
EVERY_KEYWORD=0xffffffffffffffff

shapes_app() { echo "$(published stacks tests/apps/Stacks)/StackShapes"; }

# trace_shapes FOLDER PROVIDERS MODE...: leaves FOLDER/trace.nettrace, and the program's output in FOLDER/printed.
trace_shapes() {
  local app
  app=$(shapes_app)
  DOTNET_EnableEventPipe=1 DOTNET_EventPipeOutputPath=$1/trace.nettrace DOTNET_EventPipeConfig=$2 \
    "$app" "${@:3}" >"$1/printed"
}

trace_shapes_fixture() { trace_shapes "$OUT" "$@"; }

# shapes_trace NAME PROVIDERS MODE...: prints the path of a trace that is made once.
shapes_trace() {
  echo "$(cached "shapes-$1" "$ROOT/tests/apps/Stacks" trace_shapes_fixture "${@:2}")/trace.nettrace"
}

stacks_trace() { shapes_trace stacks "$SAMPLER,$RUNTIME:0x18:5" split recurse deep names reuse; }
events_trace() {
  shapes_trace events "$RUNTIME:0x1F4C14FDCBD:5,Shapes-Telemetry:$EVERY_KEYWORD:5,Shapes-Described:$EVERY_KEYWORD:5" events reuse
}

# Folded stacks on standard input, with only the methods' names and equal stacks summed.
bare_stacks() {
  sed -E 's/(^|;)[^;!]*!/\1/g; s/\([^;]*\)(;| [0-9]+$)/\1/g; s/^\[stack cut[^;]*;//' |
    awk '{ count = $NF; sub(/ [0-9]+$/, ""); sum[$0] += count } END { for (stack in sum) print stack, sum[stack] }' |
    LC_ALL=C sort
}
