# top and convert beside dotnet-trace, on a large trace of a real app and on one of 32 threads.
# shellcheck shell=bash source=lib.sh
source "$(dirname "$0")/lib.sh"
# shellcheck source=traces.sh
source "$(dirname "$0")/traces.sh"
source "$ROOT/tests/e2e/stacks.sh"
# The peer takes many seconds a round.
ROUNDS=$((ROUNDS < 2 ? ROUNDS : 2))
PEER="DOTNET_ROLL_FORWARD=Major dotnet '$(dotnet_tool dotnet-trace 10.0.750501 dotnet-trace.dll)'"

# dotnet-trace writes its index beside the trace, so it gets a copy.
compare_views() {
  local trace=$SCRATCH/trace.nettrace
  cp "$2" "$trace"
  compare "top, $1" "$trace" "'$AOTKIT' top '$trace' --samples all" "dotnet-trace report" "$PEER report '$trace' topN"
  compare "speedscope, $1" "$trace" "'$AOTKIT' convert '$trace' --to speedscope --samples all -o '$SCRATCH/ours.json'" \
    "dotnet-trace convert" "$PEER convert '$trace' --format speedscope -o '$SCRATCH/theirs'"
}

compare_views csc "$(large_trace)"
compare_views "32 threads" "$(DOTNET_EventPipeOutputStreaming=1 shapes_trace threads "$SAMPLER,$RUNTIME:0x4c14fccbd:5" threads)"
