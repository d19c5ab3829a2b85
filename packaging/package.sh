#!/usr/bin/env bash
# package.sh [RID...]    builds the archives and NuGet packages into build/packages; by default for every platform
# package.sh --host DIR  packs the development build into DIR, for trying the packages on this machine only
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=../scripts/dotnet.sh
source scripts/dotnet.sh
# shellcheck source=zig.sh
source packaging/zig.sh

version=$(sed -n 's/^project(aotkit VERSION \([0-9.]*\).*/\1/p' CMakeLists.txt)
if [[ ${1:-} == --host ]]; then
  is_release=false packages=$2 rids=("$(rid)")
else
  is_release=true packages=$ROOT/build/packages rids=("$@")
  (($#)) || rids=(linux-x64 linux-arm64 linux-musl-x64 linux-musl-arm64 win-x64 win-arm64 osx-x64 osx-arm64)
  use_zig
  packaging/build-native.sh "${rids[@]}"
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
stage=$work/stage

built() { if $is_release; then echo "build/cross/$1"; else echo build; fi; }
program_name() { if [[ $1 == win-* ]]; then echo aotkit.exe; else echo aotkit; fi; }
library_name() {
  case $1 in
    win-*) echo libaotkit.dll ;;
    osx-*) echo libaotkit.dylib ;;
    *) echo libaotkit.so ;;
  esac
}

# place FOLDER FILE...
place() { mkdir -p "$1" && cp -L "${@:2}" "$1"; }

# start_package ID DESCRIPTION README [METADATA]: whatever is then put in $stage/ID is packed.
start_package() {
  place "$stage/$1" "${licences[@]}"
  cp "$3" "$stage/$1/README.md"
  cat >"$stage/$1/$1.nuspec" <<END
<?xml version="1.0" encoding="utf-8"?>
<package xmlns="http://schemas.microsoft.com/packaging/2013/05/nuspec.xsd">
  <metadata>
    <id>$1</id>
    <version>$version</version>
    <authors>aotkit</authors>
    <description>$2</description>
    <license type="file">LICENSE.txt</license>
    <readme>README.md</readme>
    <tags>aot nativeaot readytorun startup mstat mibc nettrace</tags>
    ${4:-}
  </metadata>
</package>
END
}

# tool_settings FOLDER XML
tool_settings() { mkdir -p "$1" && echo "<DotNetCliTool Version=\"2\">$2</DotNetCliTool>" >"$1/DotnetToolSettings.xml"; }

# The SDK installs the package of the machine's platform and links the command to the binary: no runtime starts.
stage_tool() {
  local rid id folder choices="" summary="Explains and cuts the start-up time and size of .NET apps"
  for rid in "${rids[@]}"; do
    id=aotkit.$rid folder=$stage/aotkit.$rid/tools/any/$rid
    start_package "$id" "$summary. The tool aotkit installs this on $rid." docs/reference/install.md \
      '<packageTypes><packageType name="DotnetToolRidPackage" /></packageTypes>'
    place "$folder" "$(built "$rid")/$(program_name "$rid")"
    tool_settings "$folder" \
      "<Commands><Command Name=\"aotkit\" EntryPoint=\"$(program_name "$rid")\" Runner=\"executable\" /></Commands>"
    choices+="<RuntimeIdentifierPackage RuntimeIdentifier=\"$rid\" Id=\"$id\" />"
  done
  start_package aotkit "$summary." docs/reference/install.md '<packageTypes><packageType name="DotnetTool" /></packageTypes>'
  tool_settings "$stage/aotkit/tools/any/any" \
    "<Commands><Command Name=\"aotkit\" /></Commands><RuntimeIdentifierPackages>$choices</RuntimeIdentifierPackages>"
}

stage_targets() {
  start_package AotKit.Build "Size reports, size budgets and precompilation profiles for dotnet publish." \
    docs/reference/msbuild.md '<developmentDependency>true</developmentDependency>'
  place "$stage/AotKit.Build/build" packaging/AotKit.Build/build/*
  for rid in "${rids[@]}"; do place "$stage/AotKit.Build/tools/$rid" "$(built "$rid")/$(program_name "$rid")"; done
}

# NuGet ignores case in ids, so the library cannot be AotKit beside the tool aotkit.
stage_library() {
  local assembly
  assembly=$(published managed-library packaging/AotKit -p:Version="$version")
  start_package AotKit.Library "Reads, totals and compares .mstat size reports and .mibc profiles." docs/reference/csharp.md \
    '<dependencies><group targetFramework="net8.0" /></dependencies>'
  place "$stage/AotKit.Library/lib/net8.0" "$assembly"/AotKit.{dll,xml}
  for rid in "${rids[@]}"; do
    place "$stage/AotKit.Library/runtimes/$rid/native" "$(built "$rid")/$(library_name "$rid")"
  done
}

write_archive() {
  local name=aotkit-$version-$1
  place "$work/$name" "$(built "$1")/$(program_name "$1")" "${licences[@]}"
  if [[ $1 == win-* ]]; then
    (cd "$work" && zip -qrX "$packages/$name.zip" "$name")
  else
    tar -czf "$packages/$name.tar.gz" --owner=0 --group=0 -C "$work" "$name"
  fi
}

cp LICENSE "$work/LICENSE.txt"
licences=("$work/LICENSE.txt")
if $is_release; then
  packaging/notices.sh "${rids[0]}" >"$work/THIRD-PARTY-NOTICES.txt"
  licences+=("$work/THIRD-PARTY-NOTICES.txt")
  rm -rf "$packages"
fi
mkdir -p "$packages"
stage_tool
stage_targets
stage_library
dotnet msbuild packaging/Packages.csproj -restore -t:PackAll -v:quiet -p:Stage="$stage" -p:ArtifactsPath="$work/artifacts" \
  -p:PackageOutputPath="$packages"
if $is_release; then
  for rid in "${rids[@]}"; do write_archive "$rid"; done
  (cd "$packages" && sha256sum -- * >"$work/SHA256SUMS" && mv "$work/SHA256SUMS" .)
fi
ls "$packages"
