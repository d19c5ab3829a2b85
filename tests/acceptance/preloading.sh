# A preloading app in the places where it may be deployed. What preloading gains is measured by tune.sh.
#   preloading.sh [TEST...]   ROUNDS sets how often the crowd of 50 starts; the default is 100.
# shellcheck shell=bash disable=SC2034 source=../e2e/lib.sh
source "$(dirname "$0")/../e2e/lib.sh"
AOTKIT=${RELEASE:-$ROOT/build/aotkit}
source "$ROOT/tests/e2e/hosts.sh"
source "$ROOT/tests/e2e/await.sh"
source "$ROOT/tests/e2e/tune.sh"
source "$ROOT/tests/e2e/preloaded.sh"
PRELOAD=always

tune_preloaded() { run 0 tune -o best -- dotnet "$PRELOADED/app/Preloaded.dll" compile work mark; }

# expect_preloaded COMMAND...
expect_preloaded() {
  run 0 "$@" wait work
  expect_equal "$(cat out err)" "$(AOTKIT_PRELOAD=0 "$@" wait work | sed 's/^not preloaded/preloaded/')"
}

test_it_works_moved_read_only_and_as_another_user_and_writes_nothing() {
  tune_preloaded
  place=$(mktemp -d)
  trap 'rm -rf "$place"' EXIT
  mv best "$place/the app"
  mkdir -m 1777 "$place/temporary"
  chmod -R a+rX,a-w "$place/the app"
  chmod a+rx "$place"
  find "$place" -type f -printf '%p %s %T@\n' >before
  local as_nobody=()
  ((EUID != 0)) || as_nobody=(setpriv --reuid 65534 --regid 65534 --clear-groups)
  TMPDIR=$place/temporary expect_preloaded "${as_nobody[@]}" dotnet "$place/the app/Preloaded.dll"
  expect_equal "$(find "$place" ! -type d -printf '%p %s %T@\n')" "$(cat before)"
  chmod -R u+w "$place"
}

test_it_works_on_other_patches_and_stands_aside_on_the_next_version() {
  tune_preloaded
  for version in 10.0.0 10.0.15; do expect_preloaded "$(bare_host $version)/dotnet" best/Preloaded.dll; done
  DOTNET_ROLL_FORWARD=Major run 0 "$(bare_host 11.0.0)/dotnet" best/Preloaded.dll wait work
  expect_in out "not preloaded"
}

test_a_hook_from_the_environment_runs_too() {
  tune_preloaded
  DOTNET_STARTUP_HOOKS=$PWD/best/OwnHook.dll expect_preloaded dotnet best/Preloaded.dll
  expect_equal "$(grep -c "own hook" out)" 2
}

publish_single_file() {
  run 0 sdk publish "$ROOT/tests/apps/Tuned/App" -o published -r "$(rid)" --no-self-contained -p:PublishSingleFile=true \
    -p:TuneProps="$PWD/best/aotkit/tune.props" -p:ArtifactsPath="$PWD/obj" -p:NoWarn=IL3000
  expect_equal "$(find published -name '*.dll')" ""
  expect_equal "$(published/Tuned codec work)" "$("$APP/Tuned" codec work)"
}

# Prints how many events of a run of the published app name the list as an assembly.
count_list_events() {
  DOTNET_PROCESSOR_COUNT=2 run 0 aotkit record -o app.nettrace -- published/Tuned work
  aotkit events app.nettrace -n all --format json | { grep -cF AotKit.Preload.List, || true; }
}

test_a_single_file_app_preloads_too_unless_its_list_is_damaged() {
  run 0 tune -o best -- "$APP/Tuned" work
  publish_single_file
  expect_preloading published/Tuned
  (($(count_list_events) > 0)) || fail "the trace does not show the list"
  printf 'damage' | dd of=best/aotkit/AotKit.Preload.List.dll bs=1 seek=3000 conv=notrunc status=none
  publish_single_file
  expect_equal "$(count_list_events)" 0
}

test_the_build_packages_targets_give_the_same_build() {
  run 0 tune -o best -- "$APP/Tuned" work
  run 0 sdk publish "$ROOT/tests/apps/Tuned/App" -o published -p:ArtifactsPath="$PWD/obj" -p:PublishReadyToRun=true \
    -p:CustomAfterMicrosoftCommonTargets="$ROOT/packaging/AotKit.Build/build/AotKit.Build.targets" -p:AotKitToolPath="$AOTKIT" \
    -p:AotKitIncludeAttribute=false -p:TunedByPackage="$PWD/best/aotkit"
  expect_preloading published/Tuned
  (($(AOTKIT_PRELOAD=0 count_jitted published/Tuned work) <= $(AOTKIT_PRELOAD=0 count_jitted best/Tuned work) + 10)) ||
    fail "the published app JITs more than the tuned one"
}

test_a_self_contained_app_preloads_too() {
  local app
  app=$(tuned_app self-contained App -r "$(rid)" --self-contained)
  run 0 tune -o best -- "$app/Tuned" work
  expect_preloading best/Tuned
  expect_equal "$(best/Tuned codec work other)" "$("$app/Tuned" codec work other)"
}

publish_avalonia() {
  run 0 sdk publish "$ROOT/tests/apps/XamlApp" -o "$1" -r "$(rid)" --no-self-contained -p:ArtifactsPath="$PWD/obj" \
    -p:CustomAfterMicrosoftCommonTargets="$PWD/best/aotkit/tune.props" "${@:2}"
}

# Avalonia's packages lend to the image of generics. The later publishes stand for new commits, which reuse that image.
test_publishing_compiles_the_same_generics() {
  local app build
  app=$(published real-avalonia tests/apps/XamlApp -r "$(rid)" --no-self-contained)
  run 0 tune -o best -- dotnet "$app/XamlApp.dll"
  publish_avalonia published
  publish_avalonia later -p:SourceRevisionId=1234567
  publish_avalonia single -p:PublishSingleFile=true
  for build in best published later single; do
    (($(count_jitted $build/XamlApp) < $(AOTKIT_PRELOAD=0 count_jitted $build/XamlApp) / 2)) || fail "the generics of $build are JITted"
    expect_equal "$($build/XamlApp grid)" "$("$app/XamlApp" grid)"
  done
}

# Each copy exits while its player is still at work, since the list is of `work` and the copies do next to nothing.
test_a_crowd_starts_and_exits_at_once() {
  run 0 tune -o best -- "$APP/Tuned" work other tower
  local round copy copies
  for ((round = 0; round < ${ROUNDS:-100}; round++)); do
    copies=()
    for _ in {1..50}; do
      timeout 120 best/Tuned codec >>printed 2>&1 &
      copies+=($!)
    done
    for copy in "${copies[@]}"; do wait "$copy" || fail "a copy exited with $?: $(grep -v registered printed)"; done
  done
  expect_equal "$(sort printed | uniq -c | xargs)" "$((50 * round)) registered"
}

run_tests
