#!/usr/bin/env bash
# Writing the page beside `top` and `size`, whose time it may take three times; then its size and time to open.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"
# shellcheck source=traces.sh
source "$ROOT/bench/traces.sh"
# shellcheck source=../scripts/native-aot.sh
source "$ROOT/scripts/native-aot.sh"
# shellcheck source=../tests/e2e/page.sh
source "$ROOT/tests/e2e/page.sh"

generate_report() { size_generator "$OUT/big" 2.2 200000; }

trace=${TRACE:-$(large_trace)}
sizes=$(cached sizes-200000 "$ROOT/tests/apps/SizeGenerator" generate_report)/big.mstat
page=$SCRATCH/page.html

compare "report, with 200,000 methods" "$trace" "'$AOTKIT' report '$trace' '$sizes' -o '$page'" \
  "aotkit top, then size" "'$AOTKIT' top '$trace' && '$AOTKIT' size '$sizes'"
megabytes=$(awk -v bytes="$(wc -c <"$page")" 'BEGIN { printf "%.1f", bytes / 1e6 }')
echo "| opening that page in Chromium | $megabytes MB | $(browser_script open-times "$page") | | | | | |"
