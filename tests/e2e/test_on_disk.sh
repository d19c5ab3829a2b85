# `size --on-disk`, and the other commands on a deployment.
# shellcheck shell=bash disable=SC2016 source=on_disk.sh
source "$(dirname "$0")/on_disk.sh"

HELLO=$(native_app hello 10)
SHAPES=$(published shapes tests/apps/Shapes)
PRECOMPILED=$(ready_to_run_app "")

# An app with a library that it does not use, and files of every other kind.
make_app() {
  cp -r "$SHAPES" app
  cp "$(framework_folder)"/{System.Linq.dll,libSystem.Native.so} "$PRECOMPILED/hello.dll" app
  echo '<doc><assembly><name>Shapes</name></assembly></doc>' >app/Shapes.xml
}

test_a_folder_adds_up_and_agrees_with_the_metadata_reader() {
  make_app
  expect_exact app
  expect_metadata_reader_agrees app app
  json size app --on-disk
  expect_json out '.rows[] | select(.name == "System.Linq") | .bytes == $bytes' --argjson bytes "$(bytes_of app/System.Linq.dll)"
  expect_json out '[.rows[].name | select(test("^Shapes( |$)"))] | sort == ["Shapes", "Shapes (native)"]'
  json size app --on-disk --by kind
  expect_json out '["il", "metadata", "precompiled", "native", "symbols", "documentation", "resource", "content"] - [.rows[].name] == []'
  json size app --on-disk --by package --tree -n 2
  expect_json out '(.rows | map(.self_bytes) | add) == .summary.total_bytes and any(.rows[]; .kind == "package" and .name == "Shapes")'
}

test_precompiled_methods_have_the_bytes_of_the_other_view_which_gives_the_disk_first() {
  json size "$PRECOMPILED" --by method --kind method
  expect_json out '.summary | (keys_unsorted[0] == "disk_bytes") and .disk_bytes == $bytes' --argjson bytes "$(bytes_of "$PRECOMPILED")"
  mv out code.json
  json size "$PRECOMPILED" --on-disk --by method --kind precompiled
  expect_json out '[.rows[] | select(.kind == "method") | .bytes] | add == $code[0].summary.total_bytes' --slurpfile code code.json
  json size "$HELLO"
  expect_json out '.summary.disk_bytes == $bytes' --argjson bytes "$(bytes_of "$HELLO/hello")"
}

test_precompiled_methods_without_names_have_a_row_of_their_own() {
  # A composite image has no metadata of its own.
  mkdir composite
  run 0 crossgen2 "$(basename "$(framework_folder)")" "$SHAPES/Shapes.dll" -r "$(framework_folder)/*.dll" --composite -o composite/app.r2r.dll
  mv composite/app.r2r.dll .
  for by in assembly method; do
    json size app.r2r.dll --by $by
    expect_json out '.warnings[0].code == "unnamed_precompiled_methods" and (.rows | map(.bytes) | add) == .summary.total_bytes
      and [.rows[].name | select(test("^\\("))] == ["(unnamed methods)"]'
  done
}

test_archives_and_single_files_are_opened() {
  make_app
  (cd app && zip -qr ../app.zip . && zip -q ../one.nupkg Shapes.dll && touch a.nuspec && zip -q ../one.nupkg a.nuspec)
  zip -q nested.zip app.zip
  for archive in app.zip one.nupkg nested.zip; do expect_exact $archive assembly method; done
  expect_metadata_reader_agrees nested.zip app
  local bundle
  bundle=$(published single-file-plain tests/apps/ScanRules -r "$(rid)" -p:PublishSingleFile=true --no-self-contained)/ScanRules
  expect_exact "$bundle" file
  expect_json out '["ScanRules.dll", "ScanRules.runtimeconfig.json"] - [.rows[].name] == []'
}

test_a_zip_has_the_paths_of_its_folder_however_it_was_made() {
  mkdir -p app/inner
  cp "$SHAPES/Shapes.dll" app
  echo text >app/inner/file
  zip -qr folder.zip app
  cp folder.zip windows.zip
  zipnote windows.zip | sed '/^@ app/{p; s/^@ /@=/; s|/|\\|g}' | zipnote -w windows.zip
  for archive in folder.zip windows.zip; do
    expect_exact $archive file
    expect_json out '[.rows[].name] - [$archive] == ["Shapes.dll", "inner/file"]' --arg archive $archive
  done
  json size - <folder.zip
  expect_json out '.summary.total_bytes == $bytes' --argjson bytes "$(bytes_of folder.zip)"
}

test_a_folder_may_have_more_files_than_a_process_can_map() {
  mkdir app
  cp "$SHAPES/Shapes.dll" app/z.dll
  truncate -s 4100 script
  python3 -c 'import os; [os.symlink("../script", f"app/{i}.js") for i in range(66000)]'
  json size app --on-disk --by kind
  expect_json out '.summary.total_bytes == 66000 * 4100 + $bytes and any(.rows[]; .name == "il")' --argjson bytes "$(bytes_of app/z.dll)"
}

