# What the JIT cost: a trace beside TraceEvent's JIT statistics, and a Mono log beside a line-and-regex reader.
# shellcheck shell=bash source=lib.sh
source "$(dirname "$0")/lib.sh"
# shellcheck source=traces.sh
source "$(dirname "$0")/traces.sh"
peer=$(oracle JitOracle)

# 100 MB of launches that each compile the methods of a real trace, with their names in Mono's spelling.
write_log() {
  "$AOTKIT" jit "$1" --sort start --format json | jq -r '.rows[] | "\(.self_ns / .count | floor) \(.name)"' |
    sed -E 's/(value )?class //g; s/\.(\.?[^.(]*)\(/:\1 (/' |
    awk 'function entry(word, name) {
           line = sprintf("JIT method %6s: %s elapsed: %ds:%d::%d", word, name, now / 1e9, now / 1e6, now % 1e6)
           print line
           bytes += length(line) + 1
         }
         { time[NR] = $1; method[NR] = substr($0, length($1) + 2) }
         END {
           while (bytes < 1e8) {
             now = 3e6
             for (i = 1; i <= NR && bytes < 1e8; i++) {
               entry("begin", method[i]); now += time[i]; entry("done", method[i]); now += 4000
             }
           }
         }' >"$OUT/methods.txt"
}

trace=$(large_trace)
log=$(cached mono-log "$trace" write_log "$trace")/methods.txt
compare jit "$trace" "'$AOTKIT' jit '$trace'" "TraceEvent's JIT statistics" "dotnet '$peer' stats '$trace'"
compare jit-times "$log" "'$AOTKIT' jit-times '$log' 2>/dev/null" "C# lines and regex" "dotnet '$peer' log '$log'"
