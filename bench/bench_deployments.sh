#!/usr/bin/env bash
# The commands for deployments, from a small folder to the whole SDK, through the C API and MSBuild too.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"
# shellcheck source=../scripts/packaged.sh
source "$ROOT/scripts/packaged.sh"

small=$(published site-builder samples/SiteBuilder)
large=$(dirname "$(dotnet_tool NSwag.ConsoleCore 14.8.0 dotnet-nswag.dll)")
package=$(find "${large%/tools/*}" -name '*.nupkg' -print -quit)
sdk_folder=$(dirname "$(csc_dll)")/../..
cd "$SCRATCH"

# deployment TITLE PATH
deployment() {
  through_c_api "size --on-disk, $1" "$2" "on-disk '$2'" "size '$2' --on-disk --format json"
  through_c_api "shrink, $1" "$2" "shrink '$2'" "shrink '$2' --format json"
  compare "size --on-disk --by method, $1" "$2" "'$AOTKIT' size '$2' --on-disk --by method"
  compare "diff --on-disk with itself, $1" "$2" "'$AOTKIT' diff '$2' '$2' --on-disk"
  compare "report, $1" "$2" "'$AOTKIT' report '$2' --on-disk -o page.html"
}

time_msbuild_budget() {
  local publish=(dotnet publish -v:quiet -tl:off -o published -p:UseSharedCompilation=false --self-contained
    -p:AotKitBudget=budget.json -p:AotKitBudgetOnDisk=true)
  enter_copy Packaged
  echo '{"total": {"max": "1 GB"}}' >budget.json
  "${publish[@]}" >&2
  compare "check --on-disk, a self-contained app" published "'$AOTKIT' check published --on-disk --budget budget.json"
  echo "| MSBuild: the same budget | | $(targets_time 'find obj -name check.stamp -delete' "${publish[@]}") ms | | | | | |"
}

deployment SiteBuilder "$small"
deployment NSwag "$large"
deployment "NSwag's package" "$package"
deployment "the .NET SDK" "$sdk_folder"
compare "why on IL, NSwag" "$large" "'$AOTKIT' why '$large' YamlDotNet"
prepare_packages bench
time_msbuild_budget
