#!/usr/bin/env bash
# Size reports beside a Mono.Cecil reader, and graphs beside expat, on an ASP.NET Core app.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"
# shellcheck source=../scripts/native-aot.sh
source "$ROOT/scripts/native-aot.sh"

before=$(native_app web 10)/web.mstat
after=$(native_app web 10 OneMoreLine)/web.mstat
graph=${before%.mstat}.scan.dgml.xml
cecil=$(oracle MstatCecil)
expat=$(expat_oracle)

compare "size" "$before" "'$AOTKIT' size '$before' --format json" Mono.Cecil "dotnet '$cecil' size '$before'"
compare "diff of sizes" "$after" "'$AOTKIT' diff '$before' '$after' --no-graph --format json" \
  Mono.Cecil "dotnet '$cecil' diff '$before' '$after' assembly"
compare "diff of sizes by method" "$after" "'$AOTKIT' diff '$before' '$after' --by method --no-graph --format json" \
  Mono.Cecil "dotnet '$cecil' diff '$before' '$after'"
compare "loading a graph (info)" "$graph" "'$AOTKIT' info '$graph'" "expat, only parsing" "'$expat' '$graph'"
compare "why, with the report" "$graph" "'$AOTKIT' why '$before' Regex.IsMatch" "expat, only parsing" "'$expat' '$graph'"
