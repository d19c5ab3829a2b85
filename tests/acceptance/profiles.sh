#!/usr/bin/env bash
# Profiles against real apps and compilers. It takes minutes, so it is run by hand.
# shellcheck source=../e2e/lib.sh
source "$(dirname "$0")/../e2e/lib.sh"
# shellcheck source=../e2e/profiles.sh
source "$(dirname "$0")/../e2e/profiles.sh"

XAML_APP=$(published xaml-app tests/apps/XamlApp)

# A profile's methods, as the JIT's listing spells them, less their parameters and generic arguments.
bare_names() { perl -pe '1 while s/(?<=`\d)<[^<>]*>|(?<=\w)<[^<>]*>(?=[(,>])//; s/^\[[^]]*\]//; s/\(.*//; s/\.(\.?[^.]+)$/:$1/' | sort -u; }

# jitted FOLDER: what the runtime compiles while the app opens its window.
jitted() {
  DOTNET_TieredCompilation=0 jit_listing "$PWD/listing" dotnet "$1/XamlApp.dll" >out
  expect_in out 'guest'
  perl -ne 's/.*JIT compiled //; s/\(.*//; 1 while s/\[[^][]*\]//; print' listing | sort -u
}

test_an_avalonia_app_jits_no_selected_method() {
  aotkit mibc scan "$XAML_APP" -o xaml.mibc >out
  # Instantiations are told apart by arguments, which the two tools spell differently. The next test covers them.
  names xaml.mibc | grep -E '^\[(XamlApp|Avalonia.Themes.Simple|Avalonia.Dialogs)\]' | bare_names >selected
  cp -r "$XAML_APP" app
  for name in XamlApp Avalonia.Themes.Simple Avalonia.Dialogs; do
    precompile "$XAML_APP/$name.dll" -r "$XAML_APP/*.dll" -o app/$name.dll --partial --mibc xaml.mibc
  done
  local before after
  before=$(jitted "$XAML_APP" | comm -12 - selected | wc -l)
  after=$(jitted app | comm -12 - selected)
  echo "of $(wc -l <selected) selected methods, $before were JITted before, and after: ${after:-none}"
  ((before > 20)) || fail "the names do not match"
  expect_equal "$after" ""
}

