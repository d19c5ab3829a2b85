# `tune` on real apps, against the SDK's PublishReadyToRun. Prints the table of docs/performance.md; run it on a
# quiet machine.
#   tune.sh [APP...]   APP is ilspycmd, csharpier, docfx, web, web-self-contained or avalonia
# shellcheck shell=bash source=../e2e/lib.sh
source "$(dirname "$0")/../e2e/lib.sh"
AOTKIT=$ROOT/build/aotkit
export DOTNET_ROLL_FORWARD=Major

write_site() {
  cp "$ROOT"/samples/SiteBuilder/content/*.md "$OUT" &&
    echo '{"build": {"content": [{"files": ["*.md"]}], "output": "site", "template": []}}' >"$OUT/docfx.json"
}

choose_app() {
  local shared=(-r "$(rid)" --no-self-contained)
  case $1 in
    ilspycmd) command=("$(dotnet_tool ilspycmd 9.1.0.7988 ilspycmd.dll)" --disable-updatecheck "$(framework_folder)/System.Web.HttpUtility.dll") ;;
    csharpier) command=("$(dotnet_tool csharpier 1.4.0 CSharpier.dll)" format --no-cache --write-stdout "$ROOT/tests/apps/Shapes/Program.cs") ;;
    docfx) command=("$(dotnet_tool docfx 2.81.0 docfx.dll)" build "$(cached docfx-site "$ROOT/samples" write_site)/docfx.json") ;;
    web) command=("$(published real-web-10-shared-il tests/apps/Web "${shared[@]}")/Web.dll") ;;
    web-self-contained) command=("$(published real-web-10-composite-il tests/apps/Web -r "$(rid)" --self-contained)/Web.dll") ;;
    avalonia) command=("$(published real-avalonia tests/apps/XamlApp "${shared[@]}")/XamlApp.dll") ;;
  esac
}

(($#)) || set -- ilspycmd csharpier docfx web avalonia web-self-contained
echo "| App | Chosen | JITted: full, tuned | Added MB: full, tuned | Start-up ms: IL, full, tuned | Against full ReadyToRun |"
echo "|---|---|--:|--:|--:|---|"
mkdir -p "$ROOT/build/acceptance"
for app in "$@"; do
  choose_app "$app"
  out=$ROOT/build/acceptance/tuned-$app
  aotkit tune -o "$out" --force --runs "${RUNS:-15}" --format json -- dotnet "${command[@]}" >"$out.json" 2>"$out.log"
  jq -r --arg app "$app" 'def mb: . / 1e4 | round / 100; def ms: . / 1e6 | round;
    .summary as $s | .rows[1] as $full | (.rows[] | select(.chosen)) as $tuned |
    "| \($app) | \($s.chosen) | \($full.jitted_methods), \($tuned.jitted_methods) | \($full.added_bytes | mb), \($tuned.added_bytes | mb) | " +
    "\($s.original_ns | ms), \($s.full_ns | ms), \($s.median_ns | ms) | \($s.against_full) |"' "$out.json"
done
