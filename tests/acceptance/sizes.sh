#!/usr/bin/env bash
# Size reports of three apps from three compilers. The first run publishes them, which takes some minutes.
# shellcheck disable=SC2016 source=../e2e/sizes.sh
source "$(dirname "$0")/../e2e/sizes.sh"

test_every_app_and_compiler() {
  local app version folder
  for app in hello npgsql web; do
    for version in 8 9 10; do
      folder=$(native_app $app $version)
      expect_cecil_agrees "$folder"
      expect_map_agrees "$folder"
      echo "       $app on .NET $version: $(jq -r '.summary | "version \(.version), \(.total_bytes) bytes"' out)"
      json size "$folder" --binary "$(only "$folder" .mstat | sed 's/.mstat$//')"
      expect_json out '(.rows | map(.bytes) | add) == .summary.file_bytes'
      json size "$folder" --retained -n 5
      expect_json out '(.warnings | map(.code)) == ["first_causes_only"]'
    done
  done
}

test_two_builds_diff_to_nothing() {
  local by
  for by in "${GROUPINGS[@]}"; do
    json diff "$(native_app hello 10)" "$(native_app hello 10 Again)" --by "$by"
    expect_json out '.rows == [] and .summary.delta_bytes == 0'
  done
}

test_the_line_that_pulled_an_assembly_in_is_named() {
  json diff "$(native_app web 10)" "$(native_app web 10 OneMoreLine)"
  expect_json out '.rows[0] | .name == "System.Private.Xml" and .change == "added" and (.pulled_in_by + .through | contains("Program"))'
  run 0 aotkit diff "$(native_app web 8)" "$(native_app web 10)" --by method --format markdown
  (($(wc -c <out) < 65536)) || fail "the markdown does not fit a comment"
}

test_a_full_log_gives_exact_retained_sizes() {
  local full
  full=$(native_app hello 10 FullLog)
  aotkit size "$(native_app hello 10)" --retained --by namespace --format json >bounds.json 2>/dev/null
  json size "$full" --retained --by namespace
  expect_json out '($bounds[0].rows | map({(.name): .retained_bytes}) | add) as $most
    | .warnings == [] and (.summary.upper_bounds | not) and all(.rows[]; .retained_bytes <= $most[.name])' \
    --slurpfile bounds bounds.json
  json why "$full" System.IO. --graph scan --conditions
  expect_real_chains "$full/hello.scan.dgml.xml"
}

run_tests
