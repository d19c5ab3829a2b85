# Counting events and making a profile, beside TraceEvent. TraceLog is only the first step of dotnet-pgo.
# shellcheck shell=bash source=lib.sh
source "$(dirname "$0")/lib.sh"
# shellcheck source=traces.sh
source "$(dirname "$0")/traces.sh"
# shellcheck source=long_traces.sh
source "$(dirname "$0")/long_traces.sh"
peer=$(oracle TraceOracle)

for trace in "$(medium_trace)" "$(large_trace)" "$(steady_trace 400)" "$(trace_of_methods 100000)"; do
  compare "events --count" "$trace" "'$AOTKIT' events --count '$trace'" EventPipeEventSource "dotnet '$peer' count '$trace'"
  compare "mibc create" "$trace" "'$AOTKIT' mibc create '$trace' -o '$SCRATCH/app.mibc'" TraceLog "dotnet '$peer' tracelog '$trace'"
done
