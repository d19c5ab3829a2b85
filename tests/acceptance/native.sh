# `native` on the apps of apps.sh, against full ReadyToRun, and each program on five inputs that were not recorded. It
# also tries plain Native AOT on each. Prints the table of docs/performance.md; run it on a quiet machine, where it
# takes about an hour.
#   native.sh [APP...]   With PLAIN=0 it skips plain Native AOT, and with PLAIN=only it tries nothing else.
# shellcheck shell=bash disable=SC2317 source=apps.sh
source "$(dirname "$0")/apps.sh"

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

convert() {
  local entry arguments options=() inputs plain=-
  "use_$1"
  if [[ ${PLAIN:-} != 0 && $1 != pwsh && $1 != cake ]]; then
    plain="does not compile"
    if compile_plainly; then plain=$(tally plain); else expect_in plain.log ilc.rsp; fi
    [[ ${PLAIN:-} != only ]] || { echo "| $1 | $plain |"; return; }
  fi
  local started=$SECONDS
  if ! aotkit native -o native --format json "${options[@]}" -- dotnet "$entry" "${arguments[@]}" >report.json 2>log; then
    echo "| $1 | refused after $((SECONDS - started)) s: $(sed -n 's/^aotkit: error: [^:]*: //p' log) | | | | | | $plain |"
    return
  fi
  jq -r --arg app "$1" --arg unseen "$(tally native)" --arg plain "$plain" 'def mb: . / 1e6 | round; def ms: . / 1e6 | round;
    .summary as $s | .rows[1:] as $rows |
    "| \($app) | \($s.full_ns | ms), \($s.median_ns | ms) | \($s.full_speedup * 10 | round / 10) | " +
    "\($rows | map(.peak_memory_bytes | mb) | join(", ")) | \($rows | map(.bytes | mb) | join(", ")) | " +
    "\($s.compiling_ns / 1e9 | round) s in \($s.compilations), \($s.analysis_ns | ms) ms | \($unseen) | \($plain) |"' report.json
}

(($#)) || set -- ilspycmd csharpier gitversion nswag garnet paket csc avalonia catalog docfx orders pwsh cake
echo "| App | Start-up ms: full, native | Times as fast | Memory MB | Size MB | ILC, and our analysis | Unrecorded: same, loud, silent | Plain Native AOT: likewise |"
echo "|---|--:|--:|--:|--:|--:|--:|--:|"
for_each_app "native${PLAIN:+-$PLAIN}" convert "$@"
