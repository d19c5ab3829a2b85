#!/usr/bin/env bash
# The commands on profiles, beside plain programs on System.Reflection.Metadata that do the same jobs, and on generated
# profiles of two sizes.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"
# shellcheck source=inputs.sh
source "$ROOT/bench/inputs.sh"

peer="dotnet '$(oracle ProfilePeer)'"
lister="dotnet '$(oracle MibcOracle)'"
framework=$(framework_folder)
app=$(published xaml-app tests/apps/XamlApp)
empty=$(published empty-app tests/apps/Empty)
pair=$(generated_profiles 2 100000)
fleet=$(generated_profiles 100 100000)
generated_profiles 2 1000000 >/dev/null
cd "$SCRATCH"

# beside_peer JOB INPUT ARGUMENTS PEER
beside_peer() { ROUNDS=${ROUNDS_HERE:-3} compare "$1" "$2" "'$AOTKIT' $3" System.Reflection.Metadata "$4"; }

compare "mibc scan, one app assembly" "$app/XamlApp.dll" "'$AOTKIT' mibc scan '$app/XamlApp.dll' -o small.mibc" \
  "an empty .NET process" "dotnet '$empty/Empty.dll'"
for arguments in "info" "mibc dump" "mibc merge -o merged.mibc small.mibc" "diff small.mibc" "mibc verify -r '$app'"; do
  compare "$(cut -d ' ' -f 1-2 <<<"$arguments" | sed 's/ small.*//'), that app's profile" small.mibc "'$AOTKIT' $arguments small.mibc"
done

cat "$framework"/*.dll >all-assemblies
beside_peer "mibc scan --all, the shared framework" all-assemblies "mibc scan '$framework' --all -o ours.mibc" \
  "$peer scan theirs.mibc '$framework'/*.dll"
cat "$fleet"/*.mibc >all-profiles
ROUNDS_HERE=1 beside_peer "mibc merge, 100 profiles of 100,000 methods" all-profiles "mibc merge '$fleet' -o ours.mibc" \
  "$peer merge theirs.mibc '$fleet'/*.mibc"

one=$pair/1.mibc other=$pair/2.mibc
beside_peer "info, 100,000 methods" "$one" "info '$one'" "$peer totals '$one'"
beside_peer "mibc dump, 100,000 methods" "$one" "mibc dump '$one'" "$lister records '$one'"
beside_peer "diff of profiles, 100,000 methods" "$one" "diff '$one' '$other'" "$peer diff '$one' '$other'"
compare "dotnet-pgo dump, 100,000 methods" "$one" "'$AOTKIT' dotnet-pgo dump -i '$one' -o dump.json"
compare "dotnet-pgo merge, 100,000 methods" "$one" "'$AOTKIT' dotnet-pgo merge -i '$one' -i '$other' -o ours.mibc"
compare "dotnet-pgo compare-mibc, 100,000 methods" "$one" "'$AOTKIT' dotnet-pgo compare-mibc -i '$one' -i '$other'"

# Most methods of the larger profile are made up, and so are stale.
one=$FIXTURES/profiles-2-METHODS/1.mibc other=$FIXTURES/profiles-2-METHODS/2.mibc
at_two_scales "mibc dump" "$one" "mibc dump '$one'"
at_two_scales "mibc merge" "$one" "mibc merge '$one' '$other' -o ours.mibc"
at_two_scales "mibc verify" "$one" "mibc verify '$one' -r '$framework' || test \$? = 3"
at_two_scales "mibc prune" "$one" "mibc prune '$one' -r '$framework' -o ours.mibc"
at_two_scales "diff of profiles" "$one" "diff '$one' '$other' --by method --format json"

# No generator writes these, so they need the public test files.
mono=${AOTKIT_TEST_DATA:-$ROOT/../shared/data}/aotprofile/maui.aotprofile
if [[ -e $mono ]]; then
  compare "aotprofile list, MAUI's profile" "$mono" "'$AOTKIT' aotprofile list '$mono' --format json"
  compare "aotprofile filter, MAUI's profile" "$mono" "'$AOTKIT' aotprofile filter '$mono' --exclude Handler -o less.aotprofile"
fi
