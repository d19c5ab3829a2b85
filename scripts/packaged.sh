# shellcheck shell=bash
# Uses the packages as a user does, from outside the checkout. Source it after dotnet.sh.

# Packs the development build, unless AOTKIT_PACKAGES names a folder of packages, and sets PACKAGES. Packages of one
# version differ from build to build, so they get a cache of their own; the user's cache serves the rest.
prepare_packages() {
  PACKAGES=${AOTKIT_PACKAGES:-$FIXTURES/host-packages}
  if [[ -z ${AOTKIT_PACKAGES:-} ]]; then
    [[ -z $(find "$ROOT/build/aotkit" -newer "$PACKAGES.done" 2>/dev/null) ]] || rm "$PACKAGES.done"
    cached host-packages "$ROOT/packaging" "$ROOT/packaging/package.sh" --host "$PACKAGES" >/dev/null
  fi
  export NUGET_FALLBACK_PACKAGES=${NUGET_PACKAGES:-$HOME/.nuget/packages}
  export RestorePackagesPath=$FIXTURES/package-cache-$1 RestoreAdditionalProjectSources=$PACKAGES NuGetAudit=false
  mkdir -p "$NUGET_FALLBACK_PACKAGES"
  rm -rf "$RestorePackagesPath"/aotkit*
}

# enter_copy APP: copies tests/apps/APP to a folder with an awkward name, and goes there.
enter_copy() { cp -r "$ROOT/tests/apps/$1" "$1 für (日本) & co" && cd "$1 für (日本) & co" || return; }

# install_packaged_tool FOLDER
install_packaged_tool() { NUGET_PACKAGES=$RestorePackagesPath dotnet tool install aotkit --source "$PACKAGES" --tool-path "$1"; }
