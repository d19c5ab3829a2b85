# shellcheck shell=bash
# What every end-to-end test sources. A test is a function named test_*, and a script ends with run_tests.
# Each test runs in an empty folder of its own. `bash test_x.sh NAME...` runs only those tests.
set -euo pipefail
shopt -s inherit_errexit
# shellcheck source=../../scripts/dotnet.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/dotnet.sh"

AOTKIT=${AOTKIT:-$ROOT/build/checked/aotkit}
# Public files with known answers. They are no part of the project.
DATA=${AOTKIT_TEST_DATA:-$ROOT/../shared/data}
# A sanitizer's finding must not look like an ordinary failure.
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1
export AOTKIT_CACHE=$FIXTURES/cache
SELECTED_TESTS=("$@")

aotkit() { "$AOTKIT" "$@"; }

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# Call before run_tests: CTest shows the whole script as skipped.
needs_data() {
  [[ -e $DATA/expected.json ]] && return
  echo "skipped: the public test files are not in $DATA"
  exit 77
}

# The same, for a script that gets programs from conda-forge.
needs_micromamba() {
  command -v micromamba >/dev/null && return
  echo "skipped: this needs micromamba"
  exit 77
}

# run STATUS COMMAND...: expects that exit status, and leaves the streams in the files `out` and `err`.
run() {
  local expected=$1 status=0
  shift
  "$@" >out 2>err || status=$?
  [[ $status == "$expected" ]] || fail "$* exited with $status, not $expected: $(head -c 4000 err)"
}

expect_equal() { [[ $1 == "$2" ]] || fail "${3:-value}: got '$1', expected '$2'"; }
# expect_in FILE TEXT
expect_in() { grep -qF -- "$2" "$1" || fail "'$2' is not in $1: $(head -c 2000 "$1")"; }
expect_not_in() { ! grep -qF -- "$2" "$1" || fail "'$2' is in $1"; }
# expect_json FILE FILTER [JQ OPTION...]: the jq filter must be true.
expect_json() { jq -e "${@:3}" "$2" "$1" >/dev/null || fail "$2 is false for $1: $(head -c 2000 "$1")"; }

run_tests() {
  local test status failures=0 scratch
  scratch=$(mktemp -d)
  ((${#SELECTED_TESTS[@]})) || mapfile -t SELECTED_TESTS < <(compgen -A function test_)
  for test in "${SELECTED_TESTS[@]}"; do
    mkdir "$scratch/$test"
    set +e
    (set -e && cd "$scratch/$test" && "$test")
    status=$?
    set -e
    if ((status == 0)); then echo "ok     $test"; else echo "FAILED $test"; failures=$((failures + 1)); fi
  done
  rm -rf "$scratch"
  ((failures == 0))
}
