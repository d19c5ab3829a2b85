# The thread that `tune` adds to load an app's code ahead of it: it must do so, and run no code of the app's.
# shellcheck shell=bash source=lib.sh
source "$(dirname "$0")/lib.sh"
# shellcheck source=tune.sh
source "$(dirname "$0")/tune.sh"
# shellcheck source=preloaded.sh
source "$(dirname "$0")/preloaded.sh"

# tune_preloaded FOLDER ARGUMENT...: $OPTIONS has more options for tune.
tune_preloaded() {
  # shellcheck disable=SC2086
  aotkit tune --runs 6 --format json --preload always ${OPTIONS:-} -o "$1" -- dotnet "$PRELOADED/app/Preloaded.dll" "${@:2}"
}

SHARED=$(mktemp -d)
trap 'rm -rf "$SHARED"' EXIT
BEST=$SHARED/best
tune_preloaded "$BEST" compile work context collate call mark >"$SHARED/report.json" 2>"$SHARED/log" || fail "$(cat "$SHARED/log")"

# expect_same STATE FOLDER ARGUMENT...: the app waits for the player, finds this state, and then does exactly
# what it does without preloading. Code that ran early or on another thread would show in its output.
expect_same() {
  local expected
  expected=$(AOTKIT_PRELOAD=0 dotnet "$2/Preloaded.dll" wait "${@:3}")
  run 0 timeout 60 dotnet "$2/Preloaded.dll" wait "${@:3}"
  expect_equal "$(cat out err)" "${expected/not preloaded/$1}"
}

# dependencies_of NAME...: prints a .deps.json in which a project has these assemblies.
dependencies_of() {
  jq -n '{runtimeTarget: {name: "t"}, libraries: {"a/1": {type: "project", sha512: ""}},
    targets: {t: {"a/1": {runtime: ($ARGS.positional | map({(. + ".dll"): {}}) | add)}}}}' --args "$@"
}

test_code_is_loaded_ahead_and_none_of_it_runs() {
  expect_json "$SHARED/report.json" '.summary | .preloads and (.chosen | endswith(" + preloading"))'
  expect_same preloaded "$BEST"
  expect_same preloaded "$BEST" context optional work
  expect_in out "the app's own hook"
  expect_in out "a library's initializer"
  DOTNET_ReadyToRun=0 expect_same preloaded "$BEST" work
}

# mixed_jitted FOLDER: prints which of the instantiations of `compile` are JITted, on any thread.
mixed_jitted() {
  rm -f listing
  jit_listing listing dotnet "$1/Preloaded.dll" work finish compile >printed
  grep -oE 'Initialized:Same|Plain:Echo|:Clone' listing | sort -u | xargs
}

test_instantiations_of_two_assemblies_are_precompiled_while_their_lender_is_unchanged() {
  local all=":Clone Initialized:Same Plain:Echo"
  expect_equal "$(mixed_jitted "$BEST")" Initialized:Same "an assembly with an initializer lends nothing"
  expect_same preloaded "$BEST" compile
  AOTKIT_PRELOAD=record jit_listing recorded dotnet "$BEST/Preloaded.dll" work compile >printed
  expect_equal "$(grep -oE 'Initialized:Same|Plain:Echo|:Clone' recorded)" Initialized:Same "what is JITted while tune records"
  cp -r "$BEST" best
  cp "$PRELOADED/rebuilt/Plain.dll" best
  expect_equal "$(mixed_jitted best)" "$all"
  expect_in printed "a new static constructor"
  cp "$BEST/Plain.dll" best
  printf 'damage' | dd of=best/AotKit.Preload.Generics.dll bs=1 seek=700 conv=notrunc status=none
  expect_equal "$(mixed_jitted best)" "$all"
  expect_same preloaded best compile
  rm best/AotKit.Preload.Generics.dll
  expect_equal "$(mixed_jitted best)" "$all"
  expect_same preloaded best compile
}

test_instantiations_are_jitted_once_a_type_argument_is_rebuilt() {
  cp -r "$BEST" best
  cp "$PRELOADED/rebuilt/Values.dll" best
  expect_equal "$(mixed_jitted best)" ":Clone Initialized:Same Plain:Echo"
}

test_a_project_of_the_app_gives_neither_code_nor_type_arguments() {
  local project
  for project in Plain Values; do
    rm -rf app best
    cp -r "$PRELOADED/app" app
    dependencies_of Preloaded Plain Values Numbers Initialized OwnHook |
      jq --arg file $project.dll '.targets.t |= {"a/1": {runtime: {($file): {}}}, "b/1": (.["a/1"] | del(.runtime[$file]))} |
        .libraries["b/1"] = {type: "package", sha512: ""}' >app/Preloaded.deps.json
    run 0 aotkit tune --runs 6 --preload always -o best -- dotnet app/Preloaded.dll compile work mark
    expect_equal "$(mixed_jitted best)" ":Clone Initialized:Same Plain:Echo" "with $project as a project"
  done
}

test_an_app_can_still_choose_its_globalization_in_code() {
  expect_same preloaded "$BEST" collate
  expect_in out True
  SILENT=1 run 0 dotnet "$BEST/Preloaded.dll" invariant collate
  expect_equal "$(cat out)" False
  cp -r "$BEST" best
  cp "$PRELOADED/rebuilt/Plain.dll" best
  SILENT=1 run 0 dotnet best/Preloaded.dll invariant collate
  expect_equal "$(cat out)" False
}

test_an_app_can_still_turn_off_file_locking_in_code() {
  SILENT=1 run 0 dotnet "$BEST/Preloaded.dll" unlocked
  expect_equal "$(cat out)" True
}

