# shellcheck shell=bash
# await COMMAND...: tries it until it succeeds, for about a minute. Source it after lib.sh.
await() {
  for _ in {1..1200}; do
    ! "$@" >/dev/null 2>&1 || return 0
    sleep 0.05
  done
  fail "waited in vain for: $*"
}
