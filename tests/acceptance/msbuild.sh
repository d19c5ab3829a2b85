# AotKit.Build in the publishes that take too long for `make test`.
# shellcheck shell=bash source=../e2e/lib.sh
source "$(dirname "$0")/../e2e/lib.sh"
# shellcheck source=../e2e/msbuild.sh
source "$ROOT/tests/e2e/msbuild.sh"
# shellcheck source=../e2e/documented.sh
source "$ROOT/tests/e2e/documented.sh"

prepare_packages acceptance
command -v clang >/dev/null || export CppCompilerAndLinker=gcc

# add_to_project XML
add_to_project() { sed -i "s|</Project>|$1</Project>|" ./*.csproj; }

test_native_aot_delivers_its_report_takes_profiles_and_keeps_a_budget() {
  enter_copy Packaged
  add_to_project '<PropertyGroup><PublishAot>true</PublishAot><AotKitMstatFile>größe/app.mstat</AotKitMstatFile></PropertyGroup>'
  publish 0 -p:AotKitMstatGraphs=true
  expect_in out "0 Warning(s)"
  run 0 aotkit why größe/app.mstat Program.Second
  expect_in out Main
  publish 0 -p:AotKitMstatGraphs=true
  expect_idle AotKitDiscardStaleCode AotKitDeliverReport
  mv größe/app.mstat baseline.mstat
  publish 0 -p:AotKitMstatGraphs=true
  cmp größe/app.mstat baseline.mstat

  profile_of First profiles/a.mibc
  echo '{"total": {"max_growth": "1 kB"}, "forbidden_assemblies": ["System.Runtime.Numerics"]}' >budget.json
  local budget=(-p:AotKitBudget=budget.json -p:AotKitBaseline=baseline.mstat)
  publish 0 "${budget[@]}"
  expect_in "$(find obj -name Packaged.ilc.rsp)" final.mibc
  expect_equal "$(ls größe)" app.mstat "the files without graphs"
  profile_of Second profiles/a.mibc
  publish 0 "${budget[@]}"
  expect_in out "Generating native code"

  publish 1 "${budget[@]}" -p:Grown=true
  grep -m 2 'error AOTKIT005' out
  expect_in out "error AOTKIT005: total"
  expect_in out System.Runtime.Numerics
  echo '{"totl": 1}' >budget.json
  publish 1 "${budget[@]}" -p:Grown=true
  expect_in out "error AOTKIT006"
  expect_in out totl
}

test_the_scan_follows_xamlc_and_trimming() {
  enter_copy Packaged
  run 0 dotnet build -c Release -p:Weaving=true -p:UseSharedCompilation=false -o ../woven
  mkdir profiles
  aotkit mibc scan ../woven/Packaged.dll --include 'NeverCalled|First' -o profiles/a.mibc >/dev/null
  rm -rf obj
  publish_partial -p:WovenAssembly="$PWD/../woven/Packaged.dll"
  final_methods >methods
  expect_in methods InitializeComponentXamlC
  expect_in methods NeverCalled

  rm -rf obj published
  publish_partial -p:PublishTrimmed=true -p:AotKitStaticProfile=all
  final_methods >methods
  expect_not_in methods NeverCalled
  expect_not_in methods "]System.Console."
  expect_equal "$(jitted)" ""
}

test_each_framework_has_its_own_files() {
  enter_copy Packaged
  sed -i 's|<TargetFramework>net10.0</TargetFramework>|<TargetFrameworks>net8.0;net10.0</TargetFrameworks>|' Packaged.csproj
  run 0 dotnet build -c Release -v:normal -tl:off -p:UseSharedCompilation=false
  ! grep -E '^ *_?AotKit[A-Za-z]*:' out || fail "a build ran one of our targets"
  for framework in net8.0 net10.0; do
    rm -rf published
    publish_partial -f $framework --self-contained -p:PublishTrimmed=true
    expect_equal "$(jitted)" "First Second" $framework
  done
  publish_partial -f net8.0 --self-contained -p:PublishTrimmed=true
  expect_idle AotKitScan AotKitMerge AotKitDiscardStaleCode
  run 0 dotnet clean -c Release
  expect_equal "$(find obj -type f -path '*/aotkit/*')" "" "files left by clean"
}

test_defaults_are_safe_and_settings_are_respected() {
  enter_copy Packaged
  publish 0 -p:PublishReadyToRun=true
  expect_equal "$(jitted)" "" "without AotKitPartial"
  publish 0 -p:PublishReadyToRun=true -p:PublishReadyToRunCrossgen2ExtraArgs=--partial
  expect_equal "$(jitted)" "First Second" "with the project's --partial"
  publish_partial -p:PublishReadyToRunCrossgen2ExtraArgs=--partial -p:AotKitStaticProfile=attribute
  expect_equal "$(grep -c -- --partial "$(find obj -name compilation.txt)")" 1
  expect_equal "$(jitted)" "First InitializeComponent Second" "attribute"
  publish_partial -p:AotKitStaticProfile=false
  expect_equal "$(jitted)" "" "opted out"

  publish_partial -c Debug
  expect_equal "$(find obj/Debug -name '*.mibc')" "" "profiles in Debug"
  publish_partial -c Debug -p:AotKitStaticProfile=xaml
  expect_equal "$(jitted)" "First Marked Second" "asked for in Debug"

  publish 1 -p:PublishReadyToRun=true -p:AotKitStaticProfile=xmal
  expect_in out "error AOTKIT002"
  mkdir profiles
  echo text >profiles/bad.mibc
  publish 1 -p:PublishReadyToRun=true
  grep -q 'error.*bad.mibc' out || fail "the bad profile is not named"
}

test_a_single_file_is_held_to_a_baseline_folder() {
  enter_copy Packaged
  echo '{"total": {"max_growth": 0}}' >budget.json
  publish_partial -p:ArtifactsPath="$PWD/../artifacts"
  mv published ../baseline
  local options=(-p:ArtifactsPath="$PWD/../artifacts" -p:PublishReadyToRun=true -p:PublishSingleFile=true --no-self-contained
    -p:AotKitBudget=budget.json -p:AotKitBaseline=../baseline)
  publish 0 "${options[@]}" -p:AotKitPartial=true
  publish 1 "${options[@]}" -p:Grown=true
  expect_in out "error AOTKIT005: total"
  run 0 dotnet clean -c Release "${options[0]}"
  expect_equal "$(find ../artifacts -type f -path '*/aotkit/*')" "" "files left by clean"
}

test_an_app_that_ships_il_is_measured_on_disk() {
  enter_copy Packaged
  echo '{"total": {"max": "1 MB"}}' >budget.json
  publish 0 -p:AotKitBudget=budget.json
  head -c 1000000 /dev/zero >published/data.bin
  publish 1 -p:AotKitBudget=budget.json
  expect_in out "error AOTKIT005: total"
}

test_avalonia_xaml_is_precompiled() {
  enter_copy XamlApp
  add_to_project '<PropertyGroup><OutputType>Exe</OutputType><ImplicitUsings>enable</ImplicitUsings></PropertyGroup>'
  add_to_project '<ItemGroup><PackageReference Include="AotKit.Build" Version="*" /></ItemGroup>'
  publish_partial
  final_methods >methods
  expect_in methods 'MainWindow.!XamlIlPopulate'
  jit_listing "$PWD/jit.txt" published/XamlApp
  jitted_methods jit.txt >jitted
  expect_in jitted Avalonia
  expect_not_in jitted '!XamlIlPopulate'
}

test_the_documented_workflow_reports_growth() {
  export RUNNER_TEMP=$PWD/temp GITHUB_STEP_SUMMARY=$PWD/summary.md NUGET_PACKAGES=$RestorePackagesPath
  export GIT_AUTHOR_NAME=test GIT_AUTHOR_EMAIL=test@example.com GIT_COMMITTER_NAME=test GIT_COMMITTER_EMAIL=test@example.com
  mkdir -p temp repository/src
  cd repository
  cp -r "$ROOT/tests/apps/Packaged" src/App
  export AOTKIT_FEED=$PACKAGES
  sed -n '/^<configuration>/,/^<.configuration>/p' "$ROOT/docs/guides/gate-in-ci.md" >nuget.config
  echo '{"total": {"max_growth": "1 kB"}}' >budget.json
  (cd src/App && add_to_project '<PropertyGroup><PublishAot>true</PublishAot><UseSharedCompilation>false</UseSharedCompilation></PropertyGroup>')
  git init -q
  git add .
  git commit -qm base
  sed -i '/^#/d' src/App/Program.cs
  git commit -qam change
  run 0 bash -e -c "$(workflow_step Compare)"
  expect_in "$GITHUB_STEP_SUMMARY" BigInteger
  run 3 bash -e -c "$(workflow_step Hold)"
}

run_tests
