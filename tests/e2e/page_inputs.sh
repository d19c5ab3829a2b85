# shellcheck shell=bash
# The inputs of the page's tests. Source it after lib.sh.
# shellcheck disable=SC2031 # `cached` sets OUT for the function that it calls
# shellcheck source=../e2e/page.sh
source "$ROOT/tests/e2e/page.sh"
# shellcheck source=../../scripts/native-aot.sh
source "$ROOT/scripts/native-aot.sh"

APP=$(published page-subject tests/apps/PageSubject -r "$(rid)")
BEFORE=$(native_app hello 10)/hello.mstat
AFTER=$(native_app hello 10 OneMoreLine)/hello.mstat
FOLDED=$(native_app hello 10 Folded)/hello.mstat

# With its precompiled code turned off, one method is in every kind of input.
trace_subject() {
  DOTNET_ReadyToRun=0 DOTNET_EnableEventPipe=1 DOTNET_EventPipeOutputPath=$OUT/$1.nettrace \
    DOTNET_EventPipeConfig=Microsoft-Windows-DotNETRuntime:0x1F000080018:5,Microsoft-DotNETCore-SampleProfiler:0:5 \
    "$APP/PageSubject" "${@:2}"
  aotkit mibc create "$OUT/$1.nettrace" -o "$OUT/$1.mibc"
}

make_inputs() {
  trace_subject before
  trace_subject after extra
  DOTNET_TieredCompilation=0 trace_subject inlined relayed 40
  trace_subject relayed relayed 2
  trace_subject deep deep
  aotkit tune -o "$OUT/tuned" --runs 6 --preload never --try-settings -- "$APP/PageSubject" idle
  cp "$OUT/tuned/aotkit/tune.json" "$OUT"
  aotkit native --dry-run --format json -- "$APP/PageSubject" >"$OUT/obstacles.json" || (($? == 3))
}

INPUTS=$(cached page-subject-inputs "$APP" make_inputs)

# Runs web/test/page.ts in the browser that PAGE_BROWSER names, which is chromium or firefox-esr.
check_the_page() {
  cp "$INPUTS"/*.{nettrace,mibc,json} .
  export AOTKIT APP BEFORE AFTER FOLDED DATA
  browser_script page
}
