#!/usr/bin/env bash
# The dotnet tool beside the development build. After `make package` that is the binary that ships.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"
# shellcheck source=inputs.sh
source "$ROOT/bench/inputs.sh"
# shellcheck source=traces.sh
source "$ROOT/bench/traces.sh"
# shellcheck source=../scripts/packaged.sh
source "$ROOT/scripts/packaged.sh"

before=$(native_app web 10)/web.mstat
after=$(native_app web 10 OneMoreLine)/web.mstat
profile=$(generated_profiles 2 100000)/1.mibc
[[ ! -e $ROOT/build/packages/SHA256SUMS ]] || AOTKIT_PACKAGES=${AOTKIT_PACKAGES:-$ROOT/build/packages}
prepare_packages bench
cd "$SCRATCH"

install_packaged_tool tool >&2
beside_development() { compare "dotnet tool: $1" "$2" "tool/aotkit $3" "development build" "'$AOTKIT' $3"; }
graph=${before%.mstat}.scan.dgml.xml
beside_development size "$before" "size '$before' --format json"
beside_development diff "$after" "diff '$before' '$after' --by method --no-graph --format json"
beside_development why "$graph" "why '$before' Regex.IsMatch"
beside_development "size --by method" "$before" "size '$before' --by method --format json"
beside_development "mibc dump" "$profile" "mibc dump '$profile'"
beside_development "mibc merge" "$profile" "mibc merge '$profile' '$profile' -o merged.mibc"

medium=$(medium_trace) large=$(large_trace)
beside_development "mibc create" "$medium" "mibc create '$medium' -o made.mibc"
for command in "events --count" jit top "convert --to speedscope -o made.json"; do
  beside_development "${command% -o *}" "$large" "$command '$large'"
done
beside_development jit-times "$(mono_log)" "jit-times '$(mono_log)'"
