# Names the methods of Native AOT programs for other platforms and versions, with no size report. It needs lld and
# llvm-strip. For Mach-O it needs Apple's linker: name it in LD64, or have micromamba, which gets it from conda-forge.
# Without that linker, the other tests run and the script counts as skipped.
# shellcheck shell=bash disable=SC2016 source=../e2e/on_disk.sh
source "$(dirname "$0")/../e2e/on_disk.sh"
AOTKIT=${AOTKIT/checked\//}
VERSION=10.0.12

install_apple_linker() { micromamba create -y -p "$OUT/tools" -c conda-forge ld64_osx-arm64; }
if [[ -z ${LD64:-} ]] && command -v micromamba >/dev/null && folder=$(cached apple-linker /dev/null install_apple_linker); then
  LD64=$(compgen -G "$folder/tools/bin/arm64-apple-*-ld" | head -n 1)
fi

# package NAME VERSION: prints its folder.
package() {
  local folder=${NUGET_PACKAGES:-$HOME/.nuget/packages}/$1/$2
  echo "<Project Sdk='Microsoft.NET.Sdk'><PropertyGroup><TargetFramework>net10.0</TargetFramework></PropertyGroup>
    <ItemGroup><PackageDownload Include='$1' Version='[$2]' /></ItemGroup></Project>" >fetch.csproj
  [[ -d $folder ]] || sdk restore fetch.csproj >&2
  echo "$folder"
}

# The compiler is itself a Native AOT program, linked with each platform's own tools.
test_the_compiler_of_each_platform() {
  local pack program
  for pack in win-x64/{8.0.31,9.0.20,$VERSION} win-x86/$VERSION linux-arm64/$VERSION linux-x64/{8.0.31,11.0.0}; do
    program=$(find "$(package "runtime.${pack%/*}.microsoft.dotnet.ilcompiler" "${pack#*/}")/tools" -name ilc -o -name ilc.exe)
    expect_exact "$program" assembly method
    expect_json out '[.rows[] | select(.kind == "method")] as $methods | ($methods | length) > 15000
      and any($methods[:3][]; .name | startswith("System.Collections.Generic.Dictionary`2.TryInsert("))
      and any($methods[]; .assembly == "ILCompiler.Compiler" and (.name | startswith("ILCompiler.TypePreinit.TryScanMethod(")))
      and all($methods[]; (.name | test("[.]Finalize[(]") | not) or .bytes < 2000)'
  done
}

# compile SYSTEM PROCESSOR: writes hello.o and hello.map.xml, and prints the folder of the runtime's libraries.
compile() {
  local runtime name options=()
  runtime=$(package "microsoft.netcore.app.runtime.nativeaot.$1-$2" $VERSION)/runtimes/$1-$2
  for name in CoreLib StackTraceMetadata TypeLoader Reflection.Execution; do options+=(--initassembly "System.Private.$name"); done
  for name in Diagnostics.Tracing.EventSource Diagnostics.Debugger StartupHookProvider; do
    options+=(--feature "System.$name.IsSupported=false")
  done
  "$(package "runtime.$(rid).microsoft.dotnet.ilcompiler" $VERSION)/tools/ilc" "$(ready_to_run_app "")"/../r2r-hello.obj/bin/*/*/hello.dll \
    -o hello.o --map hello.map.xml -r "$runtime/native/System.Private.*.dll" -r "$runtime/lib/net10.0/*.dll" --targetos "$1" \
    --targetarch "$2" -O --stacktracedata --generateunmanagedentrypoints System.Private.CoreLib "${options[@]}" >&2
  echo "$runtime/native"
}

# expect_map_agrees PROGRAM: the compiler's map has the length of the code, and the program adds the alignment after it.
# Methods are matched by their last name.
expect_map_agrees() {
  sed -n 's/.*<MethodCode Name="[^"]*__\([A-Za-z0-9]*\)[^"]*" Length="\([0-9]*\)".*/{"name": "\1", "bytes": \2}/p' hello.map.xml |
    jq -s 'group_by(.name) | map(select(length == 1)[0] | {(.name): .bytes}) | add' >map.json
  expect_exact "$1" assembly method
  expect_json out '[.rows[] | select(.kind == "method" and .items == 1)
    | .bytes - ($map[0][(.name | capture("[.](?<name>[A-Za-z0-9]+)[(]")).name] // empty)] | length > 500 and min >= 0 and max < 64' \
    --slurpfile map map.json
  expect_json out 'any(.rows[]; .name == "Hello.Shop.Checkout(int)") and all(.rows[]; .name | test("fram[0-9]") | not)'
}

test_a_windows_program_agrees_with_the_compilers_map() {
  compile win x64 >/dev/null
  lld-link /force:unresolved /nodefaultlib /opt:noicf /entry:__managed__Main /subsystem:console /merge:.managedcode=.text \
    /out:hello.exe hello.o 2>/dev/null
  expect_map_agrees hello.exe
}

test_a_mac_program_agrees_with_the_compilers_map() {
  local libraries
  libraries=$(compile osx arm64)
  printf '%s\n' '--- !tapi-tbd' 'tbd-version: 4' 'targets: [arm64-macos]' 'install-name: /usr/lib/libSystem.B.dylib' \
    'exports: [{targets: [arm64-macos], symbols: [dyld_stub_binder]}]' '...' >libSystem.tbd
  "$LD64" -arch arm64 -platform_version macos 12.0 12.0 -undefined dynamic_lookup -o hello hello.o libSystem.tbd \
    "$libraries"/lib{bootstrapper.o,Runtime.WorkstationGC.a}
  expect_map_agrees hello
  expect_json out 'any(.rows[]; .name == "Hello_Program.Main()")'
  llvm-strip -x hello
  expect_map_agrees hello
}

[[ -n ${LD64:-} ]] || unset -f test_a_mac_program_agrees_with_the_compilers_map
run_tests
[[ -n ${LD64:-} ]] || { echo "skipped: the Mach-O test needs Apple's linker in LD64" && exit 77; }
