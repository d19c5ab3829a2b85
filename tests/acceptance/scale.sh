# shellcheck shell=bash
# How time and memory grow with the input. Source it after tests/e2e/lib.sh. It needs GNU time.

# measure ARGUMENT...: runs aotkit, and sets `seconds` of processor time and peak `kilobytes`.
measure() {
  local user system
  run 0 /usr/bin/time -o used -f '%U %S %M' "$AOTKIT" "$@"
  read -r user system kilobytes <used
  seconds=$(jq -n "$user + $system")
  printf '       %s: %.2f s, %d MB\n' "${*#"$FIXTURES"/}" "$seconds" $((kilobytes / 1024))
}

# expect_linear FACTOR SMALL LARGE COMMAND [OPTION...]: the large file may take twice as long again as its size
# accounts for, as caches give out. Sets `small_kilobytes` as well.
expect_linear() {
  local command
  read -ra command <<<"$4"
  measure "${command[@]}" "$2" "${@:5}"
  local small_seconds=$seconds
  # shellcheck disable=SC2034 # for the caller
  small_kilobytes=$kilobytes
  measure "${command[@]}" "$3" "${@:5}"
  # A virtual machine is slow to supply memory that it has not used lately, so a slow run gets a second try.
  jq -en "$seconds < 2 * $1 * $small_seconds" >/dev/null || measure "${command[@]}" "$3" "${@:5}"
  jq -en "$seconds < 2 * $1 * $small_seconds" >/dev/null || fail "$4 is not linear"
}
