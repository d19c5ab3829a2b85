#!/usr/bin/env bash
# The main jobs through the C API and the MSBuild targets beside the command line, and through the C# library beside
# what its users would write instead.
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
pair=$(generated_profiles 2 100000)
cd "$SCRATCH"

time_c_api() {
  local medium large
  medium=$(medium_trace) large=$(large_trace)
  # job NAME INPUT ARGUMENTS [COMMAND]
  job() { through_c_api "$1" "$2" "$1 $3" "${4:-$1 $3 --format json}"; }
  job size "$before" "'$before'"
  job diff "${after%.mstat}.scan.dgml.xml" "'$before' '$after'"
  job why "${before%.mstat}.scan.dgml.xml" "'$before' Regex.IsMatch"
  job jit "$large" "'$large'"
  job top "$large" "'$large'"
  job create "$medium" "'$medium' made.mibc" "mibc create '$medium' -o made.mibc"
  job dump "$pair/1.mibc" "'$pair/1.mibc'" "mibc dump '$pair/1.mibc'"
}

time_csharp_library() {
  local user="dotnet user/LibraryUser.dll" cecil peer large huge ROUNDS=3
  cecil="dotnet '$(oracle MstatCecil)'" peer="dotnet '$(oracle ProfilePeer)'"
  large=$(generated_reports 100000) huge=$(generated_reports 1000000)/after.mstat
  (enter_copy LibraryUser && dotnet publish -v:quiet -p:UseSharedCompilation=false -o "$SCRATCH/user") >&2
  # sizes TITLE BEFORE AFTER
  sizes() {
    compare "C# library: totals, $1" "$2" "$user totals '$2' Kind Assembly Namespace" Mono.Cecil "$cecil size '$2'"
    compare "C# library: every item, named, $1" "$2" "$user largest '$2'" Mono.Cecil "$cecil items '$2'"
    compare "C# library: diff by type, $1" "$2" "$user size-diff '$2' '$3'" Mono.Cecil "$cecil diff '$2' '$3' type"
  }
  sizes "an ASP.NET Core app" "$before" "$after"
  ROUNDS=1 sizes "100,000 methods" "$large/before.mstat" "$large/after.mstat"
  ROUNDS=1 compare "C# library: every item, named, a million methods" "$huge" "$user largest '$huge'" Mono.Cecil "$cecil items '$huge'"
  compare "C# library: every method of a profile" "$pair/1.mibc" "$user methods '$pair/1.mibc'" \
    System.Reflection.Metadata "dotnet '$(oracle MibcOracle)' records '$pair/1.mibc'"
  compare "C# library: diff of profiles" "$pair/1.mibc" "$user profile-diff '$pair/1.mibc' '$pair/2.mibc'" \
    System.Reflection.Metadata "$peer diff '$pair/1.mibc' '$pair/2.mibc'"
}

time_msbuild_targets() {
  local publish=(dotnet publish -v:quiet -tl:off -o published -p:UseSharedCompilation=false -p:PublishReadyToRun=true
    -p:AotKitStaticProfile=all -p:AotKitBudget=budget.json)
  enter_copy Packaged
  mkdir profiles
  cp "$pair/1.mibc" profiles
  echo '{"total": {"max": "1 GB"}}' >budget.json
  "${publish[@]}" >&2
  local enter idle busy direct
  enter="cd '$(dirname "$(find obj -name scan.rsp)")'"
  idle=$(targets_time true "${publish[@]}")
  busy=$(targets_time "$enter && rm static.mibc pruned.mibc check.stamp" "${publish[@]}")
  direct=$("$ROOT/build/measure" "$ROUNDS" "$enter && '$AOTKIT' @scan.rsp && '$AOTKIT' @merge.rsp && '$AOTKIT' @check.rsp && \
    '$AOTKIT' mibc prune merged.mibc -r @assemblies.txt --absent stale -o pruned.mibc" | awk '{ printf "%.0f", $1 * 1000 }')
  echo "| MSBuild: our targets in an unchanged publish | | $idle ms | | | | | |"
  echo "| MSBuild: scan, merge with 100,000 methods, prune and check | | $busy ms | | command line | $direct ms | | |"
}

time_c_api
prepare_packages bench
time_csharp_library
time_msbuild_targets
