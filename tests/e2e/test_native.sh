# `native` with the real Native AOT compiler, on an app that uses each kind of reflection.
# shellcheck shell=bash source=lib.sh
source "$(dirname "$0")/lib.sh"
# shellcheck source=page.sh
source "$ROOT/tests/e2e/page.sh"

APP=$(published reflective tests/apps/Reflective)/Reflective.dll
mapfile -t KINDS < <(sed -nE 's/.*public static object (\w+)\(.*/\1/p' "$ROOT/tests/apps/Reflective/Kinds.cs")
KINDS+=(GenericType)

convert_app() {
  local recorded
  mapfile -t recorded < <(printf '%s\n' "${KINDS[@]}" | grep -v '^Unseen')
  mkdir "$OUT/empty"
  cd "$OUT/empty"
  aotkit native -o "$OUT/out" --runs 6 --format json -- dotnet "$APP" "${recorded[@]}" >"$OUT/report.json" 2>"$OUT/messages"
}

# Prints the folder with the converted app, its report and its messages. It is made again for each new aotkit.
converted() { cached native-reflective "$AOTKIT" convert_app; }

test_each_kind_of_reflection_works_where_plain_native_aot_gets_it_wrong() {
  local kind plain
  plain=$(published reflective-plain tests/apps/Reflective -p:PublishAot=true -r "$(rid)")
  cp -r "$(converted)/out" "moved here"
  for kind in "${KINDS[@]}"; do
    dotnet "$APP" "$kind" >expected
    run 0 "moved here/Reflective" "$kind"
    cmp -s out expected || fail "$kind printed $(cat out) instead of $(cat expected)"
    # The kinds that the compiler's own analysis follows would prove nothing.
    if [[ $kind != Surroundings ]] && cmp -s expected <("$plain/Reflective" "$kind" 2>/dev/null); then
      fail "$kind works without aotkit too"
    fi
  done
}

test_the_report_sets_the_program_beside_ready_to_run_and_names_what_cannot_work() {
  local folder
  folder=$(converted)
  expect_json "$folder/report.json" '[.rows[].name] == ["plain IL", "full ReadyToRun", "Native AOT"] and
    all(.rows[]; .median_ns > 0 and .peak_memory_bytes > 1e6 and .bytes > 0) and .summary.compilations == 1 and
    .summary.covered_methods > 10 and .summary.covered_methods < .summary.methods'
  expect_in "$folder/messages" "1 use of Reflection.Emit, 0 in methods that ran, such as Modes.Emits() in Reflective/1.0.0"
  expect_json "$folder/out/aotkit/obstacles.json" 'any(.rows[]; .kind == "location" and .name == "Modes.UnseenLocation()")'
  run 0 aotkit size "$folder/out" --by assembly --format json
  expect_json out 'any(.rows[]; .name == "AotKit.Roots") and any(.rows[]; .name == "System.Text.Json")'
}

test_the_output_has_a_page_with_the_reports_figures() {
  local folder
  folder=$(converted)
  cp "$folder"/out/aotkit/{*.json,native.html} .
  browser_script native
}

test_roots_merge_and_are_read_by_another_reader() {
  local roots
  roots=$(converted)/out/aotkit/AotKit.Roots.dll
  run 0 aotkit roots "$roots" -o again --format json
  cmp "$roots" again/AotKit.Roots.dll
  expect_json out 'any(.rows[]; .reason == "ExpectedByALibrary" and (.name | endswith("EnumConverter<InvoiceKind>"))) and
    any(.rows[]; .reason == "UsedInARecording" and (.name | startswith("Modes.Describe<IShape, System.Decimal>")))'

  aotkit record --profile native -o other.nettrace -- dotnet "$APP" OnlyWhenNative UnseenJson >/dev/null 2>&1
  run 2 aotkit roots other.nettrace -o other
  expect_in err "name its published .dll with --app"
  run 0 aotkit roots other.nettrace --app "$APP" -o other
  run 0 aotkit roots other "$roots" -o first
  run 0 aotkit roots "$roots" other/AotKit.Roots.dll -o second --format json
  cmp first/AotKit.Roots.dll second/AotKit.Roots.dll
  expect_json out 'any(.rows[]; .reason == "UsedInARecording" and (.name | endswith("EnumConverter<InvoiceKind>")))'
  run 1 aotkit roots "$APP"
  expect_in err "Reflective.dll: this assembly is no roots file"
}

test_an_app_that_cannot_work_is_refused_before_the_compile_with_the_cause() {
  run 1 aotkit native -o never -- dotnet "$APP" Emits
  expect_in err "Modes.Emits() in Reflective/1.0.0 generates code with Reflection.Emit, and has no fallback"
  cp "$(published empty tests/apps/Empty)/Empty.dll" plug-in.dll
  run 1 aotkit native -o never --scenario LoadsPlugIn -- dotnet "$APP" GenericType
  expect_in err "Modes.LoadsPlugIn() in Reflective/1.0.0 loads the assembly 'Empty' at run time"
  expect_equal "$(ls -A)" $'err\nout\nplug-in.dll'

  run 3 aotkit native --dry-run --format json -- dotnet "$APP" LoadsPlugIn
  expect_json out '.rows[0] == {state: "blocks", kind: "loading", what: "Empty", package: "Reflective/1.0.0", name: "Modes.LoadsPlugIn()"}'
  run 0 aotkit native --dry-run --format json -- dotnet "$APP" EmitsIfItCan
  expect_json out '.rows[0].state == "ran" and .rows[0].what == "new DynamicMethod" and all(.rows[1:][]; .state == "reachable")'
}

test_constants_are_given_back_only_if_they_can_be_read_again() {
  cc -o constants -x c "$ROOT/src/native/project/tables.c.in" "$ROOT/tests/apps/constants.c.in"
  expect_equal "$(./constants)" "given back, intact"
  expect_equal "$(./constants packed)" "kept, intact"
}

test_a_missing_linker_is_named_with_the_command_that_installs_it() {
  mkdir bin
  ln -s "$(command -v dotnet)" bin
  run 1 env PATH="$PWD/bin" "$AOTKIT" native -o never -- dotnet "$APP" GenericType
  expect_in err "sudo apt-get install clang"
}

run_tests
