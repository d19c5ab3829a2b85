# What `tune` delivers for a real app: it survives a runtime patch, and its MSBuild lines make the same build.
# shellcheck shell=bash source=../e2e/lib.sh
source "$(dirname "$0")/../e2e/lib.sh"
# shellcheck source=hosts.sh
source "$ROOT/tests/acceptance/hosts.sh"
AOTKIT=$ROOT/build/aotkit
SHARED=(-r "$(rid)" --no-self-contained)
PLAIN=$(published real-web-10-shared-il tests/apps/Web "${SHARED[@]}")

tune_web() { aotkit tune -o "$OUT/app" --runs 6 --format json "$@" -- dotnet "$PLAIN/Web.dll" >"$OUT/report.json"; }

count_jitted() {
  jit_listing listing "$@" >printed
  expect_equal "$(cat printed)" "$(dotnet "$PLAIN/Web.dll")" "the output of $*"
  jitted_methods listing | wc -l
}

test_the_result_is_correct_on_other_patches() {
  local tuned host
  tuned=$(cached tuned-web "$PLAIN.done" tune_web)
  expect_json "$tuned/report.json" '.summary.chosen | test("cross-module")'
  for patch in 10.0.0 10.0.15; do
    host=$(cached "host-$patch" /dev/null make_host 10 -p:RuntimeFrameworkVersion=$patch)
    [[ -d $host/shared/Microsoft.NETCore.App/$patch ]] || fail "the host is not $patch"
    local on_tuned on_plain
    on_tuned=$(count_jitted "$host/dotnet" "$tuned/app/Web.dll")
    on_plain=$(count_jitted "$host/dotnet" "$PLAIN/Web.dll")
    echo "on $patch: $on_tuned JITted, against $on_plain for plain IL"
    ((2 * on_tuned < on_plain)) || fail "the precompiled code is not used"
  done
}

test_the_msbuild_lines_make_the_same_build() {
  local tuned by_tune by_sdk
  tuned=$(cached tuned-web "$PLAIN.done" tune_web)
  publish_into "$PWD/published" "$ROOT/tests/apps/Web" "${SHARED[@]}" \
    -p:CustomBeforeDirectoryBuildProps="$tuned/app/aotkit/tune.props" >publish.log || fail "$(cat publish.log)"
  by_tune=$(count_jitted dotnet "$tuned/app/Web.dll")
  by_sdk=$(count_jitted dotnet published/Web.dll)
  echo "JITted: $by_tune as tuned, $by_sdk as published"
  ((by_sdk < by_tune * 12 / 10)) || fail "the published build JITs more"
}

test_a_budget_holds_by_measurement() {
  local tuned before after
  tuned=$(cached tuned-web-budget "$PLAIN.done" tune_web --max-growth 30%)
  before=$(find "$PLAIN" -type f -exec cat {} + | wc -c) after=$(find "$tuned/app" -type f -exec cat {} + | wc -c)
  echo "$before bytes became $after"
  ((after > before && 100 * after <= 130 * before)) || fail "the output is unchanged or over the budget"
}

run_tests
