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
  local job=$1 input=$2 ours=$3 reading="cat '$2'"
  [[ ! -d $input ]] || reading="find '$input' -type f -exec cat {} +"
  "$ROOT/build/measure" "$ROUNDS" "$ours" "$reading" "${@:5}" |
    awk -v job="$job" -v peer="${4:-}" -v bytes="$(sh -c "$reading" | wc -c)" '
      { ms[NR] = $1 * 1000; mb[NR] = $2 }
      END {
        beside = NR < 3 ? "| | |" : sprintf("%s | %.0f ms, %.0f MB | %.1fx | %.0f%%", peer, ms[3], mb[3], ms[3] / ms[1], 100 * mb[1] / mb[3])
        printf "| %s | %.1f MB | %.1f ms, %.0f MB | %.1f ms, %.1fx | %s |\n", job, bytes / 1e6, ms[1], mb[1], ms[2], ms[1] / ms[2], beside
      }'
}

# through_c_api TITLE INPUT JOB_ARGUMENTS COMMAND_ARGUMENTS: a job of api_jobs.c beside the same job on the command line.
through_c_api() {
  cmake --build "$ROOT/build" --target api_jobs >&2
  compare "C API: $1" "$2" "'$ROOT/build/api_jobs' $3" "command line" "'$AOTKIT' $4"
}

# targets_time PREPARATION PUBLISH...: the median of the milliseconds that MSBuild counts for all of our targets.
targets_time() {
  for _ in 1 2 3; do
    sh -c "$1"
    "${@:2}" --no-restore -clp:PerformanceSummary | awk '$2 == "ms" && $3 ~ /^_?AotKit/ { sum += $1 } END { print sum }'
  done | sort -n | sed -n 2p
}

# A real app to trace, which also turns libraries into C# for the compiler to work on.
ilspycmd_dll() { dotnet_tool ilspycmd 9.1.0.7988 ilspycmd.dll; }
