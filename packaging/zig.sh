# shellcheck shell=bash
# Puts zig on the PATH. Debian does not have it, so it comes from conda-forge and goes into build/zig.

use_zig() {
  local installer
  ! command -v zig >/dev/null || return 0
  PATH=$ROOT/build/zig/bin:$PATH
  ! command -v zig >/dev/null || return 0
  for installer in micromamba mamba conda; do
    command -v $installer >/dev/null || continue
    $installer create --yes --quiet --prefix "$ROOT/build/zig" --override-channels --channel conda-forge zig=0.15.2
    return
  done
  echo "Building the packages needs zig 0.15. Put it on the PATH, or install micromamba, with which this command gets it." >&2
  return 1
}
