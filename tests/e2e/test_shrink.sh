# `shrink`. tests/acceptance/shrink.sh compares its estimates with real builds.
# shellcheck shell=bash disable=SC2016 source=on_disk.sh
source "$(dirname "$0")/on_disk.sh"

HELLO=$(native_app hello 10)
SHAPES=$(published shapes tests/apps/Shapes)

# expect_saving NAME BYTES
expect_saving() { expect_json out '[.rows[] | select(.name == $name) | .bytes] == [$bytes]' --arg name "$1" --argjson bytes "$2"; }

# An app with two packages, of which it uses one.
make_app() {
  cp -r "$SHAPES" app
  cp "$(framework_folder)"/System.{Console,Formats.Tar}.dll app
  jq '.runtimeTarget.name as $target | reduce ("System.Console", "System.Formats.Tar") as $name (.;
    .targets[$target]["\($name)/1.2.3"].runtime["lib/\($name).dll"] = {} | .libraries["\($name)/1.2.3"].type = "package")' \
    "$SHAPES/Shapes.deps.json" >app/Shapes.deps.json
}

test_files_that_the_app_can_do_without() {
  make_app
  mkdir -p app/{de,runtimes/{win-x64,linux-x64,unix}/native}
  cp "$(find "$(dirname "$(csc_dll)")/de" -name '*.resources.dll' | head -n 1)" app/de
  head -c 5000 /dev/urandom | tee app/runtimes/win-x64/native/a app/{one,two,three} >/dev/null
  head -c 6000 /dev/urandom >app/runtimes/linux-x64/native/b
  head -c 7000 /dev/urandom >app/runtimes/unix/native/c
  printf '<doc><assembly>%2000s' '' >app/Shapes.xml
  mkdir app/aotkit
  head -c 3000 /dev/urandom >app/aotkit/tune.html
  json shrink app --runtime linux-x64
  expect_saving "Do not deploy the aotkit folder" 3000
  expect_saving RuntimeIdentifier=linux-x64 5000
  expect_saving SatelliteResourceLanguages=en "$(bytes_of app/de)"
  expect_saving DebugType=none "$(bytes_of app/Shapes.pdb)"
  expect_saving PublishDocumentationFiles=false 2015
  expect_saving "Remove 2 copies of one" 10000
  expect_json out '[.rows[] | select(.kind == "package") | .line]
    == ["<PackageReference Include=\"System.Formats.Tar\" Version=\"1.2.3\" ExcludeAssets=\"runtime\" />"]'
  expect_json out '.rows | map(.bytes) == (map(.bytes) | sort | reverse) and all(.[]; .cost != "")'
  expect_json out '.summary.saved_bytes == ([.rows[] | select(.in_total) | .bytes] | add)'
  json shrink app --runtime win-x64
  expect_saving RuntimeIdentifier=win-x64 13000
  run 2 aotkit shrink app --runtime windows
}

test_a_setting_is_credited_only_with_the_files_that_it_removes() {
  make_app
  mkdir -p app/{de,wwwroot/runtimes/python}
  cp "$(find "$(dirname "$(csc_dll)")/de" -name '*.resources.dll' | head -n 1)" app/de/Shapes.resources.dll
  jq '.targets[.runtimeTarget.name]["Shapes/1.0.0"].resources["de/Shapes.resources.dll"] = {}' app/Shapes.deps.json >deps
  mv deps app/Shapes.deps.json
  truncate -s 5000 app/wwwroot/runtimes/python/main.py
  truncate -s 6000 app/System.Console.pdb
  truncate -s 7000 app/libSkia.pdb
  cp "$(framework_folder)/libSystem.Native.so" app/libSkia.dll
  json shrink app
  expect_json out '[.rows[] | select(.in_total) | .name] == ["DebugType=none"]'
  expect_saving DebugType=none "$(bytes_of app/Shapes.pdb)"
  expect_saving "Leave out the symbols of packages" 13000
}

test_a_trace_shows_what_was_never_loaded() {
  make_app
  run 0 aotkit record -o app.nettrace -- dotnet "$SHAPES/Shapes.dll"
  json shrink app --trace app.nettrace
  expect_json out '[.rows[] | select(.kind == "never-loaded") | [.name, .line, .in_total]] == [["Never loaded: System.Formats.Tar.dll", null, false]]'
  run 1 aotkit shrink "$(ready_to_run_app "")" --trace app.nettrace
  expect_in err "none of the app's assemblies"
}

