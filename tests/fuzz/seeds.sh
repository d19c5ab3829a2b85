#!/usr/bin/env bash
# Makes the fuzzers' first inputs from the test apps, and prints their folder. It has a folder for each target, and
# `companions`: sound files for the inputs to refer to.
# shellcheck disable=SC2016 source=../e2e/lib.sh
source "$(dirname "$0")/../e2e/lib.sh"
# shellcheck source=../e2e/profiles.sh
source "$ROOT/tests/e2e/profiles.sh"
# shellcheck source=../../scripts/native-aot.sh
source "$ROOT/scripts/native-aot.sh"
# shellcheck source=../e2e/android.sh
source "$ROOT/tests/e2e/android.sh"
AOTKIT=$ROOT/build/fuzz/aotkit

write_etl() { "$ROOT/build/fuzz/tests/write_etl" "$@"; }
thin_trace() { "$ROOT/build/fuzz/tests/thin_trace" "$@"; }

assemblies() {
  cp "$(published shapes tests/apps/Shapes)/Shapes.dll" "$(known_profile)/KnownProfile.dll" companions
  cp companions/Shapes.dll "$(scan_rules)/ScanRules.dll" "$(framework_folder)/System.Buffers.dll" metadata
  precompile companions/Shapes.dll -o companions/Shapes.r2r.dll
  precompile companions/Shapes.dll -o companions/crossing.dll --opt-cross-module:'*' --non-local-generics-module:Shapes
  local target
  for target in linux:arm64 linux:arm windows:x86; do
    precompile companions/Shapes.dll -o "r2r/${target#*:}.dll" --targetos "${target%:*}" --targetarch "${target#*:}" \
      --partial -m companions/app.mibc
  done
  precompile companions/Shapes.dll -o composite/app.r2r.dll --composite --partial -m companions/app.mibc
  cp companions/{Shapes.r2r,crossing}.dll composite/*.dll r2r
}

traces_and_profiles() {
  local shapes format
  shapes=$(published shapes tests/apps/Shapes)
  aotkit record -o shapes.nettrace -- dotnet "$shapes/Shapes.dll"
  aotkit record --profile pgo -o known.nettrace -- dotnet "$(known_profile)/KnownProfile.dll" linger
  for format in 4 6; do
    thin_trace shapes.nettrace "nettrace/shapes-$format" "$format" 2 Shapes
    thin_trace known.nettrace "nettrace/known-$format" "$format" 2 KnownProfile
  done
  thin_trace shapes.nettrace nettrace/only-format-6 6 0
  cp nettrace/shapes-4 companions/app.nettrace
  write_etl nettrace/shapes-4 etl/shapes.etl small
  write_etl nettrace/known-4 etl/known.etl small images
  write_etl nettrace/known-4 etl/packed.etl small packed twice
  aotkit mibc create shapes.nettrace --include '^\[?Shapes' -o mibc/shapes.dll
  aotkit mibc create known.nettrace --include '^\[?KnownProfile' --exclude Many -o mibc/known.dll
  aotkit mibc merge mibc/known.dll -o mibc/zipped.mibc
  cp mibc/shapes.dll companions/app.mibc
  cp mibc/known.dll companions/counts.mibc
}

mono_files() {
  local name at=0
  while read -r name; do
    printf 'JIT method %6s: %s elapsed: 0s:%d::%d\n' begin "$name" $((++at)) 5 'done' "$name" $((++at)) 500
  done >companions/methods.txt <<'END'
Shapes.Program:Main ()
Shapes.Signatures:Generic<Shapes.Point> ()
Shapes.Signatures:Arrays (int[,],Shapes.Point[][])
Shapes.Outer`1/Inner`1<T_REF, long>:Both<Shapes.Point> (T_REF,long,Shapes.Point)
Shapes.Greeter:Modified (Shapes.Point&)
(wrapper runtime-invoke) <Module>:runtime_invoke_void (object,intptr)
END
  cp companions/methods.txt jit_log
  sort -k 3,3 companions/methods.txt | sed 's/^/01-02 12:00:00.000  4711  4712 I monodroid-timing: /' >jit_log/nested
  iconv -t UTF-16 companions/methods.txt >jit_log/wide
  {
    printf AOTPROFILE; number 4 0x10000
    number 1 1; number 4 0; sized_text Shapes; sized_text 00000000-0000-0000-0000-000000000000
    number 1 2; number 4 1; number 1 0x12; number 4 0 -1; sized_text Shapes.Point
    number 1 2; number 4 2; number 1 0x12; number 4 0 -1; sized_text Shapes.Signatures
    number 1 3; number 4 3 1 1
    number 1 4; number 4 4 2 3 0; sized_text Generic; sized_text 'int()'
    number 1 4; number 4 5 2 -1 2; sized_text Arrays; sized_text 'int(int[,],Shapes.Point[][])'
    number 1 3; number 4 6 2 1 1
    number 1 2; number 4 7; number 1 0x12; number 4 0 6; sized_text '.Outer`1/Inner`1'
    number 1 4; number 4 8 7 3 3; sized_text Both; sized_text 'int(Shapes.Point,Shapes.Point,Shapes.Point)'
    number 1 0 && number 4 0
  } | tee aotprofile/shapes >companions/app.aotprofile
}

sizes() {
  local version hello
  for version in 1.1 2.0 2.1 2.2; do size_generator "mstat/$version" "$version" 12; done
  size_generator companions/app 2.2 12 60
  size_generator companions/smaller 2.2 5
  cp companions/app.mstat mstat
  zip -j mstat/with-graph.zip companions/app.mstat companions/app.codegen.dgml.xml
  cp companions/app.codegen.dgml.xml dgml/generated
  hello=$(native_app hello 10)
  awk '/<Node / && nodes++ > 40 || /<Link / && !/Source="[1-3]?[0-9]" Target="[1-3]?[0-9]"/ { next } 1' \
    "$hello"/*.scan.dgml.xml >dgml/real
  cat >dgml/edited <<'END'
<?xml version="1.0"?><!-- c --><DirectedGraph><Nodes><Node Label='Root &amp; &#x41;' Id='0'></Node><![CDATA[x]]>
<Node Id="1" Label="App_Program__Main"/><Node Id="2" Label="(App_Program__Main, ??_7App_List_1&lt;Int32&gt;@@6B@ constructed)"/>
<Node Id="x" Label="??_7App_List_1&lt;Int32&gt;@@6B@ constructed"/></Nodes><Links><Link Target="1" Source="0" Reason="call"/>
<Link Source="1" Target="2" Reason="Primary"/><Link Source="x" Target="2" Reason="Secondary"/><Link Source="2" Target="x"/>
</Links></DirectedGraph>
END
  iconv -t UTF-16 dgml/edited >dgml/wide
}

# bundle FILE STORED COMPRESSED_SIZE: a single-file app whose host is only its marker.
bundle() {
  local marker=8b1202b96a612038727b930214d7a03213f5b9e6efae3318ee3b2dce24b36aae at
  printf '\177ELF'; number 8 $((44 + $(wc -c <"$2")))
  for ((at = 0; at < 64; at += 2)); do number 1 "0x${marker:at:2}"; done
  cat "$2"; number 4 6 0 1; number 1 0; number 8 0 0 0 0 0
  number 8 44 "$(wc -c <"$1")" "$3" && number 1 1 10 && printf Shapes.dll
}

programs() {
  local target code
  code=$(aotkit info companions/smaller.mstat --format json | jq .summary.code_bytes)
  for target in x86_64-linux-gnu armv7-linux-gnueabi arm64-apple-macos; do
    clang -x c -c - --target="$target" -o "program/$target" -DCODE="$code" <<'END'
__attribute__((aligned(8))) unsigned tables[] = {0x525452, 9, 0, 2 | 0x118 << 16, 313, 0, 64, 0, 12409, 0, 202, 0, 8, 0, 32, 0};
#define TEXT(value) #value
#define FILL(size) ".fill " TEXT(size)
__asm__(".text\n" FILL(CODE));
END
  done
  cp "$(framework_folder)/System.Buffers.dll" program/pe
  bundle companions/Shapes.dll companions/Shapes.dll 0 >program/bundle
  gzip -n <companions/Shapes.dll | tail -c +11 >deflated
  bundle companions/Shapes.dll deflated "$(wc -c <deflated)" >program/compressed-bundle
}

deployments() {
  local version
  for version in 1 3; do assembly_store $version companions/Shapes.dll >"deployment/store-$version"; done
  android_package deployment/app.apk 2 companions/Shapes.dll
  compressed_assembly companions/KnownProfile.dll >deployment/compressed
  wrap_in_library deployment/compressed deployment/wrapped
  cp companions/Shapes{,.r2r}.dll composite/app.r2r.dll program/bundle program/*-* deployment
  zip -j0 deployment/folder.zip "$(published shapes tests/apps/Shapes)"/Shapes.{dll,deps.json,runtimeconfig.json}
  cp "$(native_app overloads 10)/overloads" deployment/native-aot
}

json_files() {
  echo '{"jit_methods": {"max": 5, "max_growth": 2}, "jit_time": {"max": "1.5 ms", "max_growth": "2%"}}' >companions/jit-budget.json
  echo '{"total": {"max": "12 MB", "max_growth": "2%"}, "assemblies": {"Lib*1": {"max_growth": "1.5 KiB"}},
    "namespaces": {"Company.*": {"max": 30}}, "forbidden_assemblies": ["Library2"], "forbidden_namespaces": ["*a1"],
    "forbidden_types": ["global::Type1", "Company.Area2.Type2<T>", "List<int, A<B[]>>"], "comment": ""}' >companions/size-budget.json
  echo '{"runtime": "CoreClr", "os": "linux", /* c */ "architecture": "x64", "methods": [ // c
    {"type": "Shapes.Outer`1+Inner`1[[Shapes.Point, Shapes],[Shapes.Point[], Shapes]], Shapes, Version=1.0", "name": "Both",
     "genericArguments": ["Shapes.Colour, Shapes"]},
    {"type": "Shapes.Greeter, Shapes", "name": "Modified", "parameterTypes": ["Shapes.Point&, Shapes"]},]}' >companions/list.json
  echo '{"command": "tune", "summary": {"chosen": "a", "median_ns": 5, "bytes": 9, "original_ns": 7, "full_ns": 6},
    "rows": [{"name": "a", "bytes": 9, "added_bytes": 1, "median_ns": 5, "low_ns": 4, "high_ns": 6, "chosen": true}]}' >json/tune
  cp companions/*.json json
}

messages() {
  { printf 'ADVR_V1\0'; number 8 1 2 4711; number 2 0; } >ipc/advertisement
  { printf 'DOTNET_IPC_V1\0'; number 2 24 0xFFFF 0; number 4 0x80131385; } >ipc/refusal
  { printf 'DOTNET_IPC_V1\0'; number 2 84 0xFF 0; number 8 4711 1 2; number 4 2 65 2 66 2 67 2 68 2 69; } >ipc/process
  printf %s 'Runtime:0x1F:5:a=b;c="d,e",Other::Informational,runtime:*' >ipc/providers
  printf %s gc+jit+loader >ipc/events
}

signatures() {
  local bytes at=0
  while read -r bytes && ((++at)); do printf %b "$bytes" >"signatures/$at"; done <<'END'
\x15\x12\x14\x02\x1d\x11\x08\x13\x00
\x14\x0f\x08\x02\x01\x05\x02\x00\x00
\x30\x01\x03\x1f\x05\x10\x1e\x00\x1b\x00\x01\x01\x08\x45\x0e\x41\x16
\x44\x15\x12\x14\x01\x3e\x03\x01\x3f\x00\x11\x08
Shapes.Outer`1+Inner`1[[A[,], B],[C*&, D]], Shapes
END
}

public_files() {
  local file
  for file in "$DATA"/nettrace/*.nettrace; do thin_trace "$file" "nettrace/${file##*/}" 4 1 || true; done
  aotkit aotprofile filter "$DATA/aotprofile/maui.aotprofile" --include 'Task.*Run' -o aotprofile/maui
  cp "$DATA"/etl/perfview-{small.etl,gcevents.etl.zip} etl
  unzip -p "$DATA/etl/perfview-primitive-types.etl.zip" >etl/tracelogging
  head -c 60000 "$DATA/etl/filtrace-etw.etl" >etl/kernel
  head -n 40 "$DATA/jitlog/compiler.methods.txt" >jit_log/compiler
  unzip -p "$DATA/mibc/fast1brc-4.mibc" >mibc/fast1brc.dll
}

make_seeds() {
  cd "$1"
  mkdir companions composite aotprofile deployment dgml etl ipc jit_log json metadata mibc mstat nettrace program r2r signatures
  for part in traces_and_profiles assemblies mono_files sizes programs deployments json_files messages signatures; do "$part"; done
  [[ ! -e $DATA/expected.json ]] || public_files
}

# A shell of its own stops at the first failure, which a function under `cached` does not.
in_new_shell() { bash "$0" "$OUT"; }
if (($#)); then make_seeds "$1"; else cached fuzz-seeds "$0" in_new_shell; fi
