# shellcheck shell=bash
# Large real traces for the benchmarks. Source it after lib.sh; each function prints a trace's path.

decompile_library() {
  local tool
  tool=$(ilspycmd_dll)
  DOTNET_ROLL_FORWARD=Major dotnet "$tool" --disable-updatecheck -p -lv CSharp7_3 -o "$OUT" "$(dirname "$tool")/$1.dll"
  # The decompiler leaves attributes that only the compiler may write.
  find "$OUT" -name '*.cs' -exec sed -E -i.old 's/\[([a-z]+: )?Nullable(Context)?\([^)]*\)\]//g' {} +
  echo "global using ErrorEventArgs = $1.Serialization.ErrorEventArgs;" >"$OUT/Aliases.cs"
}

# record_csc LIBRARY KEYWORDS [PROVIDER]: traces the C# compiler, with no precompiled code, on one of ilspycmd's
# own libraries, decompiled.
# Decompiled code has errors, so the compiler's status does not count.
record_csc() {
  local sources references=()
  sources=$(cached "source-$1" /dev/null decompile_library "$1")
  for file in "$(framework_folder)"/System.*.dll; do
    [[ $file == *Native* ]] || references+=("-r:$file")
  done
  DOTNET_ReadyToRun=0 DOTNET_EnableEventPipe=1 DOTNET_EventPipeOutputPath=$OUT/trace.nettrace \
    DOTNET_EventPipeCircularMB=800 DOTNET_EventPipeConfig=Microsoft-Windows-DotNETRuntime:$2:5${3:+,$3:0:5} \
    dotnet "$(csc_dll)" -nologo -unsafe -t:library -out:"$OUT/out.dll" "${references[@]}" -recurse:"$sources/*.cs" ||
    [[ -s $OUT/trace.nettrace ]]
}

# Over 50 MB: the events that dotnet-pgo asks for.
medium_trace() { echo "$(cached trace-medium /dev/null record_csc Newtonsoft.Json 0x1F000080018)/trace.nettrace"; }

# Over 250 MB: samples and most of the runtime's events as well, with every method optimised at once.
large_trace() {
  echo "$(DOTNET_TieredCompilation=0 cached trace-large /dev/null record_csc Newtonsoft.Json 0x1F4C14FDCBD Microsoft-DotNETCore-SampleProfiler)/trace.nettrace"
}
