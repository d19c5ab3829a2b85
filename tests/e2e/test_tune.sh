# `tune` with the real runtime and crossgen2: what it builds, what it chooses, and how it fails.
# shellcheck shell=bash source=lib.sh
source "$(dirname "$0")/lib.sh"
# shellcheck source=profiles.sh
source "$(dirname "$0")/profiles.sh"
# shellcheck source=tune.sh
source "$(dirname "$0")/tune.sh"
BEHAVIOUR=$(published behaviour tests/apps/Behaviour)
SHAPES=$(published shapes tests/apps/Shapes)

bytes_in() { find "$1" -type f -exec cat {} + | wc -c; }

# full_build FOLDER: the app as PublishReadyToRun=true makes it.
full_build() {
  cp -r "$APP" "$1"
  for name in Tuned Lib Codecs; do precompile "$APP/$name.dll" -o "$1/$name.dll" -r "$APP/*.dll" --enable-generic-cycle-detection --maxgenericcycle:1; done
}

test_the_default_is_full_ready_to_run_with_the_recorded_instantiations() {
  run 0 tune -o best --scenario tower -- dotnet "$APP/Tuned.dll" work
  expect_equal "$(cut -d , -f 1 err)" "aotkit: the command will be run many times" "what a log gets"
  expect_chosen "$INSTANTIATIONS"
  expect_json out '.rows | map(.name)[:2] == ["plain IL", "full ReadyToRun"] and all(.[]; .low_ns <= .median_ns and .median_ns <= .high_ns)'
  expect_json out ".summary.platform == \"$(rid)\""
  full_build full
  local tuned full
  tuned=$(count_jitted dotnet best/Tuned.dll work) full=$(count_jitted dotnet full/Tuned.dll work)
  ((4 * tuned < full)) || fail "on the recorded path it JITs $tuned methods, and full ReadyToRun $full"
  tuned=$(count_jitted dotnet best/Tuned.dll other) full=$(count_jitted dotnet full/Tuned.dll other)
  ((tuned <= full)) || fail "on another path it JITs $tuned methods, and full ReadyToRun $full"
  expect_equal "$(dotnet best/Tuned.dll work other tower)" "$(dotnet "$APP/Tuned.dll" work other tower)"
  run 0 aotkit mibc verify best/aotkit/app.mibc -r "$APP" -r "$(framework_folder)"
  # The type arguments of a borrowed method are tokens of another module than the image's own.
  methods_in best/Tuned.dll >methods
  expect_in methods "Enumerable.Select<Pear, System.Collections.Generic.KeyValuePair<Pear, __Canon>>"
  expect_nothing_left
}

test_libraries_keep_their_initializers_and_callers_and_can_be_replaced() {
  run 0 tune -o best -- dotnet "$APP/Tuned.dll" work library codec
  expect_chosen "$INSTANTIATIONS"
  expect_equal "$(dotnet best/Tuned.dll codec library)" $'registered\nunset Lib.'
  cp -r "$APP" plain
  for folder in best plain; do cp "$(tuned_app rebuilt-lib Lib -p:DefineConstants=REBUILT)/Lib.dll" $folder; done
  expect_equal "$(dotnet best/Tuned.dll library)" "from the new constructor Lib."
  expect_equal "$(dotnet best/Tuned.dll work)" "$(dotnet plain/Tuned.dll work)"
}

test_a_budget_is_kept_by_a_partial_build() {
  local app
  app=$(published site-builder samples/SiteBuilder)
  cp -r "$app" "my app"
  run 0 tune -o small --max-growth 30% -- dotnet "my app/SiteBuilder.dll"
  expect_json out '(.rows[1].verdict == "over the budget") and (.rows[-1] | .name | test("^best [0-9]+% of the recorded methods$"))'
  expect_json out '.rows[-1].chosen and .rows[-1].jitted_methods < .rows[0].jitted_methods'
  expect_equal "$(dotnet small/SiteBuilder.dll)" "$(dotnet "my app/SiteBuilder.dll")"
  (($(bytes_in small) * 100 <= $(bytes_in "my app") * 130)) || fail "the output is over the budget"
}

# methods_in IMAGE: those that it has code for.
methods_in() { aotkit size "$1" --by method -r "$(framework_folder)" -r "$APP" --format json | jq -r '.rows[].name' | sort -u; }

