# What the JIT cost: a trace beside TraceEvent's JIT statistics, and a Mono log beside a line-and-regex reader.
# shellcheck shell=bash source=lib.sh
source "$(dirname "$0")/lib.sh"
# shellcheck source=traces.sh
source "$(dirname "$0")/traces.sh"
peer=$(oracle JitOracle)

trace=$(large_trace)
log=$(mono_log)
compare jit "$trace" "'$AOTKIT' jit '$trace'" "TraceEvent's JIT statistics" "dotnet '$peer' stats '$trace'"
compare jit-times "$log" "'$AOTKIT' jit-times '$log' 2>/dev/null" "C# lines and regex" "dotnet '$peer' log '$log'"
