#!/usr/bin/env bash
# The page's browser tests in Debian's Firefox. `make test` runs them in Chromium.
AOTKIT=${AOTKIT:-$(cd "$(dirname "$0")/../.." && pwd)/build/aotkit}
# shellcheck source=../e2e/lib.sh
source "$(dirname "$0")/../e2e/lib.sh"
# shellcheck source=../e2e/page_inputs.sh
source "$ROOT/tests/e2e/page_inputs.sh"

test_the_page_in_firefox() { PAGE_BROWSER=firefox-esr check_the_page; }

run_tests
