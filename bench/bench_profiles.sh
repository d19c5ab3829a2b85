#!/usr/bin/env bash
# mibc scan and mibc merge, beside a plain program on System.Reflection.Metadata that does the same jobs.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

PEER=$(oracle ProfilePeer)
FRAMEWORK=$(framework_folder)
XAML_APP=$(published xaml-app tests/apps/XamlApp)
EMPTY_APP=$(published empty-app tests/apps/Empty)


make_fleet() {
  "$AOTKIT" mibc scan "$FRAMEWORK" --all --keep-declined -o "$SCRATCH/all.mibc"
  dotnet "$PEER" fleet "$SCRATCH/all.mibc" 100 100000 "$OUT"
}
FLEET=$(cached fleet-profiles "$ROOT/tests/oracles/ProfilePeer/Fleet.cs" make_fleet)

cat "$FRAMEWORK"/*.dll >"$SCRATCH/framework"
ROUNDS=3 compare "mibc scan --all, the shared framework" "$SCRATCH/framework" \
  "'$AOTKIT' mibc scan '$FRAMEWORK' --all -o '$SCRATCH/ours.mibc'" \
  "System.Reflection.Metadata" "dotnet '$PEER' scan '$SCRATCH/theirs.mibc' '$FRAMEWORK'/*.dll"

compare "mibc scan, one app assembly" "$XAML_APP/XamlApp.dll" \
  "'$AOTKIT' mibc scan '$XAML_APP/XamlApp.dll' -o '$SCRATCH/ours.mibc'" \
  "an empty .NET process" "dotnet '$EMPTY_APP/Empty.dll'"

cat "$FLEET"/*.mibc >"$SCRATCH/fleet"
ROUNDS=1 compare "mibc merge, 100 profiles of 100,000 methods" "$SCRATCH/fleet" \
  "'$AOTKIT' mibc merge '$FLEET' -o '$SCRATCH/ours.mibc'" \
  "System.Reflection.Metadata" "dotnet '$PEER' merge '$SCRATCH/theirs.mibc' '$FLEET'/*.mibc"