test_no_build_drops_code_that_the_app_came_with() {
  full_build app
  local budget name
  for budget in 1000% 15%; do
    run 0 tune -o best --force --max-growth $budget -- dotnet app/Tuned.dll work
    expect_json out '.rows[0].name == "as published"'
    [[ $budget == 15% ]] || expect_json out '.summary.jitted_methods < .rows[0].jitted_methods / 2'
    for name in Tuned Lib Codecs; do
      expect_equal "$(comm -23 <(methods_in app/$name.dll) <(methods_in best/$name.dll))" "" "what $name lost under $budget"
    done
    expect_in best/aotkit/tune.props "<PublishReadyToRun>true"
    expect_not_in best/aotkit/tune.props 'Partial="true"'
  done
}

test_an_app_with_tiering_off_is_precompiled_only_when_asked() {
  cp -r "$APP" app
  jq '.runtimeOptions.configProperties["System.Runtime.TieredCompilation"] = false' "$APP/Tuned.runtimeconfig.json" >app/Tuned.runtimeconfig.json
  run 0 tune -o best -- dotnet app/Tuned.dll other
  expect_json out '.summary.chosen == "plain IL" and .summary.platform == null and .warnings[0].code == "tiering_off"'
  cmp best/Tuned.dll app/Tuned.dll
  expect_not_in best/aotkit/tune.props PublishReadyToRun
  DOTNET_TieredCompilation=0 run 0 tune -o best --force --setting no-background-gc -- dotnet "$APP/Tuned.dll" other
  expect_chosen "plain IL + no-background-gc"
  run 1 tune -o never --max-growth 0% --setting no-background-gc -- dotnet app/Tuned.dll other
  expect_in err "over its size limit, with the settings that were named"
  run 0 tune -o best --force --allow-untiered -- dotnet app/Tuned.dll other
  expect_precompiled best/Tuned.dll
}

test_timing_vetoes_a_slower_build() {
  run 0 tune -o best -- dotnet "$APP/Tuned.dll" sleep-if-precompiled
  expect_chosen "plain IL"
  expect_json out "all(.rows[1:][]; .verdict | startswith(\"rejected: it starts slower than 'plain IL'\"))"
}

test_a_second_tune_compiles_only_what_has_changed() {
  export AOTKIT_CACHE=$PWD/cache
  cp -r "$APP" app
  run 0 tune -o best -- dotnet app/Tuned.dll other library
  local images
  images=$(jq .summary.compiled_images out)
  expect_equal "$(stat -c %a cache)" 700 "the cache's mode"
  mv app moved
  echo >>moved/Tuned.dll
  run 0 tune -o best --force -- dotnet moved/Tuned.dll other library
  expect_json out ".summary | .reused_images == 2 and .compiled_images == $images - 2"
  # The app's image depends on its library, and a damaged image is not used.
  echo >>moved/Lib.dll
  truncate -s 1000 cache/images/*/*/Codecs.dll
  run 0 tune -o best --force -- dotnet moved/Tuned.dll other library
  expect_json out ".summary | .reused_images == 0 and .compiled_images == $images"
  expect_equal "$(dotnet best/Tuned.dll codec)" registered
}

test_a_failing_scenario_is_an_error_unless_it_is_meant() {
  use_own_temporary_folder
  run 1 tune -o best --scenario "wrok" -- dotnet "$APP/Tuned.dll" other
  expect_in err "with the scenario 'wrok', it exited with status 2; it printed \"unknown command wrok\""
  run 0 tune -o best --scenario "wrok" --allow-failure -- dotnet "$APP/Tuned.dll" other
  run 0 tune -o best --force -- dotnet "$APP/Tuned.dll" other wrok
  expect_json out '.warnings | map(.code) == ["app_fails"]'
  expect_nothing_left
}

test_a_build_that_dies_is_named_and_its_log_is_kept() {
  use_own_temporary_folder
  run 0 tune -o best -- dotnet "$APP/Tuned.dll" throw-if-precompiled
  expect_chosen "plain IL"
  expect_in err "the build 'full ReadyToRun' was rejected: it failed with status 134"
  expect_in err "System.InvalidOperationException: the secret is 4711"
  expect_in "$(sed -n 's/.*the whole log is \(.*\))$/\1/p' err)" "at Program.<Main>$"
  expect_equal "$(stat -c %a "$TMPDIR"/aotkit-*)" 700 "the mode of the logs' folder"
  ! grep -r "secret is 4711" best || fail "what the app printed is in the output"
}

