# shellcheck shell=bash
# Generated size reports and profiles for the benchmarks. Source it after lib.sh; each function prints a folder.
# shellcheck source=../scripts/native-aot.sh
source "$ROOT/scripts/native-aot.sh"

generate_reports() { size_generator "$OUT/before" 2.2 $(($1 - $1 / 100)) && size_generator "$OUT/after" 2.2 "$1"; }

# generated_reports METHODS: before.mstat and after.mstat, which differ in nearly every method.
generated_reports() { cached "reports-$1" "$ROOT/tests/apps/SizeGenerator" generate_reports "$1"; }

generate_profiles() {
  "$AOTKIT" mibc scan "$(framework_folder)" --all --keep-declined -o "$OUT/all.dll" &&
    dotnet "$(oracle ProfilePeer)" fleet "$OUT/all.dll" "$1" "$2" "$OUT" && rm "$OUT/all.dll"
}

# generated_profiles COUNT METHODS: 1.mibc and so on, of the framework's methods, a tenth of them with counts.
generated_profiles() { cached "profiles-$1-$2" "$ROOT/tests/oracles/ProfilePeer/Fleet.cs" generate_profiles "$1" "$2"; }

# at_two_scales JOB INPUT ARGUMENTS: a million methods beside a hundred thousand. In INPUT and ARGUMENTS, METHODS
# stands for the number. The last two cells say how many times the time and the memory grew.
at_two_scales() {
  ROUNDS=3 compare "$1, a million methods" "${2//METHODS/1000000}" "'$AOTKIT' ${3//METHODS/1000000}" \
    "100,000 methods" "'$AOTKIT' ${3//METHODS/100000}" |
    awk -F '|' -v OFS='|' '{ $8 = sprintf(" %.1f times as long ", $4 / $7); $9 = sprintf(" %.1f times ", $9 / 100); print }'
}
