#!/usr/bin/env bash
# Runs every benchmark, or those named, and prints one markdown table. Run it on a quiet machine.
set -euo pipefail
cd "$(dirname "$0")"
(($#)) || set -- '*'
echo "| Job | Input | aotkit | Reading the input, and aotkit beside it | Peer | Peer takes | Faster by | Memory |"
echo "|---|--:|--:|--:|---|--:|--:|--:|"
for name in "$@"; do
  # shellcheck disable=SC2231
  for script in bench_$name.sh; do bash "$script"; done
done