test_a_build_that_prints_something_else_is_rejected() {
  run 0 tune -o best -- "$BEHAVIOUR/Behaviour" tell
  expect_json out '.summary.against_original == "the same; that build was chosen" and .rows[0].verdict == "chosen"'
  expect_json out '.summary.chosen == "plain IL" and all(.rows[1:][]; .verdict == "rejected: line 3 of its output differs")'
  [[ ! -e best/left-behind.log && ! -e $BEHAVIOUR/left-behind.log ]] || fail "a run's file was kept"
  expect_in best/aotkit/tune.html "</html>"
}

test_a_build_that_exits_otherwise_is_rejected() {
  use_own_temporary_folder
  mkdir best
  touch best/old
  run 0 tune -o best --force -- dotnet "$BEHAVIOUR/Behaviour.dll" fail
  expect_json out 'all(.rows[1:][]; .verdict == "rejected: it exited with status 5 instead of 0")'
  [[ ! -e best/old && -e best/Behaviour.dll ]] || fail "the output was not replaced"
}

test_start_up_can_end_at_a_line() {
  run 0 tune -o best --until-output '^wait' -- dotnet "$BEHAVIOUR/Behaviour.dll" wait
  expect_json out 'all(.rows[]; .verdict | test("rejected") | not)'
  expect_nothing_left
}

test_start_up_can_end_at_a_port() {
  local port=$((20000 + RANDOM % 10000))
  run 0 tune -o best --until-port $port -- dotnet "$BEHAVIOUR/Behaviour.dll" listen $port
  expect_json out 'all(.rows[]; .verdict | test("rejected") | not)'
  expect_nothing_left
}

test_an_app_that_never_ends_is_explained() {
  use_own_temporary_folder
  run 1 tune -o best --timeout 1s -- dotnet "$BEHAVIOUR/Behaviour.dll" wait
  expect_in err "say where start-up ends"
  expect_nothing_left
}

test_an_app_that_breaks_when_copied_is_refused() {
  cp -r "$BEHAVIOUR" app
  touch neighbour
  run 1 tune -o best -- dotnet app/Behaviour.dll neighbour
  expect_in err "a copy of this folder exits with status 3, and the app itself with 0"
  [[ ! -e best ]] || fail "an output was made"
}

test_an_app_that_is_published_again_meanwhile_is_refused() {
  cp -r "$BEHAVIOUR" app
  printf '#!/bin/sh\necho >>"%s"\nexec "%s" "$@"\n' "$PWD/app/Behaviour.dll" \
    "$(runtime_pack "Microsoft.NETCore.App.Crossgen2.$(rid)")/tools/crossgen2" >compiler
  chmod +x compiler
  run 1 tune -o best --crossgen2 ./compiler -- dotnet app/Behaviour.dll child
  expect_in err "app/Behaviour.dll: it changed while aotkit was working on the app"
  [[ ! -e best ]] || fail "an output was made"
}

test_ctrl_c_leaves_nothing() {
  local status=0
  "$AOTKIT" tune -o best -- dotnet "$BEHAVIOUR/Behaviour.dll" wait 2>err &
  for _ in {1..600}; do
    ! pgrep -f "$PWD/.aotkit-tune" >/dev/null || break
    sleep 0.1
  done
  kill -INT $!
  wait $! || status=$?
  expect_equal $status 1
  expect_in err interrupted
  [[ ! -e best ]] || fail "an output was made"
  expect_nothing_left
}

test_folders_are_safe() {
  cp -r "$SHAPES" app
  mkdir taken
  touch taken/work
  run 1 tune -o taken -- dotnet app/Shapes.dll
  expect_in err "not empty"
  for output in app app/inside .; do
    run 2 tune -o $output --force -- dotnet app/Shapes.dll
  done
  [[ -e taken/work && -e app/Shapes.dll ]] || fail "something was removed"
  run 1 tune -o best -- /bin/sh
  expect_in err "there is no .NET assembly"
  cp -r app 'a "quoted" app'
  run 1 tune -o best -- dotnet 'a "quoted" app/Shapes.dll'
  expect_in err "compilers cannot be given"
  run 2 tune -o best --max-growth lots -- dotnet app/Shapes.dll
}

run_tests
