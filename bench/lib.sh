# shellcheck shell=bash
# What every benchmark sources. Each bench/bench_NAME.sh prints rows of one markdown table.
set -euo pipefail
shopt -s inherit_errexit
# shellcheck source=../scripts/dotnet.sh
source "$(dirname "${BASH_SOURCE[0]}")/../scripts/dotnet.sh"

AOTKIT=${AOTKIT:-$ROOT/build/aotkit}
ROUNDS=${ROUNDS:-5}
SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT

# compare JOB INPUT OURS [PEER_NAME PEER]: times a shell command beside its peer and the floor, which is reading INPUT.
compare() {
  local job=$1 input=$2 ours=$3
  "$ROOT/build/measure" "$ROUNDS" "$ours" "cat '$input'" "${@:5}" |
    awk -v job="$job" -v peer="${4:-}" -v bytes="$(wc -c <"$input")" '
      { ms[NR] = $1 * 1000; mb[NR] = $2 }
      END {
        beside = NR < 3 ? "| | |" : sprintf("%s | %.0f ms, %.0f MB | %.1fx | %.0f%%", peer, ms[3], mb[3], ms[3] / ms[1], 100 * mb[1] / mb[3])
        printf "| %s | %.1f MB | %.1f ms, %.0f MB | %.1f ms, %.1fx | %s |\n", job, bytes / 1e6, ms[1], mb[1], ms[2], ms[1] / ms[2], beside
      }'
}

# A real app to trace, which also turns libraries into C# for the compiler to work on.
ilspycmd_dll() { dotnet_tool ilspycmd 9.1.0.7988 ilspycmd.dll; }
