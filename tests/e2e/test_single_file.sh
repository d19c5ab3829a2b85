# Profiles of single-file apps, whose assemblies are inside the executable.
# shellcheck shell=bash source=lib.sh
source "$(dirname "$0")/lib.sh"
# shellcheck source=profiles.sh
source "$(dirname "$0")/profiles.sh"

single_file() { published "single-file-$1" tests/apps/ScanRules -r "$(rid)" -p:PublishSingleFile=true "${@:2}"; }
plain() { single_file plain --no-self-contained; }
compressed() { single_file compressed --self-contained -p:EnableCompressionInSingleFile=true; }

# record_app FOLDER: records the executable under another name, and leaves its profile in app.mibc.
record_app() {
  mkdir 'my app'
  cp "$1/ScanRules" 'my app/renamed'
  aotkit record -o app.nettrace -- 'my app/renamed' >out 2>err
  run 0 aotkit mibc create app.nettrace -o app.mibc
  expect_not_in err 'could not be found'
  names app.mibc >expected
  expect_in expected '[ScanRules]ScanRules.Calls.Echo<Point>(Point)'
  expect_in expected '[System.Console]System.Console.WriteLine(int32)'
}

test_the_apps_assemblies_are_found_with_no_flags() {
  record_app "$(plain)"
  aotkit record -o loose.nettrace -- dotnet "$(scan_rules)/ScanRules.dll" >out 2>err
  aotkit mibc create loose.nettrace -o loose.mibc 2>err
  expect_equal "$(grep '^\[ScanRules' expected)" "$(names loose.mibc | grep '^\[ScanRules')"
}

test_so_is_a_compressed_framework() {
  record_app "$(compressed)"
  run 0 aotkit mibc verify app.mibc -r 'my app' --format json
  expect_json out '.summary | .methods > 100 and .stale_methods == 0 and .unchecked_methods == 0'
}

test_a_moved_app_is_found_beside_the_trace_or_through_a_reference() {
  record_app "$(plain)"
  mv 'my app' moved
  for reference in moved moved/renamed 'mov*/ren*'; do
    run 0 aotkit mibc create app.nettrace -o again.mibc -r "$reference"
    expect_equal "$(names again.mibc)" "$(cat expected)" "$reference"
  done
  mv moved/renamed .
  run 0 aotkit mibc create app.nettrace -o again.mibc
  expect_equal "$(names again.mibc)" "$(cat expected)"
}

test_another_build_is_refused() {
  record_app "$(plain)"
  cp "$(compressed)/ScanRules" 'my app/other'
  run 0 aotkit mibc create app.nettrace -o app.mibc
  rm 'my app/renamed'
  run 1 aotkit mibc create app.nettrace -o app.mibc
  expect_in err 'my app/other/ScanRules.dll: this is not the build of ScanRules'
}

test_the_profile_never_replaces_the_app() {
  record_app "$(plain)"
  run 2 aotkit mibc create app.nettrace -o 'my app/renamed'
  cmp 'my app/renamed' "$(plain)/ScanRules"
}

test_damaged_bundles_never_crash() {
  local size status
  record_app "$(plain)"
  size=$(wc -c <'my app/renamed')
  head -c $((size - 9)) 'my app/renamed' >damaged
  run 1 aotkit mibc verify app.mibc -r damaged
  expect_in err 'damaged: the single-file app is damaged or cut short'
  RANDOM=3
  for _ in {1..40}; do
    cp 'my app/renamed' damaged
    printf '%b' "\\x$(printf %02x $((RANDOM % 256)))" |
      dd of=damaged bs=1 seek=$((size - 1 - RANDOM % 220)) conv=notrunc status=none
    status=0
    aotkit mibc verify app.mibc -r damaged >out 2>err || status=$?
    ((status <= 3)) || fail "status $status: $(cat err)"
    expect_not_in err Sanitizer
  done
}

test_scan_reads_the_assemblies_inside() {
  run 0 aotkit mibc scan "$(plain)/ScanRules" --all -o inside.mibc
  aotkit mibc scan "$(scan_rules)/ScanRules.dll" --all -o loose.mibc >out
  expect_equal "$(names inside.mibc)" "$(names loose.mibc)"
  run 1 aotkit mibc scan /bin/sh -o shell.mibc
  expect_in err "has no IL; name the app's .dll files"
}

run_tests
