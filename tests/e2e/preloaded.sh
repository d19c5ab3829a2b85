# shellcheck shell=bash disable=SC2034
# Builds tests/apps/Preloaded. Source it after lib.sh and tune.sh.

# compile_part NAME FOLDER [OPTION...]: the compiler is called directly, because a project for each would take far longer.
compile_part() {
  local sources=$ROOT/tests/apps/Preloaded framework compiler references
  framework=$(framework_folder)
  compiler=$(compgen -G "$DOTNET_ROOT/sdk/10.*/Roslyn/bincore/csc.dll" | tail -1)
  references=("$framework"/System.{Private.CoreLib,Runtime,Console,Linq,Formats.Asn1}.dll)
  mkdir -p "$2"
  env "${SDK_SETTINGS[@]}" dotnet "$compiler" -nologo -noconfig -nostdlib -optimize -deterministic -target:library "${references[@]/#/-r:}" \
    -out:"$2/$1.dll" "${@:3}" "$sources/$1.cs" "$sources/Witness.cs"
}

build_preloaded() {
  local name
  for name in Plain Values Initialized OwnHook; do compile_part $name "$OUT/app"; done
  compile_part Numbers "$OUT/app" -r:"$OUT/app/Plain.dll"
  compile_part Optional "$OUT/app/extra"
  compile_part Numbers "$OUT/rebuilt" -r:"$OUT/app/Plain.dll" -debug:embedded
  compile_part Plain "$OUT/rebuilt" -define:REBUILT
  compile_part Plain "$OUT/initialized" -define:INITIALIZED
  compile_part Values "$OUT/rebuilt" -define:REBUILT
  compile_part Preloaded "$OUT/app" -target:exe -r:"$OUT"/app/{Plain,Values,Numbers,Initialized,extra/Optional}.dll
  jq -n '{runtimeOptions: {framework: {name: "Microsoft.NETCore.App", version: "10.0.0"}, configProperties: {STARTUP_HOOKS: "OwnHook"}}}' \
    >"$OUT/app/Preloaded.runtimeconfig.json"
}

PRELOADED=$(cached preloaded "$ROOT/tests/apps/Preloaded" build_preloaded)
# The hook does nothing on one core.
export DOTNET_PROCESSOR_COUNT=2
