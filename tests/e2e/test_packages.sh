# The dotnet tool, AotKit.Build and the C# library, installed from packages. tests/acceptance/msbuild.sh goes further.
# shellcheck shell=bash source=lib.sh
source "$(dirname "$0")/lib.sh"
# shellcheck source=msbuild.sh
source "$ROOT/tests/e2e/msbuild.sh"
# shellcheck source=../../scripts/native-aot.sh
source "$ROOT/scripts/native-aot.sh"

before=$(native_app hello 10)/hello.mstat
after=$(native_app hello 10 OneMoreLine)/hello.mstat
empty_app=$(published empty-app tests/apps/Empty)
prepare_packages e2e

test_the_tool_installs_and_makes_a_profile() {
  mkdir "für 日本"
  cd "für 日本"
  run 0 install_packaged_tool "my tools"
  run 0 "my tools/aotkit" record -o "é.nettrace" -- dotnet "$empty_app/Empty.dll"
  run 0 "my tools/aotkit" mibc create "é.nettrace" -o "é.mibc"
  run 0 "my tools/aotkit" mibc dump "é.mibc"
  expect_json out 'any(.Methods[]; .Method | contains("[Empty]"))'
  run 2 "my tools/aotkit" recrod
}

test_profiles_reach_crossgen_and_a_changed_one_recompiles() {
  enter_copy Packaged
  publish_partial
  expect_in out "0 Warning(s)"
  expect_equal "$(jitted)" "First Second"

  profile_of First profiles/a.mibc
  profile_of Second older.mibc
  touch -t 200101010000 older.mibc
  echo '{"total": {"max": "1 MB"}}' >budget.json
  publish_partial --no-restore -p:AotKitBudget=budget.json
  expect_equal "$(jitted)" "Second"
  publish_partial --no-restore -p:AotKitBudget=budget.json
  expect_idle AotKitScan AotKitMerge AotKitDiscardStaleCode AotKitCheckBudget

  mv older.mibc profiles/a.mibc
  echo '{"total": {"max": 10}, "forbidden_types": ["Program"]}' >budget.json
  publish 1 --no-restore -p:PublishReadyToRun=true -p:AotKitPartial=true -p:AotKitBudget=budget.json
  expect_equal "$(jitted)" "First"
  expect_equal "$(grep -o 'budget.json : error AOTKIT005: [^ ]*' out | sort -u | wc -l)" 2 "errors"

  run 0 dotnet clean -c Release
  expect_equal "$(find obj -path '*/aotkit/*')" "" "files left by clean"
}

test_partial_needs_a_profile_that_names_the_app() {
  enter_copy Packaged
  mkdir profiles
  aotkit mibc scan "$(framework_folder)/System.Console.dll" --all -o profiles/other.mibc >/dev/null
  publish_partial -p:AotKitStaticProfile=false
  expect_in out "warning AOTKIT004: No profile names a method of this app"
  expect_equal "$(jitted)" ""
  publish 1 --no-restore -p:PublishReadyToRun=true -p:AotKitPartial=true -p:AotKitStaticProfile=false \
    -p:PublishReadyToRunCrossgen2ExtraArgs=--partial
  expect_in out "error AOTKIT007"

  run 0 dotnet msbuild -getProperty:AotKitToolPath -p:NETCoreSdkPortableRuntimeIdentifier=linux-musl-x64
  expect_in out /tools/linux-musl-
}

# android STATUS VERB [OPTION...]: as MAUI builds, with a partial compilation.
android() {
  run "$1" sdk "$2" -p:Configuration=Release -tl:off -p:AfterMicrosoftNETSdkTargets="$PWD/Android.targets" \
    -p:PublishReadyToRun=true -p:PublishReadyToRunCrossgen2ExtraArgs=--partial -p:WholeAssemblyProfile="$PWD/whole.mibc" "${@:3}"
}

test_android_builds_get_the_profile_and_the_budget() {
  enter_copy Packaged
  echo '{"total": {"max": "1 MB"}}' >budget.json
  mkdir profiles
  touch profiles/unused.mibc
  android 0 build -p:Configuration=Debug -p:PublishReadyToRun=false -p:AotKitBudget=budget.json
  expect_in out "0 Warning(s)"
  rm profiles/unused.mibc
  aotkit mibc scan bin/Debug/*/Packaged.dll --all -o whole.mibc >/dev/null
  android 0 publish -p:AotKitBudget=budget.json
  expect_equal "$(jitted_in package)" "" "with Android's own profile"

  profile_of First profiles/a.mibc
  android 0 build --no-restore
  expect_equal "$(jitted_in package)" "Second" "with the project's profile"
  echo '{"total": {"max": 10}}' >budget.json
  android 1 build --no-restore -p:AotKitBudget=budget.json
  expect_in out "error AOTKIT005: total"
}

library() { published/LibraryUser "$@"; }

test_the_library_agrees_with_the_program() {
  enter_copy LibraryUser
  publish 0
  cp "$before" "für 日本.mstat"
  for by in Assembly Namespace Type Method Generic Kind; do
    aotkit size "$before" --by "${by,}" --format json | jq -r '.rows[] | "\(.name)\t\(.bytes)"' >expected
    library totals "für 日本.mstat" $by | cmp - expected
  done
  expect_equal "$(library items "$before")" "$(aotkit size "$before" --by method --kind method --format json |
    jq -r --argjson total "$(aotkit size "$before" --format json | jq .summary.total_bytes)" \
      '.rows[0] | "\($total)\t\($total)\t0\t\(.assembly)\t\(.name)"')"
  aotkit diff "$before" "$after" --by type --format json |
    jq -r '.summary.delta_bytes, (.rows[] | "\(.name)\t\(.after_bytes - .before_bytes)")' >expected
  library size-diff "$before" "$after" | cmp - expected
  aotkit shrink "${before%.mstat}" --runtime win-x64 --format json |
    jq -r '"\(.summary.total_bytes)\t\(.summary.saved_bytes)", (.rows[] | "\(.name)\t\(.bytes)\t\(.line // "")\t\(.in_total)")' >expected
  library shrink "${before%.mstat}" win-x64 | cmp - expected
  run 1 library shrink published win-x64 missing.nettrace
  expect_in err "missing.nettrace"
  expect_equal "$(library share "$before" | xargs)" "True disposed"

  aotkit mibc scan published/AotKit.dll --all -o all.mibc >/dev/null
  aotkit mibc scan published/AotKit.dll --include 'Profile\.Open' -o few.mibc >/dev/null
  aotkit mibc dump all.mibc | jq -r '(.Methods | length), .Methods[].Method' | sort >expected
  library methods all.mibc | sort | cmp - expected
  local added=$(($(library methods all.mibc | wc -l) - $(library methods few.mibc | wc -l)))
  expect_equal "$(library profile-diff few.mibc all.mibc | xargs)" "$added 0 $added"

  run 1 library items missing.mstat
  expect_in err "System: missing.mstat"
  head -c 5000 "$before" >cut.mstat
  run 1 library items cut.mstat
  expect_in err "cut.mstat: this is a PE file that is damaged"
  run 1 library profile-diff "$before" "$after"
  expect_in err "not a .mibc profile"
}

run_tests
