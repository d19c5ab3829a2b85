# The sizes on disk of real apps, as installed and packed into each other form, and the time that a large one takes.
# shellcheck shell=bash disable=SC2016 source=../e2e/on_disk.sh
source "$(dirname "$0")/../e2e/on_disk.sh"
AOTKIT=${AOTKIT/checked\//}

# bundle FOLDER OUTPUT OPTION...: has the SDK put the folder's assemblies into the single file OUTPUT/bundle.
bundle() {
  mkdir -p bundle
  echo "<Project Sdk='Microsoft.NET.Sdk'><PropertyGroup><TargetFramework>net10.0</TargetFramework><OutputType>Exe</OutputType>
    </PropertyGroup><ItemGroup><None Include='$1/*.dll' Link='app/%(Filename)%(Extension)' CopyToPublishDirectory='Always' />
    </ItemGroup></Project>" >bundle/bundle.csproj
  echo 'return;' >bundle/Program.cs
  run 0 publish_into "$PWD/$2" bundle -r "$(rid)" -p:PublishSingleFile=true -p:IncludeAllContentForSelfExtract=true "${@:3}"
}

# self_contained FOLDER: copies it, with the runtime, to `self-contained`.
self_contained() {
  mkdir self-contained
  cp -r "$(framework_folder)"/* self-contained
  cp -r "$1"/* self-contained
}

# precompile PROGRAM: copies its folder to `precompiled`, with ReadyToRun code in the program if it has none.
precompile() {
  ready_to_run_app "" >/dev/null # fetches the compiler
  cp -r "${1%/*}" precompiled
  json size "$1" --on-disk --kind precompiled
  jq -e '.summary.total_bytes > 0' out >/dev/null ||
    run 0 crossgen2 "$(basename "$(framework_folder)")" "$1" -r "$(framework_folder)/*.dll" -r "${1%/*}/*.dll" -o "precompiled/${1##*/}"
}

# expect_every_form PACKAGE VERSION FILE
expect_every_form() {
  local program folder package form library
  program=$(dotnet_tool "$@")
  folder=$(dirname "$program")
  package=$(find "${program%%/.store/*}" -name '*.nupkg' -printf '%s %p\n' | sort -n | tail -n 1 | cut -d ' ' -f 2)
  (cd "$folder" && zip -qr1 "$OLDPWD/app.zip" .)
  self_contained "$folder"
  precompile "$program"
  android_package app.apk 3 "$folder"/*.dll
  android_bundle app.apk app.aab
  unzip -q app.apk -d unpacked-apk
  bundle "$folder" single-file --no-self-contained
  bundle "$folder" compressed --self-contained -p:EnableCompressionInSingleFile=true
  for form in "$folder" self-contained precompiled {single-file,compressed}/bundle "$package" app.{zip,apk,aab} unpacked-apk; do
    expect_exact "$form" assembly package kind
    echo "$1: $(jq .summary.total_bytes out) bytes in ${form#"$FIXTURES"/*/}"
  done
  expect_exact precompiled namespace
  expect_metadata_reader_agrees app.zip "$folder"
  mkdir top
  cp "$folder"/*.dll top
  expect_metadata_reader_agrees app.aab top
  while read -r library; do expect_readelf_agrees "$library"; done < <(find "$folder" -name '*.so' -path '*linux-*')
}

test_ilspycmd() { expect_every_form ilspycmd 9.1.0.7988 ilspycmd.dll; }
test_csharpier() { expect_every_form csharpier 1.4.0 CSharpier.dll; }
test_garnet() { expect_every_form garnet-server 2.2.13 GarnetServer.dll; }
test_gitversion() { expect_every_form GitVersion.Tool 6.8.2 gitversion.dll; }
test_cake() { expect_every_form cake.tool 7.0.0 Cake.dll; }

# median_milliseconds ARGUMENT...
median_milliseconds() {
  local start
  for _ in {1..9}; do
    start=$(date +%s%N)
    aotkit "$@" >/dev/null
    echo $((($(date +%s%N) - start) / 1000000))
  done | sort -n | sed -n 5p
}

test_an_app_of_100_megabytes_takes_under_150_milliseconds() {
  self_contained "$(dirname "$(dotnet_tool csharpier 1.4.0 CSharpier.dll)")"
  expect_exact self-contained assembly
  expect_json out '.summary.total_bytes >= 100000000'
  local taken
  taken=$(median_milliseconds size self-contained --on-disk)
  echo "$(jq -r '.summary | "\(.total_bytes) bytes in \(.files) files"' out): $taken ms," \
    "and $(median_milliseconds size self-contained --on-disk --by method) ms by method"
  ((taken < 150)) || fail "it takes $taken ms"
}

run_tests