test_a_native_program_gets_settings_and_its_own_calls() {
  json shrink "$HELLO/hello"
  expect_json out '[.warnings[].code] == ["first_causes_only"] and (.rows[] | select(.name == "StackTraceSupport=false")
    | .line == "<StackTraceSupport>false</StackTraceSupport>" and .bytes > 50000)'
  expect_json out 'any(.rows[]; .kind == "call" and .basis == "at most" and (.name | test("Console.* in Hello")))'
  expect_json out 'all(.rows[]; .name | test("Invariant|EventSource|Server") | not)'
  expect_json out '.rows[] | select(.name | test("Fold")) | .bytes / $real - 1 | fabs < 0.15' \
    --argjson real $(($(bytes_of "$HELLO/hello") - $(bytes_of "$(native_app hello 10 Folded)/hello")))
  json shrink "$(native_app hello 10 Folded)/hello"
  expect_json out 'all(.rows[]; .name | test("Fold") | not)'
  cp "$HELLO/hello" .
  json shrink hello
  expect_json out '.warnings[0].code == "no_graph" and .rows[0].name == "StackTraceSupport=false"'
}

test_a_trimmed_app_gets_the_switches_that_it_has_not_set() {
  cp -r "$SHAPES" app
  cp "$(framework_folder)"/System.{Runtime,Private.CoreLib}.dll app
  json shrink app
  expect_json out 'all(.rows[]; .kind != "switch")'
  jq '.runtimeOptions += {includedFrameworks: [], configProperties: {"System.StartupHookProvider.IsSupported": false,
    "System.Globalization.Invariant": true}}' "$SHAPES/Shapes.runtimeconfig.json" >app/Shapes.runtimeconfig.json
  json shrink app
  expect_json out 'any(.rows[]; .name == "EventSourceSupport=false" and .bytes > 100000 and .bytes < 2000000)
    and any(.rows[]; .name == "UseSystemResourceKeys=true") and all(.rows[]; .name | test("Invariant|StackTrace") | not)'
  # The file counts as the host reads it, and a helper's own does not.
  mv out usual.json
  jq -c '(.. | booleans) |= tostring' app/Shapes.runtimeconfig.json >compact
  mv compact app/Shapes.runtimeconfig.json
  mkdir app/A
  cp "$SHAPES/Shapes.runtimeconfig.json" app/A
  json shrink app
  expect_json out '.rows == $usual[0].rows' --slurpfile usual usual.json
}

# The SDK is stood in for by a script that leaves out the symbols when it is told to.
test_measuring_publishes_elsewhere() {
  mkdir -p bin project/obj
  touch project/App.csproj
  find "$SHAPES" -type f >project/obj/PublishOutputs.1.txt
  printf '%s\n' '#!/bin/sh' "echo \"\$*\" >>'$PWD/calls'" 'case "$*" in *Broken*) echo "error MSB1: no"; exit 1 ;; esac' \
    "mkdir -p \"\$4\" && cp '$SHAPES'/* \"\$4\"" 'case "$*" in *DebugType=none*) rm "$4"/*.pdb ;; esac' >bin/dotnet
  chmod +x bin/dotnet
  PATH=$PWD/bin:$PATH json shrink project --measure --publish-argument=-p:Mine=1
  expect_json out '.rows[0].measured_bytes == $bytes and .summary.measured_bytes == $bytes' --argjson bytes "$(bytes_of "$SHAPES/Shapes.pdb")"
  expect_equal "$(grep -c -- '--artifacts-path .*-p:Mine=1' calls)" 2 "publishes"
  [[ ! -e $(awk '{ print $4; exit }' calls) ]] || fail "a temporary folder is left"
  expect_json out '.warnings == []'
  cp -r "$SHAPES" larger
  head -c 100000 /dev/zero >larger/more
  find "$PWD/larger" -type f >project/obj/PublishOutputs.1.txt
  PATH=$PWD/bin:$PATH json shrink project --measure
  expect_json out '.warnings[0].code == "other_publish"'
  PATH=$PWD/bin:$PATH run 1 aotkit shrink project --measure --publish-argument=-p:Broken=1
  expect_in err "error MSB1"
  run 1 aotkit shrink "$SHAPES" --measure
  expect_in err "name its project"
}

test_retained_size_ranks_the_users_own_calls() {
  json size "$HELLO" --retained --by call
  expect_json out '.rows | length > 0 and all(.[]; .name | test(" in Hello\\."))'
  run 0 aotkit size "$HELLO" --retained
  expect_in out "Your call"
  run 2 aotkit size "$HELLO" --by call
}

test_each_row_of_runtime_data_is_explained() {
  json size "$HELLO" --binary "$HELLO/hello" --kind blob --kind file --by type
  expect_json out '.rows | length > 40 and all(.[]; .meaning | test("does not know") | not)'
}

run_tests