test_android_stores_are_opened() {
  mkdir assemblies wrapped
  cp "$SHAPES/Shapes.dll" "$PRECOMPILED/hello.dll" assemblies
  for version in 1 2 3; do
    android_package "$version.apk" $version assemblies/*
    expect_exact $version.apk file
    expect_json out 'any(.rows[]; .name | test("blob(.so)?/Shapes.dll$"))'
  done
  android_bundle 3.apk app.aab
  expect_exact app.aab file
  expect_json out 'any(.rows[]; .name == "base/lib/arm64-v8a/libassemblies.arm64-v8a.blob.so/Shapes.dll")'
  unzip -q 3.apk -d unpacked
  compressed_assembly assemblies/Shapes.dll >compressed
  wrap_in_library compressed wrapped/lib_Shapes.dll.so
  wrap_in_library assemblies/hello.dll wrapped/lib_hello.dll.so
  expect_exact wrapped assembly
  zip -qr all.zip 1.apk unpacked wrapped
  for copy in 1 2 3; do cp -r assemblies "unpacked/expected$copy"; done
  expect_metadata_reader_agrees all.zip unpacked
}

test_a_native_program_is_explained_without_its_report() {
  cp "$HELLO/hello" .
  expect_exact hello assembly method
  expect_readelf_agrees hello
  mv out alone.json
  # The compiler's map has the length of the code, and the program adds the alignment after it.
  local code
  code=$(sed -n 's/.*<MethodCode Name="hello_Hello_Shop__Checkout" Length="\([0-9]*\)".*/\1/p' "$HELLO/hello.map.xml")
  expect_json alone.json '.rows[] | select(.name == "Hello.Shop.Checkout(int)") | .assembly == "hello" and .bytes - $code >= 0 and .bytes - $code < 32' \
    --argjson code "$code"
  cp "$HELLO/hello.dbg" .
  json size hello --by method
  expect_json out '[., $alone[0]] | map([.rows[] | select(.kind == "method")] | length) | .[0] > .[1]' --slurpfile alone alone.json
  expect_readelf_agrees "$(framework_folder)/libSystem.Native.so"
}

test_a_report_with_the_program_is_used_if_it_is_its_own() {
  mkdir -p app/aotkit
  cp "$HELLO/hello" app
  cp "$HELLO/hello.mstat" app/aotkit
  expect_exact app kind
  expect_json out 'any(.rows[]; .name == "blob")'
  json size app
  expect_json out '.summary.file == "app/aotkit/hello.mstat"'
  cp "$(native_app overloads 10)/overloads.mstat" app/aotkit/hello.mstat
  json size app/hello
  expect_json out '.warnings[0].code == "unusable_report" and .summary.total_bytes == $bytes' --argjson bytes "$(bytes_of app/hello)"
}

test_a_project_stands_for_its_latest_publish() {
  mkdir -p project/obj/Release
  cp -r "$SHAPES" published
  touch project/App.csproj
  find "$PWD/published" -type f >project/obj/Release/PublishOutputs.1.txt
  json size project
  expect_json out '.summary | .file == $folder and .total_bytes == $bytes' --arg folder "$PWD/published" --argjson bytes "$(bytes_of published)"
}

test_diff_check_and_the_page_take_deployments() {
  make_app
  json diff "$SHAPES" app
  expect_json out '.summary.delta_bytes == $delta and .rows[0].name == "System.Linq" and all(.rows[]; .change == "added")' \
    --argjson delta $(($(bytes_of app) - $(bytes_of "$SHAPES")))
  json diff app "$SHAPES" --by method -n 1
  expect_json out '.rows[0] | .change == "removed" and .assembly == "System.Linq"'
  echo "{\"total\": {\"max\": $(bytes_of "$SHAPES")}}" >budget.json
  run 0 aotkit check "$SHAPES" --budget budget.json
  run 3 aotkit check app --on-disk --budget budget.json
  for ban in 'assemblies": ["Shapes"]' 'namespaces": ["Shapes"]' 'types": ["Shapes.Point"]'; do
    echo "{\"forbidden_$ban}" >budget.json
    run 3 aotkit check "$SHAPES" --budget budget.json
  done
  cp "$HELLO/hello" .
  run 1 aotkit check hello --budget budget.json
  expect_in err "without a size report"
  run 0 aotkit report app --on-disk --baseline "$SHAPES" -o page.html
}

test_why_follows_calls_and_then_references() {
  make_app
  json why "$PRECOMPILED/hello.dll" Hello.Program.Main
  expect_json out '[.rows[].name] == ["Hello.Program.Main(string[])", "Entry point", "Hello.Program.Main(string[])"]'
  json why app Shapes.Point
  expect_json out '.rows | .[1].name == "Entry point" and (.[2].name | test("Main")) and (.[-1].name | test("Shapes.Point"))'
  cp "$(framework_folder)/System.Buffers.dll" app
  json why app System.Buffers -n 1
  expect_json out '.rows[1].name | startswith("Shipped, but nothing")'
}

test_what_is_damaged_still_counts() {
  make_app
  head -c 3000 app/Shapes.dll >app/cut.dll
  printf 'XABA\3\0\0\0\377\377\377\377' >app/store.blob
  printf 'XALZ\0\0\0\0\377\377\377\377' >app/huge.dll
  json size app --on-disk
  expect_json out '.summary.total_bytes == $bytes and .warnings[0].count == 3' --argjson bytes "$(bytes_of app)"
  echo '{"forbidden_assemblies": ["Other"]}' >budget.json
  run 1 aotkit check app --on-disk --budget budget.json
  expect_in err "could not be looked into"
  cp -r "$SHAPES" cut
  truncate -s 100 cut/Shapes.{deps,runtimeconfig}.json
  json size cut --by package
  expect_json out '.warnings[0] | .code == "unreadable_host_files" and .count == 2 and (.message | contains("Shapes.deps.json: line"))'
  cp app/Shapes.dll 0.zip
  for depth in 1 2 3 4 5 6 7 8; do zip -q0 $depth.zip $((depth - 1)).zip; done
  json size 8.zip
  expect_json out '.warnings[0].message | test("nest deeper than the limit")'
}

run_tests
