#!/usr/bin/env bash
# The page's layout, types and lint rules.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"
# shellcheck source=page.sh
source "$ROOT/tests/e2e/page.sh"

test_the_page_passes_prettier_tsc_and_eslint() {
  need_web_packages
  npm --prefix "$WEB" run --silent lint
}

run_tests
