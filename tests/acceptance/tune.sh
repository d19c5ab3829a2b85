# `tune` on real apps, against full ReadyToRun, and its output on five inputs that it has not recorded. Prints the
# table of docs/performance.md; run it on a quiet machine.
#   tune.sh [APP...]   APP is ilspycmd, csharpier, docfx, pwsh, garnet, gitversion, orders or avalonia
# RUNS is the number of timed rounds. TUNE_CACHE names a cache of images to keep between runs. Without it, each tuning starts with an empty one.
# shellcheck shell=bash disable=SC2317 source=apps.sh
source "$(dirname "$0")/apps.sh"

# For `cached`: every assembly for this system through crossgen2, one at a time, as PublishReadyToRun=true does it.
compile_fully() {
  local from file references=()
  from=$(dirname "$entry")
  cp -r "$from/." "$OUT"
  for file in "$from"/runtimes/{linux,unix}/lib/* "$FRAMEWORK" "${FRAMEWORK/NETCore/AspNetCore}" "$from"; do
    [[ ! -d $file ]] || references+=(-r "$file/*.dll")
  done
  for file in "$from"/*.dll "$from"/runtimes/{linux,unix}/lib/*/*.dll; do
    ! crossgen2 "$(basename "$FRAMEWORK")" -O "$file" -o "$OUT/image.dll" "${references[@]}" || mv "$OUT/image.dll" "$OUT/${file#"$from"}"
  done
}

# Prints how many methods such a try JITs. It is a run of its own, since a runtime that lists them may crash as it
# exits. With TieredPGO, promotions would hide among first calls, and so would the preloading thread's work.
count() {
  rm -f listing
  AOTKIT_PRELOAD=0 DOTNET_TieredPGO=0 DOTNET_JitStdOutFile=$PWD/listing DOTNET_JitDisasmSummary=1 try "$@" 2>/dev/null
  jitted_methods listing | wc -l
}

# in_package FOLDER: prints where to run a build. docfx finds its templates three folders above its assembly.
in_package() {
  local templates package
  templates=$(dirname "$entry")/../../../templates package=$PWD/package-$(basename "$1")
  [[ -d $templates ]] || { echo "$1"; return; }
  mkdir -p "$package/tools/net"
  ln -s "$templates" "$package"
  cp -r "$1" "$package/tools/net/any"
  echo "$package/tools/net/any"
}

measure() {
  local entry arguments options=() inputs input full tuned started on_full=() on_tuned=() faults=0
  "use_$1"
  started=$SECONDS
  # An app with a generic host watches all the folders below the current one, so that must not hold the builds.
  mkdir empty
  (export AOTKIT_CACHE=${TUNE_CACHE:-$PWD/cache} && cd empty &&
    aotkit tune -o ../tuned --format json --runs "${RUNS:-25}" "${options[@]}" -- dotnet "$entry" "${arguments[@]}") >report.json 2>log
  local seconds=$((SECONDS - started))
  full=$(cached "full-$1" /dev/null compile_fully)
  full=$(in_package "$full")
  tuned=$(in_package "$PWD/tuned")
  for input in "${inputs[@]}"; do
    try "$(dirname "$entry")" "$input"
    mv printed expected
    try "$tuned" "$input"
    [[ -s expected ]] || fail "$1 gave nothing for: $input"
    cmp -s printed expected || { echo "$1 gives another result for: $input" >&2; faults=1; }
    on_tuned+=("$(count "$tuned" "$input")") on_full+=("$(count "$full" "$input")")
    ((on_tuned[-1] <= on_full[-1])) || { echo "$1 JITs more than full ReadyToRun for: $input" >&2; faults=1; }
  done
  jq -r --arg app "$1" --arg full "${on_full[*]}" --arg tuned "${on_tuned[*]}" --arg seconds $seconds 'def mb: . / 1e5 | round / 10; def ms: . / 1e6 | round;
    .summary as $s | .rows[1] as $whole | .rows[2] as $alone | (.rows[] | select(.chosen)) as $chosen |
    "| \($app) | \($s.original_ns | ms), \($s.full_ns | ms), \($alone.median_ns | ms), \($s.median_ns | ms) | " +
    "\($s.full_ns / $s.median_ns * 100 | round / 100) | \([$whole, $alone, $chosen] | map(.processor_ns | ms) | join(", ")) | " +
    "\([$whole, $alone, $chosen] | map(.peak_memory_bytes / 1e6 | round) | join(", ")) | \($whole.jitted_methods), \($chosen.jitted_methods) | " +
    "\($full) | \($tuned) | \($whole.added_bytes | mb), \($chosen.added_bytes | mb) | \($seconds) s |"' report.json
  return $faults
}

(($#)) || set -- ilspycmd csharpier docfx pwsh garnet gitversion orders avalonia
echo "| App | Start-up ms: IL, full, without preloading, tuned | Times as fast | Processor ms: full, without, tuned | Memory MB: likewise | JITted: full, tuned | Five other inputs: full | tuned | Added MB: full, tuned | Tuning |"
echo "|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|"
for_each_app tune measure "$@"
