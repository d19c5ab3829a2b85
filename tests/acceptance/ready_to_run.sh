# ReadyToRun images of .NET 8, 9 and 10, in each way that crossgen2 builds them, beside its map and real traces.
# shellcheck shell=bash disable=SC2016 source=../e2e/lib.sh
source "$(dirname "$0")/../e2e/lib.sh"
# shellcheck source=../e2e/jit_causes.sh
source "$(dirname "$0")/../e2e/jit_causes.sh"

check_runtime() {
  local app
  app=$(causes_app "$1")
  expect_plain_causes "$app"
  expect_rejection "$app"
  mkdir images
  recompile "$app" images/single.dll
  recompile "$app" images/bubble.dll --inputbubble
  recompile "$app" images/inlined.dll --opt-cross-module:'*' --non-local-generics-module:JitCauses
  recompile "$app" images/split.dll --hot-cold-splitting
  recompile "$app" images/composite.dll --composite "$app/Plain.dll"
  for image in single bubble inlined split composite; do
    expect_image_matches_map images/$image.dll
  done

  # In one bubble with the framework, the app's generic code over its structs is precompiled.
  cp -r "$app" app
  cp images/bubble.dll app/JitCauses.dll
  trace_causes app version_bubble reflection
  expect_not_compiled 'Box`1\[System.Guid\]'
  expect_reason Unseen not_in_profile
}

test_net8() { check_runtime 8; }
test_net9() { check_runtime 9; }
test_net10() { check_runtime 10; }

run_tests
