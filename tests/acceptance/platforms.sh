# The files of `make package`: linux-x64 as it is, win-x64 under wine and linux-arm64 under qemu-user.
# shellcheck shell=bash source=../e2e/lib.sh
source "$(dirname "$0")/../e2e/lib.sh"
# shellcheck source=../../scripts/native-aot.sh
source "$ROOT/scripts/native-aot.sh"
needs_data
"$ROOT/scripts/setup.sh" acceptance

BEFORE=$(native_app hello 10)/hello.mstat
AFTER=$(native_app hello 10 OneMoreLine)/hello.mstat
SHIPPED=$ROOT/build/shipped
export WINEPREFIX=$ROOT/build/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8

# unpack RID [EMULATOR...]: makes $SHIPPED/RID/run, which starts that archive's program.
unpack() {
  local archive=("$ROOT"/build/packages/aotkit-*-"$1".*)
  rm -rf "${SHIPPED:?}/$1" && mkdir -p "$SHIPPED/$1"
  if [[ $1 == win-* ]]; then unzip -qj "${archive[0]}" -d "$SHIPPED/$1"; else tar -xf "${archive[0]}" -C "$SHIPPED/$1" --strip-components=1; fi
  printf '#!/usr/bin/env bash\nexec %s %q "$@"\n' "${*:2}" "$(echo "$SHIPPED/$1"/aotkit*)" >"$SHIPPED/$1/run"
  chmod +x "$SHIPPED/$1/run"
}

# One wine server serves a whole test, which spares each command its start.
use_windows() {
  unpack win-x64 wine
  mkdir -p "$WINEPREFIX" && wineserver -p && trap 'wineserver -k' EXIT
  wineboot >/dev/null 2>&1
}
windows() { "$SHIPPED/win-x64/run" "$@"; }

# same RID ARGUMENT...: prints the bytes that the development build prints.
same() {
  aotkit "${@:2}" >expected 2>/dev/null
  run 0 "$SHIPPED/$1/run" "${@:2}"
  cmp out expected || fail "$1 differs in ${*:2}"
}

reads_files() {
  local script trace=$DATA/nettrace/filtrace-threadpool.nettrace
  for script in public_traces public_stacks public_mono public_profiles; do
    AOTKIT=$SHIPPED/$1/run bash "$ROOT/tests/e2e/test_$script.sh"
  done
  same "$1" jit "$trace" --format json
  same "$1" tree "$trace" --include 'Thread|Task'
  same "$1" convert "$trace" --to speedscope -o -
  same "$1" mibc scan "$(framework_folder)/System.Linq.dll" --all --by method --format csv -o scanned.mibc
  same "$1" mibc dump scanned.mibc
  same "$1" size "$BEFORE" --by method --format csv
  same "$1" why "$AFTER" Audit
  same "$1" diff "$BEFORE" "$AFTER" --by type --format markdown
  same "$1" size "$(framework_folder)/System.Linq.dll" --by type --format json
}

test_linux_x64_reads_files() { unpack linux-x64 && reads_files linux-x64; }
test_linux_arm64_reads_files() { unpack linux-arm64 qemu-aarch64 -L /usr/aarch64-linux-gnu && reads_files linux-arm64; }
test_windows_reads_files() { use_windows && reads_files win-x64; }

test_windows_paths_globs_and_pipes() {
  use_windows
  local deep traces=("$DATA"/nettrace/*.nettrace)
  deep=$(printf 'für 日本語 and a long name %s/' {1..14})
  mkdir -p "$deep" && cp "$(framework_folder)"/System.Linq{,.Queryable}.dll "$deep"
  aotkit mibc scan "$deep" --all -o "é.mibc" >/dev/null
  run 0 windows mibc scan "${deep//\//\\}system.linq*.DLL" --all -o "$deep/é.mibc"
  cmp "é.mibc" "$deep/é.mibc"
  run 0 windows mibc merge "$deep/é.mibc" --uncompressed -o "$deep/é.mibc"
  run 0 windows mibc prune "$deep/é.mibc" -r "$deep" -o "$deep/é.mibc"
  run 0 windows info '**\*.Queryable.dll'
  expect_in out System.Linq.Queryable
  run 1 windows info "fehlt-日本.mstat"
  expect_in err "fehlt-日本.mstat"
  aotkit events "${traces[0]}" --count >expected
  windows events - --count < <(cat "${traces[0]}") | cmp - expected
}

test_windows_listens_on_a_named_pipe() {
  use_windows
  run 1 windows record --port aotkit-test,connect -o dialled.nettrace
  expect_in err "cannot connect"
  windows record --port aotkit-test -o app.nettrace >listener.out 2>listener.err &
  for _ in {1..100}; do grep -q waiting listener.err || sleep 0.3; done
  expect_in listener.err aotkit-test
  # The other end is no runtime, so this fails too, but only after it has connected.
  run 1 windows record --port aotkit-test,connect -o dialled.nettrace
  expect_not_in err "cannot connect"
}

test_every_platform_is_packed_with_notices() {
  local rid pattern
  for rid in linux-x64 linux-arm64 win-x64 win-arm64 osx-x64 osx-arm64; do
    unpack $rid
    case $rid in
      linux-x64) pattern='ELF.*x86-64' ;; linux-arm64) pattern='ELF.*aarch64' ;;
      win-x64) pattern='PE32\+.*x86-64' ;; win-arm64) pattern='PE32\+.*Aarch64' ;;
      osx-x64) pattern='Mach-O.*x86_64' ;; osx-arm64) pattern='Mach-O.*arm64' ;;
    esac
    unzip -qj "$ROOT"/build/packages/AotKit.Library.*.nupkg "runtimes/$rid/*" -d $rid
    expect_equal "$(file "$SHIPPED/$rid"/aotkit* $rid/* | grep -cE "$pattern")" 2 $rid
    for name in zlib PCRE2 Jansson libuv xxHash; do expect_in "$SHIPPED/$rid/THIRD-PARTY-NOTICES.txt" "= $name ="; done
    unzip -p "$ROOT"/build/packages/AotKit.Build.*.nupkg "tools/$rid/*" | cmp - "$SHIPPED/$rid"/aotkit*
  done
}

run_tests
