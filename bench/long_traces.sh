# shellcheck shell=bash
# Traces of tests/apps/LongRun, at any size. Source it after either lib.sh; each function prints a trace's path.

record_long_run() {
  DOTNET_EnableEventPipe=1 DOTNET_EventPipeOutputPath=$OUT/trace.nettrace DOTNET_EventPipeOutputStreaming=1 \
    DOTNET_EventPipeCircularMB=2000 DOTNET_EventPipeConfig=Microsoft-Windows-DotNETRuntime:$1 \
    "$(published long-run tests/apps/LongRun)/LongRun" "${@:2}"
}

long_trace() { echo "$(cached "long-$2-$3" "$ROOT/tests/apps/LongRun" record_long_run "$@")/trace.nettrace"; }

# steady_trace MB: a sampled service that logs its requests.
steady_trace() { long_trace 0x1F4C14FDCBD:5,Microsoft-DotNETCore-SampleProfiler:0:5,LongRun-Requests:0xff:5 serve "$1"; }

# trace_of_methods COUNT
trace_of_methods() { long_trace 0x1F000080018:5 compile "$1"; }
