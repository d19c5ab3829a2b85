# `native` on the apps of apps.sh, against full ReadyToRun, and each program on five inputs that were not recorded.
# Prints the table of docs/performance.md; run it on a quiet machine, where it takes most of an hour.
#   native.sh [APP...]         tests `native`
#   native.sh plain [APP...]   tries the same inputs on plain Native AOT, for comparison, which takes half an hour
# shellcheck shell=bash disable=SC2317 source=apps.sh
source "$(dirname "$0")/apps.sh"

CONVERTED=(ilspycmd csharpier gitversion nswag garnet paket csc avalonia catalog)

# tally FOLDER: prints how many of the inputs give the original's result there, fail aloud, and differ silently.
tally() {
  local input same=0 loud=0 silent=0 number=0
  for input in "${inputs[@]}"; do
    number=$((number + 1))
    try "$(dirname "$entry")" "$input" 2>/dev/null
    [[ -s printed ]] || fail "the original gave nothing for: $input"
    mv printed "expected.$number"
    (NATIVE=1 try "$PWD/$1" "$input") 2>"$1.$number.errors" || echo "status $?" >>printed
    mv printed "$1.$number"
    if cmp -s "$1.$number" "expected.$number"; then
      same=$((same + 1))
    elif [[ -s $1.$number.errors ]] || grep -qE '^status [0-9]+$| 500$|^-ERR' "$1.$number"; then
      loud=$((loud + 1))
    else
      silent=$((silent + 1))
    fi
  done
  echo "$same, $loud, $silent"
}

# The project that `native` compiles with, but with no roots and none of its settings.
compile_plainly() {
  local from name file
  from=$(dirname "$entry") name=$(basename "$entry" .dll)
  mkdir -p project aotkit
  cp -r "$from" plain
  find "$from" -path "*/runtimes/$(rid)/native/*" -type f -exec cp {} plain \;
  cp "$ROOT"/src/native/project/{StandIns.cs,app.csproj} project
  echo '<Project><Target Name="_AotKitAddRoots" BeforeTargets="WriteIlcRspFileForCompilation" /></Project>' >aotkit/native.props
  {
    echo "<Project><PropertyGroup><TargetFramework>net10.0</TargetFramework><RuntimeIdentifier>$(rid)</RuntimeIdentifier>"
    echo "<RuntimeFrameworkVersion>$(basename "$FRAMEWORK")</RuntimeFrameworkVersion><OutputType>Exe</OutputType></PropertyGroup>"
    echo "<ItemGroup><AppEntry Include=\"$entry\" /><AppSatellite Include=\"$from/*/*.resources.dll\" />"
    for file in "$from"/*.dll; do
      [[ $file == "$entry" || -e $FRAMEWORK/${file##*/} ]] || echo "<AppReference Include=\"$file\" />"
    done
    ! grep -q AspNetCore "$from/$name.runtimeconfig.json" || echo '<FrameworkReference Include="Microsoft.AspNetCore.App" />'
    echo '</ItemGroup></Project>'
  } >project/app.props
  sdk publish project/app.csproj >plain.log || return
  cp project/native/AotKit.StandIns "plain/$name"
}

try_plainly() {
  local entry arguments options=() inputs plain="does not compile"
  "use_$1"
  if compile_plainly; then plain=$(tally plain); else expect_in plain.log ilc.rsp; fi
  echo "| $1 | $plain |"
}

convert() {
  local entry arguments options=() inputs unseen
  "use_$1"
  local started=$SECONDS
  if ! aotkit native -o native --format json "${options[@]}" -- dotnet "$entry" "${arguments[@]}" >report.json 2>log; then
    echo "| $1 | refused after $((SECONDS - started)) s: $(sed -n 's/^aotkit: error: [^:]*: //p' log) | | | | | |"
    [[ " ${CONVERTED[*]} " != *" $1 "* ]] || fail "$1 should have converted"
    expect_in log "Use 'aotkit tune'"
    return
  fi
  unseen=$(tally native)
  jq -r --arg app "$1" --arg unseen "$unseen" 'def mb: . / 1e6 | round; def ms: . / 1e6 | round;
    .summary as $s | .rows[1:] as $rows |
    "| \($app) | \($s.full_ns | ms), \($s.median_ns | ms) | \($s.full_speedup * 10 | round / 10) | " +
    "\($rows | map(.peak_memory_bytes | mb) | join(", ")) | \($rows | map(.bytes | mb) | join(", ")) | " +
    "\($s.compiling_ns / 1e9 | round) s in \($s.compilations), \($s.analysis_ns | ms) ms | \($unseen) |"' report.json
  # docs/performance.md says why one of Paket's inputs fails, and it must do so aloud.
  [[ $unseen == "5, 0, 0" || $1:$unseen == "paket:4, 1, 0" ]] || fail "$1 acts differently on inputs that were not recorded"
  expect_json report.json '.summary.full_speedup > 2'
}

if [[ ${1:-} == plain ]]; then
  (($# > 1)) || set -- plain "${CONVERTED[@]}"
  printf '%s\n' "| App | Same, loud, silent |" "|---|--:|"
  for_each_app plain try_plainly "${@:2}"
else
  (($#)) || set -- "${CONVERTED[@]}" docfx orders pwsh cake
  echo "| App | Start-up ms: full, native | Times as fast | Memory MB | Size MB | ILC, and our analysis | Unrecorded: same, loud, silent |"
  echo "|---|--:|--:|--:|--:|--:|--:|"
  for_each_app native convert "$@"
fi
