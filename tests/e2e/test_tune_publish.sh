# tune.props in the SDK's own publish and pack, composite images, and dotnet tools.
# shellcheck shell=bash source=lib.sh
source "$(dirname "$0")/lib.sh"
# shellcheck source=tune.sh
source "$(dirname "$0")/tune.sh"
# shellcheck source=await.sh
source "$(dirname "$0")/await.sh"
PROJECT=$ROOT/tests/apps/Tuned/App

# with_props VERB OPTION...: runs `dotnet VERB` with the files that tune left in best/aotkit.
with_props() {
  run 0 sdk "$1" "$PROJECT" -p:TuneProps="$PWD/best/aotkit/tune.props" -p:ArtifactsPath="$PWD/obj" "${@:2}"
}

# expect_like_tuned COMMAND...: it prints the same as best/Tuned, and JITs about as little. How far a preloading
# thread gets is a race, so that is turned off for the count.
expect_like_tuned() {
  local tuned published
  tuned=$(AOTKIT_PRELOAD=0 count_jitted best/Tuned codec work library)
  mv printed expected
  published=$(AOTKIT_PRELOAD=0 count_jitted "$@" codec work library)
  expect_equal "$(cat printed)" "$(cat expected)"
  ((published <= tuned + 10)) || fail "$* JITs $published methods, and the tuned build $tuned"
}

test_publishing_makes_the_same_build_and_says_when_the_profile_is_stale() {
  PRELOAD=always run 0 tune -o best --setting no-background-gc -- "$APP/Tuned" work
  expect_chosen "$INSTANTIATIONS + preloading + no-background-gc"
  # The player throws for each name in its list that the runtime cannot find.
  DOTNET_PROCESSOR_COUNT=2 run 0 aotkit record -o app.nettrace --clrevents exception -- best/Tuned work
  run 0 aotkit events app.nettrace -n all
  expect_not_in out DotNETRuntime/Exception
  with_props publish -o published -p:ConcurrentGarbageCollection=true
  expect_not_in out warning
  expect_json published/Tuned.runtimeconfig.json '.runtimeOptions.configProperties["System.GC.Concurrent"] == false'
  expect_preloading published/Tuned
  expect_precompiled published/AotKit.Preload.dll
  expect_like_tuned published/Tuned
  for name in Tuned Lib Codecs; do
    (($(wc -c <published/$name.dll) < $(wc -c <best/$name.dll) * 11 / 10)) || fail "$name.dll is larger than the tuned one"
  done
  with_props publish -o renamed -p:AppName=Orchard -p:DefineConstants=RENAMED
  expect_in out "warning AOTKIT010: The profile is stale: Orchard no longer has Pear"
  (($(AOTKIT_PRELOAD=0 count_jitted renamed/Orchard work) < $(count_jitted "$APP/Tuned" work) / 2)) || fail "the renamed app borrows no code"
}

test_a_packed_tool_is_precompiled_and_its_launcher_is_followed() {
  PRELOAD=always run 0 tune -o best -- "$APP/Tuned" work
  with_props pack -o feed -p:PackAsTool=true
  expect_equal "$(cd feed && LC_ALL=C ls)" "Tuned.1.0.0.nupkg"$'\nTuned.any.1.0.0.nupkg\n'"Tuned.$(rid).1.0.0.nupkg"
  unzip -q feed/Tuned.any.1.0.0.nupkg -d portable
  ! is_precompiled portable/tools/*/any/Tuned.dll || fail "the package for other platforms is precompiled"
  NUGET_PACKAGES=$PWD/packages run 0 dotnet tool install Tuned --source feed --tool-path tools
  expect_like_tuned tools/Tuned
  expect_preloading dotnet "$(find tools -name Tuned.dll)"

  run 0 sdk pack "$PROJECT" -o plain-feed -p:PackAsTool=true -p:ArtifactsPath="$PWD/plain-obj"
  NUGET_PACKAGES=$PWD/plain-packages run 0 dotnet tool install Tuned --source plain-feed --tool-path plain-tools
  PATH=$PWD/plain-tools:$PATH run 0 tune -o tool -- Tuned work
  expect_chosen "$INSTANTIATIONS"
  expect_like_tuned dotnet tool/Tuned.dll
}

test_a_composite_image_holds_the_framework_and_leaves_libraries_apart() {
  local options=(-r "$(rid)" --self-contained -p:PublishTrimmed=true) app
  app=$(tuned_app trimmed App "${options[@]}")
  run 0 tune -o best --composite -- "$app/Tuned" work
  expect_chosen "composite + instantiations"
  expect_equal "$(best/Tuned codec library work other tower)" "$("$app/Tuned" codec library work other tower)"
  with_props publish -o published "${options[@]}"
  [[ -e published/Tuned.r2r.dll ]] || fail "the published app has no composite image"
  expect_like_tuned published/Tuned
  # An assembly of a composite image names it, and the runtime aborts if that assembly is replaced.
  for folder in best published; do
    expect_in $folder/System.Linq.dll Tuned.r2r.dll
    for name in Tuned Lib Codecs; do expect_not_in $folder/$name.dll Tuned.r2r.dll; done
  done
  run 1 tune -o other --composite -- "$APP/Tuned" work
  expect_in err "publish it with --self-contained"
}

run_tests
