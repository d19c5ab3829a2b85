# `tune` with the real runtime and crossgen2. Which build is fastest is no part of these tests.
# shellcheck shell=bash source=lib.sh
source "$(dirname "$0")/lib.sh"
# shellcheck source=profiles.sh
source "$(dirname "$0")/profiles.sh"
BEHAVIOUR=$(published behaviour tests/apps/Behaviour)
SHAPES=$(published shapes tests/apps/Shapes)
DOTNET_ROOT=$(dirname "$(readlink -f "$(command -v dotnet)")")
export DOTNET_ROOT

tune() { aotkit tune --runs 6 --format json "$@"; }
checksum_of() { (cd "$1" && find . -type f -exec cksum {} + | sort); }
bytes_in() { find "$1" -type f -exec cat {} + | wc -c; }

expect_nothing_left() {
  expect_equal "$(find . -name '.aotkit-*')" "" "scratch folders"
  ! pgrep -f "$PWD/" >/dev/null || fail "a process is left: $(pgrep -af "$PWD/")"
}

test_the_output_is_a_runnable_copy_within_the_budget() {
  cp -r "$SHAPES" "my app"
  local before
  before=$(checksum_of "my app")
  run 0 tune -o best --max-growth 40% --scenario "one 'two words'" -- dotnet "my app/Shapes.dll"
  expect_equal "$(grep -v warning err | cut -d , -f 1)" "aotkit: the command will be run many times" "what a log gets"
  expect_json out '.rows[:2] | map(.name) == ["plain IL", "full ReadyToRun"] and .[1].build_ns > 0'
  expect_json out 'all(.rows[]; .low_ns <= .median_ns and .median_ns <= .high_ns) and (.rows | map(select(.chosen)) | length == 1)'
  expect_json out '.rows | map({(.name): .jitted_methods}) | add | .["cross-module"] < .["full ReadyToRun"] and .["full ReadyToRun"] < .["plain IL"]'
  expect_json out '[.rows[] | select(.name | test("best"))] | length >= 2'
  expect_equal "$(checksum_of "my app")" "$before" "the input"
  expect_equal "$(dotnet best/Shapes.dll)" "$(dotnet "my app/Shapes.dll")"
  (($(bytes_in best) * 100 <= $(bytes_in "my app") * 140)) || fail "the output is over the budget"
  expect_nothing_left
}

test_a_build_that_prints_something_else_is_rejected() {
  run 0 tune -o best -- "$BEHAVIOUR/Behaviour" tell
  expect_json out '.summary.against_original == "it is that build" and .rows[0].verdict == "chosen"'
  expect_json out '.summary.chosen == "plain IL" and all(.rows[1:][]; .verdict == "rejected: line 3 of its output differs")'
  [[ ! -e best/left-behind.log && ! -e $BEHAVIOUR/left-behind.log ]] || fail "a run's file was kept"
  expect_in best/aotkit/tune.html "</html>"
}

test_a_build_that_exits_otherwise_is_rejected() {
  mkdir best && touch best/old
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
  run 1 tune -o best --timeout 1s -- dotnet "$BEHAVIOUR/Behaviour.dll" wait
  expect_in err "say where start-up ends"
  expect_nothing_left
}

test_an_app_that_breaks_when_copied_is_refused() {
  cp -r "$BEHAVIOUR" app && touch neighbour
  run 1 tune -o best -- dotnet app/Behaviour.dll neighbour
  expect_in err "a copy of this folder exits with status 3, and the app itself with 0"
  [[ ! -e best ]] || fail "an output was made"
}

test_an_app_that_came_precompiled_stays_so() {
  cp -r "$SHAPES" app
  precompile "$SHAPES/Shapes.dll" -o app/Shapes.dll
  run 0 tune -o best -- dotnet app/Shapes.dll
  expect_json out '.rows | map({(.name): .verdict}) | add | has("as published") and .profile == "rejected: it has nothing to compile"'
  [[ ! -e best/aotkit/tune.props ]] || expect_not_in best/aotkit/tune.props --partial
}

test_an_app_that_is_published_again_meanwhile_is_refused() {
  cp -r "$BEHAVIOUR" app
  printf '#!/bin/sh\necho >>"%s"\nexec "%s" "$@"\n' "$PWD/app/Behaviour.dll" \
    "$(runtime_pack "Microsoft.NETCore.App.Crossgen2.$(rid)")/tools/crossgen2" >compiler
  chmod +x compiler
  run 1 tune -o best --crossgen2 ./compiler -- dotnet app/Behaviour.dll fail
  expect_in err "app/Behaviour.dll: it changed while the app was being tuned"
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
  mkdir taken && touch taken/work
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
  expect_in err "crossgen2 cannot be given"
  run 2 tune -o best --max-growth lots -- dotnet app/Shapes.dll
}

run_tests