test_nor_any_of_their_instantiations() {
  aotkit mibc scan "$XAML_APP" -r "$(framework_folder)" -o xaml.mibc >out
  cp -r "$XAML_APP" app
  precompile "$XAML_APP"/*.dll -o app/all.r2r.dll --composite --partial --mibc xaml.mibc
  for folder in "$XAML_APP" app; do
    DOTNET_TieredCompilation=0 aotkit record -o run.nettrace -- dotnet "$folder/XamlApp.dll" >out 2>err
    aotkit dotnet-pgo create-jittrace -t run.nettrace -o run.jittrace >out 2>err
    cut -d '~' -f 1 run.jittrace | sort -u | comm -12 - <(names xaml.mibc | sort -u) >both
    echo "$folder: $(wc -l <both) of $(names xaml.mibc | wc -l) JITted"
  done
  cat both
  expect_equal "$(cat both)" ""
}

test_crossgen2_compiles_nothing_that_scan_calls_declined() {
  local library=$XAML_APP/Avalonia.Base.dll
  aotkit mibc scan "$library" --include '\.\.ctor' -o fewer.mibc --format json >out
  expect_json out '.summary.declined_methods > 0'
  aotkit mibc scan "$library" --include '\.\.ctor' --keep-declined -o more.mibc >out
  for profile in more fewer; do
    precompile "$library" -r "$XAML_APP/*.dll" -o $profile.dll --partial --mibc $profile.mibc --map --verbose
  done
  expect_equal "$(compiled fewer.map | sort)" "$(compiled more.map | sort)"
  expect_not_in crossgen2.log embedMethodHandle
}

# None of these assemblies was among those that the estimate's two constants were fitted to.
test_the_size_estimate_is_near_crossgen2() {
  local ilspy assembly estimate growth
  ilspy=$(dirname "$(dotnet_tool ilspycmd 9.1.0.7988 ilspycmd.dll)")
  aotkit mibc scan "$(known_profile)" -o empty.mibc >out 2>err
  for assembly in "$XAML_APP"/Avalonia.{Controls,Dialogs,Markup,Markup.Xaml,OpenGL}.dll \
    "$ilspy"/{ICSharpCode.Decompiler,ICSharpCode.ILSpyX,NuGet.Protocol,NuGet.Common,Mono.Cecil.Pdb}.dll; do
    estimate=$(aotkit mibc scan "$assembly" --all -o all.mibc --format json 2>err | jq .summary.estimated_native_bytes)
    for profile in all empty; do
      precompile "$assembly" -r "$(dirname "$assembly")/*.dll" -o $profile.dll --partial --mibc $profile.mibc
    done
    growth=$(($(wc -c <all.dll) - $(wc -c <empty.dll)))
    echo "$(basename "$assembly") $estimate $growth $((100 * (estimate - growth) / growth))%"
  done | tee errors
  awk '{ sum += ($4 + 0 < 0 ? -$4 : $4) } END { print "mean error " sum / NR "%"; exit sum / NR > 25 }' errors
}

test_ilc_takes_a_profile() {
  aotkit mibc create "$(known_trace pgo count)" -o app.mibc 2>err
  echo "<Project><ItemGroup><MibcFile Include='$PWD/app.mibc' /></ItemGroup></Project>" >profile.targets
  publish_into "$PWD/native" "$ROOT/tests/apps/KnownProfile" -r "$(rid)" -p:PublishAot=true \
    -p:CustomAfterMicrosoftCommonTargets="$PWD/profile.targets" >out
  grep -rqF -- "--mibc:$PWD/app.mibc" native.obj --include='*.rsp' || fail "ILC was not given the profile"
  expect_equal "$(native/KnownProfile count)" "done"
}

test_monos_compiler_takes_the_mono_form() {
  local compiler runtime
  compiler=$(runtime_pack "Microsoft.NETCore.App.Runtime.AOT.$(rid).Cross.browser-wasm")/tools/mono-aot-cross
  runtime=$(runtime_pack Microsoft.NETCore.App.Runtime.Mono.browser-wasm)/runtimes/browser-wasm
  cp "$(scan_rules)/ScanRules.dll" "$(known_profile)/KnownProfile.dll" .
  # LLVM's optimizer comes with another workload, and runs only after the methods are chosen and compiled.
  ln -s "$(type -P true)" opt
  mono_aot() {
    MONO_PATH=.:$runtime/native:$runtime/lib/net10.0 run 0 "$compiler" \
      "--aot=static,asmonly,llvmonly,interp,llvm-path=.,llvm-outfile=out.bc,profile-only,mibc-profile=$1" "$2"
  }
  aotkit mibc scan ScanRules.dll --mono -o scanned.mibc >out
  mono_aot scanned.mibc ScanRules.dll
  expect_in out "Added $(names scanned.mibc | wc -l) methods from mibc profile"
  expect_in ScanRules.dll.bc InitializeComponentRuntime
  expect_not_in ScanRules.dll.bc Calls_Third
  aotkit mibc create "$(known_trace pgo count)" --mono -o traced.mibc 2>err
  mono_aot traced.mibc KnownProfile.dll
  expect_in KnownProfile.dll.bc Program_Branch
  expect_not_in KnownProfile.dll.bc Program_Heavy
}

test_the_runtime_packs_profile_survives_a_merge_and_a_prune() {
  local profile
  publish_into "$PWD/app" "$ROOT/tests/apps/KnownProfile" -r "$(rid)" --self-contained -p:PublishTrimmed=true >out
  profile=$(runtime_pack "Microsoft.NETCore.App.Runtime.$(rid)")/tools/StandardOptimizationData.mibc
  aotkit mibc merge "$profile" -o copy.mibc
  cmp <(aotkit mibc dump "$profile") <(aotkit mibc dump copy.mibc)
  run 3 aotkit mibc verify "$profile" -r app
  run 0 aotkit mibc prune "$profile" -r app -o pruned.mibc
  run 0 aotkit mibc verify pruned.mibc -r app
  for used in "$profile" pruned.mibc; do
    precompile app/System.Private.CoreLib.dll -o core.dll --partial --mibc "$used" --map
    compiled core.map | sort >"$(basename "$used" .mibc).txt"
  done
  wc -l StandardOptimizationData.txt pruned.txt
  expect_equal "$(comm -23 StandardOptimizationData.txt pruned.txt)" "" "methods that only the stale profile compiles"
  (($(wc -l <pruned.txt) > $(wc -l <StandardOptimizationData.txt))) || fail "pruning gained nothing"
}

run_tests