test_a_native_library_is_looked_for_only_by_the_app() {
  expect_same preloaded "$BEST" call
  expect_in out "finding numbers"
  cp -r "$BEST" best
  cp "$PRELOADED/rebuilt/Numbers.dll" best
  expect_same "not preloaded" best call
}

test_a_resolve_handler_is_called_only_by_the_app() {
  run 0 tune_preloaded best optional work mark
  expect_same preloaded best work optional
  expect_in out "resolving Optional"
  cp -r "$BEST" moved
  mv moved/Plain.dll moved/extra
  expect_same "not preloaded" moved work
  # A later publish leaves the file of a library that it has dropped.
  cp moved/extra/Plain.dll moved
  dependencies_of Preloaded Values Numbers Initialized OwnHook AotKit.Preload >moved/Preloaded.deps.json
  expect_same "not preloaded" moved work
}

test_a_rebuilt_library_is_preloaded_unless_it_has_a_new_initializer() {
  cp -r "$BEST" best
  cp "$PRELOADED/rebuilt/Plain.dll" best
  expect_same preloaded best work
  cp "$PRELOADED/initialized/Plain.dll" best
  expect_same "not preloaded" best work
  expect_in out "a new initializer"
}

test_an_app_that_watches_its_assemblies_sees_only_what_it_loaded() {
  run 0 tune_preloaded lists list work compile branch mark
  expect_same preloaded lists list work list compile
  expect_equal "$(mixed_jitted lists)" Initialized:Same
  DOTNET_ReadyToRun=0 expect_same preloaded lists work finish list
  cp "$PRELOADED/rebuilt/Plain.dll" lists
  expect_same preloaded lists list work list compile
  cp "$PRELOADED/rebuilt/Numbers.dll" lists
  expect_same preloaded lists call finish list
  run 0 tune_preloaded listens listen work mark
  expect_json out '.summary | (.preloads | not) and (.preloading | contains("AssemblyLoad"))'
}

test_it_is_off_on_one_core_by_a_setting_and_without_a_sound_list() {
  DOTNET_PROCESSOR_COUNT=1 expect_same "not preloaded" "$BEST" work
  AOTKIT_PRELOAD=0 expect_same "not preloaded" "$BEST" work
  cp -r "$BEST" best
  printf 'damage' | dd of=best/AotKit.Preload.List.dll bs=1 seek=3000 conv=notrunc status=none
  expect_same "not preloaded" best work
  rm best/AotKit.Preload.List.dll
  expect_same "not preloaded" best work
}

test_a_small_app_gets_no_hook_and_a_tuned_one_can_be_tuned_again() {
  run 0 aotkit tune --runs 6 --format json -o small -- dotnet "$PRELOADED/app/Preloaded.dll" mark
  expect_json out '.summary.preloading == "none: the app loads too little to gain from it"'
  cmp "$PRELOADED/app/Preloaded.runtimeconfig.json" small/Preloaded.runtimeconfig.json
  run 0 aotkit tune --runs 6 --preload always -o again -- dotnet "$BEST/Preloaded.dll" work mark
  expect_json again/Preloaded.runtimeconfig.json '.runtimeOptions.configProperties.STARTUP_HOOKS == "OwnHook:AotKit.Preload"'
  expect_same preloaded again work compile
  run 0 aotkit tune --runs 6 --preload never -o without -- dotnet "$BEST/Preloaded.dll" work mark
  expect_equal "$(cd without && echo AotKit.*)" AotKit.Preload.dll
}

test_settings_are_measured_and_applied_only_when_named() {
  OPTIONS="--try-settings --setting no-tiered-pgo" run 0 tune_preloaded tried collate
  expect_json out '.summary | (.chosen | endswith(" + preloading + no-tiered-pgo")) and (.with_no_tiered_pgo | startswith("applied, so")) and
    .with_invariant_globalization == "the app behaves differently: line 3 of its output differs" and
    (.no_write_xor_execute_gain_ns | type == "number") and (has("with_workstation_gc") | not)'
  expect_json out '.rows | length > 3 and all(.processor_ns > 1e6 and .peak_memory_bytes > 1e6)'
  expect_json tried/Preloaded.runtimeconfig.json \
    '.runtimeOptions.configProperties == {STARTUP_HOOKS: "OwnHook:AotKit.Preload", "System.Runtime.TieredPGO": false}'
  OPTIONS="--setting invariant-globalization" run 1 tune_preloaded never collate
  expect_in err "invariant-globalization' does not behave as the app does"
  [[ ! -e never ]] || fail "the app was delivered"
  OPTIONS="--setting no-write-xor-execute" run 2 tune_preloaded never collate
  expect_in err "put DOTNET_EnableWriteXorExecute=0 in its environment"
  OPTIONS="--setting no-tierd-pgo" run 2 tune_preloaded never collate
  expect_in err "no-tiered-pgo"
}

test_jit_counts_the_players_compiles_as_background() {
  cp -r "$BEST" best
  rm best/AotKit.Preload.Generics.dll
  run 0 aotkit record -o app.nettrace -- dotnet best/Preloaded.dll work finish compile
  run 0 aotkit jit app.nettrace --format json
  # The second is virtual, which takes the player one more call.
  expect_json out '[.rows[] | select(.name | test("Plain.(Echo|Box.*Clone)"))] | length == 2 and all(.foreground_ns == 0 and .background_ns > 0)'
  expect_json out '.summary | .first_call_ns == .foreground_ns and .first_call_compilations > .foreground_compilations'
}

run_tests
