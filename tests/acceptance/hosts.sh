# shellcheck shell=bash
# Other runtimes than the installed one. Source it after lib.sh.

# make_host MAJOR [OPTION...]: for `cached`. A dotnet with only that version's frameworks, from the runtime packs.
make_host() {
  local installed pack name version packages=${NUGET_PACKAGES:-$HOME/.nuget/packages}
  installed=$(dirname "$(readlink -f "$(command -v dotnet)")")
  publish_into "$OUT/web" "$ROOT/tests/apps/Web" -p:DotnetVersion="$1" -r "$(rid)" --self-contained "${@:2}" || return
  cp -r "$installed/dotnet" "$installed/host" "$OUT"
  for name in Microsoft.NETCore.App Microsoft.AspNetCore.App; do
    version=$(jq -r --arg name $name '.runtimeOptions.includedFrameworks[] | select(.name == $name).version' "$OUT/web/Web.runtimeconfig.json")
    pack=$packages/${name,,}.runtime.$(rid)/$version/runtimes/$(rid)
    mkdir -p "$OUT/shared/$name/$version"
    find "$pack" -type f -exec cp {} "$OUT/shared/$name/$version" \;
  done
}
