# The sizes on disk of real apps, as installed and packed into each other form.
# shellcheck shell=bash source=../e2e/on_disk.sh
source "$(dirname "$0")/../e2e/on_disk.sh"
AOTKIT=${AOTKIT/checked\//}

# expect_every_form PACKAGE VERSION FILE
expect_every_form() {
  local program folder form library
  program=$(dotnet_tool "$@")
  folder=$(dirname "$program")
  (cd "$folder" && zip -qr1 "$OLDPWD/app.zip" .)
  mkdir self-contained
  cp -r "$(framework_folder)"/* self-contained
  cp -r "$folder"/* self-contained
  android_package app.apk 3 "$folder"/*.dll
  android_bundle app.apk app.aab
  mkdir bundle
  echo "<Project Sdk='Microsoft.NET.Sdk'><PropertyGroup><TargetFramework>net10.0</TargetFramework><OutputType>Exe</OutputType>
    </PropertyGroup><ItemGroup><None Include='$folder/*.dll' Link='%(Filename)%(Extension)' CopyToPublishDirectory='Always' />
    </ItemGroup></Project>" >bundle/bundle.csproj
  echo 'return;' >bundle/Program.cs
  run 0 publish_into single-file bundle -r "$(rid)" --no-self-contained -p:PublishSingleFile=true -p:IncludeAllContentForSelfExtract=true
  for form in "$folder" app.{zip,apk,aab} single-file/bundle self-contained "$(find "${program%%/.store/*}" -name '*.nupkg' -printf '%s %p\n' | sort -n | tail -n 1 | cut -d ' ' -f 2)"; do
    expect_exact "$form" assembly package kind
    echo "$1: $(jq .summary.total_bytes out) bytes in ${form##*/}"
  done
  expect_exact "$folder" namespace
  expect_metadata_reader_agrees app.zip "$folder"
  while read -r library; do expect_readelf_agrees "$library"; done < <(find "$folder" -name '*.so' -path '*linux-*')
}

test_ilspycmd() { expect_every_form ilspycmd 9.1.0.7988 ilspycmd.dll; }
test_csharpier() { expect_every_form csharpier 1.4.0 CSharpier.dll; }
test_garnet() { expect_every_form garnet-server 2.2.13 GarnetServer.dll; }
test_gitversion() { expect_every_form GitVersion.Tool 6.8.2 gitversion.dll; }
test_cake() { expect_every_form cake.tool 7.0.0 Cake.dll; }

test_a_compressed_single_file_app() {
  expect_exact "$(published single-file-compressed tests/apps/ScanRules -r "$(rid)" -p:PublishSingleFile=true --self-contained \
    -p:EnableCompressionInSingleFile=true)" file namespace
}

run_tests
