#!/usr/bin/env bash
# Runs the acceptance tests one after another, since many of them time things. Each one's output, with the tables for
# docs/performance.md, goes to build/acceptance/NAME.log.
#   run.sh [REGEX]   runs only the scripts whose names match
set -euo pipefail
cd "$(dirname "$0")/../.."
mkdir -p build/acceptance

# The scripts that only others source.
libraries='^(run|apps|hosts|scale)$'
failed=0 ran=0
for script in tests/acceptance/*.sh; do
  name=$(basename "$script" .sh)
  [[ ! $name =~ $libraries && $name =~ ${1:-.} ]] || continue
  started=$SECONDS outcome=ok ran=$((ran + 1))
  AOTKIT=$PWD/build/aotkit bash "$script" >"build/acceptance/$name.log" 2>&1 || case $? in
    77) outcome=skipped ;;
    *) outcome=FAILED failed=$((failed + 1)) ;;
  esac
  printf '%-8s %-18s %5d s  build/acceptance/%s.log\n' $outcome "$name" $((SECONDS - started)) "$name"
done
((ran)) || { echo "No acceptance test matches '$1'." >&2; exit 2; }
((failed == 0))
