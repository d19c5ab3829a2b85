#!/usr/bin/env bash
# What the packages cost: the C# library beside Mono.Cecil, the dotnet tool, the MSBuild targets, and after
# `make package` the shipped binary beside the development build.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"
# shellcheck source=../scripts/native-aot.sh
source "$ROOT/scripts/native-aot.sh"
# shellcheck source=../scripts/packaged.sh
source "$ROOT/scripts/packaged.sh"

before=$(native_app web 10)/web.mstat
after=$(native_app web 10 OneMoreLine)/web.mstat
cecil=$(oracle MstatCecil)
[[ ! -e $ROOT/build/packages/SHA256SUMS ]] || AOTKIT_PACKAGES=${AOTKIT_PACKAGES:-$ROOT/build/packages}
prepare_packages bench
cd "$SCRATCH"
publish="dotnet publish -v:quiet -p:UseSharedCompilation=false -o published"

(enter_copy LibraryUser && $publish && mv published "$SCRATCH/user") >&2
user="dotnet user/LibraryUser.dll"
compare "C# library: totals" "$before" "$user totals '$before' Kind Assembly Namespace" Mono.Cecil "dotnet '$cecil' size '$before'"
compare "C# library: every item, named" "$before" "$user items '$before'" Mono.Cecil "dotnet '$cecil' size '$before'"
compare "C# library: diff" "$before" "$user size-diff '$before' '$after'" Mono.Cecil "dotnet '$cecil' diff '$before' '$after'"

install_packaged_tool tool >&2
beside_development() { compare "dotnet tool: $1" "$2" "tool/aotkit $3" "development build" "'$AOTKIT' $3"; }
graph=${before%.mstat}.scan.dgml.xml
beside_development size "$before" "size '$before' --format json"
beside_development diff "$after" "diff '$before' '$after' --by method --no-graph --format json"
beside_development why "$graph" "why '$before' Regex.IsMatch"

enter_copy Packaged
publish+=" --no-restore -p:PublishReadyToRun=true"
dotnet restore -v:quiet -p:PublishReadyToRun=true -r "$(rid)" >&2
cp -r . ../without
compare "AotKit.Build: an unchanged publish" Program.cs "$publish" "no profile" "cd ../without && $publish -p:AotKitStaticProfile=false"
