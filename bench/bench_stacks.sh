# top and convert beside dotnet-trace, on a large trace of a real app and on one of 32 threads.
# shellcheck shell=bash source=lib.sh
source "$(dirname "$0")/lib.sh"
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

# Over 200 MB: ilspycmd, with no precompiled code, decompiles a large library.
# shellcheck disable=SC2031 # cached sets OUT
record_decompiler() {
  local tool
  tool=$(ilspycmd_dll)
  DOTNET_ROLL_FORWARD=Major DOTNET_ReadyToRun=0 DOTNET_EnableEventPipe=1 DOTNET_EventPipeCircularMB=800 \
    DOTNET_EventPipeOutputPath=$OUT/trace.nettrace DOTNET_EventPipeConfig=$RUNTIME:0x1F4C14FDCBD:5,$SAMPLER \
    dotnet "$tool" --disable-updatecheck -o "$OUT" "$(framework_folder)"/System.{Data.Common,Linq.Expressions}.dll
}

compare_views ilspycmd "$(cached trace-decompiler /dev/null record_decompiler)/trace.nettrace"
compare_views "32 threads" "$(shapes_trace threads "$SAMPLER,$RUNTIME:0x4c14fccbd:5" threads)"
