#!/usr/bin/env bash
# Installs what is missing for `build`, `demo`, `test`, `fuzz`, `package` or `acceptance`, with apt or Homebrew.
# The .NET SDK is not installed here.
set -euo pipefail
cd "$(dirname "$0")"
purpose=${1:-build}

is_present() {
  case $1 in
    pc:*) pkg-config --exists "${1#pc:}" 2>/dev/null ;;
    clang-rt:*) compgen -G "$(clang -print-runtime-dir 2>/dev/null)/${1#clang-rt:}*" >/dev/null ;;
    *) command -v "$1" >/dev/null ;;
  esac
}

is_needed() { [[ $1 == build || $1 == "$purpose" || ($1 == demo && $purpose == test) ]]; }

debian=() homebrew=()
while read -r needed_for probe debian_package homebrew_package; do
  if is_needed "$needed_for" && ! is_present "$probe"; then
    debian+=("$debian_package")
    [[ $homebrew_package == - ]] || homebrew+=("$homebrew_package")
  fi
done < <(grep -hv '^#' packages/*.txt)

if [[ $purpose != build ]] && ! is_present dotnet; then
  echo "The .NET 10 SDK is needed: install it and put dotnet on PATH." >&2
  exit 1
fi
((${#debian[@]})) || exit 0

if is_present apt-get; then
  as_root=(env DEBIAN_FRONTEND=noninteractive)
  ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${debian[@]}"
elif is_present brew; then
  ((${#homebrew[@]} == 0)) || brew install "${homebrew[@]}"
else
  echo "Install your system's equivalents of these Debian packages: ${debian[*]}" >&2
  exit 1
fi
