#!/usr/bin/env bash
# Enforces the layers of docs/architecture.md: a folder includes itself, base, and what its line below names.
set -euo pipefail
cd "${1:-$(dirname "$0")/..}/src"

allowed_for() {
  case $1 in
    base/* | os/* | codec/* | model/* | table/*) echo "" ;;
    format/ecma335/*) echo "codec format/pe" ;;
    format/mibc/* | format/mstat/* | format/r2r/*) echo "codec format/pe format/ecma335" ;;
    format/*) echo "codec" ;;
    import/*) echo "format model os codec" ;;
    export/*) echo "format model codec" ;;
    analysis/* | render/*) echo "model table codec" ;;
    collect/*) echo "os format codec" ;;
    api/*) echo "aotkit os codec format model import export table analysis render collect" ;;
    cli/*) echo "aotkit os codec format model import export table analysis render collect api" ;;
  esac
}

faults=0
while IFS=: read -r file _ directive; do
  header=${directive#*\"} header=${header%%\"*}
  own=${file%%/*}
  [[ $own != format ]] || own=${file%/*}
  for folder in base "$own" $(allowed_for "$file"); do
    [[ $header != "$folder"/* ]] || continue 2
  done
  echo "src/$file must not include $header" >&2
  faults=1
done < <(grep -rHn --include='*.[ch]' '^#include "' -- *)

if grep -rnE --include='*.[ch]' '_WIN32|__APPLE__|__linux__|<uv\.h>|<unistd\.h>' -- * | grep -v '^os/' >&2; then
  echo "platform code belongs in src/os" >&2
  faults=1
fi
exit $faults
