#!/usr/bin/env bash
# The commands that read the recording of a start, on a small app and a large one, through the C API too.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"
export DOTNET_ROLL_FORWARD=Major
cd "$SCRATCH"

# start TITLE ENTRY ARGUMENT...
start() {
  "$AOTKIT" record --profile wall -o wall.nettrace -- dotnet "${@:2}" >/dev/null
  "$AOTKIT" record --profile native -o native.nettrace -- dotnet "${@:2}" >/dev/null
  through_c_api "startup, $1" wall.nettrace "startup wall.nettrace" "startup wall.nettrace --format json"
  compare "report, $1" wall.nettrace "'$AOTKIT' report wall.nettrace -o page.html"
  through_c_api "roots, $1" native.nettrace "roots native.nettrace '$2'" "roots native.nettrace --app '$2' --format json"
  local command
  command=dotnet$(printf " '%s'" "${@:2}")
  ROUNDS=1 compare "startup, with its runs, $1" "$2" "'$AOTKIT' startup -- $command" "one run of the app" "$command"
  ROUNDS=1 compare "native --dry-run, $1" "$2" "'$AOTKIT' native --dry-run -- $command" "one run of the app" "$command"
}

start SiteBuilder "$(published site-builder samples/SiteBuilder)/SiteBuilder.dll"
start "the F# compiler" "$(dirname "$(csc_dll)")/../../FSharp/fsc.dll" --help
