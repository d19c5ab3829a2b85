# The files of `make package`: linux-x64 and linux-musl-x64 as they are, win-x64 under wine and linux-arm64 under qemu-user.
# Under wine it also records the real Windows runtime. AOTKIT_WINDOWS may name an aotkit.exe to test instead.
# shellcheck shell=bash source=../e2e/lib.sh
source "$(dirname "$0")/../e2e/lib.sh"
source "$ROOT/tests/e2e/await.sh"
# shellcheck source=../../scripts/native-aot.sh
source "$ROOT/scripts/native-aot.sh"
needs_data
"$ROOT/scripts/setup.sh" acceptance
make -C "$ROOT" package ONLY=

BEFORE=$(native_app hello 10)/hello.mstat
AFTER=$(native_app hello 10 OneMoreLine)/hello.mstat
SHIPPED=$ROOT/build/shipped
export WINEPREFIX=$ROOT/build/wine WINEDEBUG=-all WINEDLLOVERRIDES='mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8

# unpack RID [EMULATOR...]: makes $SHIPPED/RID/run, which starts that archive's program.
unpack() {
  local archive=("$ROOT"/build/packages/aotkit-*-"$1".*)
  rm -rf "${SHIPPED:?}/$1"
  mkdir -p "$SHIPPED/$1"
  case $1:${AOTKIT_WINDOWS:+given} in
    win-x64:given) cp "$AOTKIT_WINDOWS" "$SHIPPED/$1/aotkit.exe" ;;
    win-*) unzip -qj "${archive[0]}" -d "$SHIPPED/$1" ;;
    *) tar -xf "${archive[0]}" -C "$SHIPPED/$1" --strip-components=1 ;;
  esac
  printf '#!/usr/bin/env bash\nexec %s %q "$@"\n' "${*:2}" "$(echo "$SHIPPED/$1"/aotkit*)" >"$SHIPPED/$1/run"
  chmod +x "$SHIPPED/$1/run"
}

# One wine server serves a whole test, which spares each command its start.
use_windows() {
  unpack win-x64 wine
  mkdir -p "$WINEPREFIX"
  wineserver -p
  trap 'wineserver -k' EXIT
  wine winecfg -v win10 >/dev/null 2>&1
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
test_musl_reads_files() { unpack linux-musl-x64 && reads_files linux-musl-x64; }
test_linux_arm64_reads_files() { unpack linux-arm64 qemu-aarch64 -L /usr/aarch64-linux-gnu && reads_files linux-arm64; }
test_windows_reads_files() { use_windows && reads_files win-x64; }

# The musl program is static, so it runs here too.
test_musl_records() {
  unpack linux-musl-x64
  AOTKIT=$SHIPPED/linux-musl-x64/aotkit bash "$ROOT/tests/e2e/test_record.sh"
}

test_the_sdk_installs_the_musl_tool_on_musl() {
  unpack linux-musl-x64
  DOTNET_RUNTIME_ID=linux-musl-x64 NUGET_PACKAGES=$PWD/cache \
    run 0 dotnet tool install aotkit --source "$ROOT/build/packages" --tool-path tools
  cmp tools/aotkit "$SHIPPED/linux-musl-x64/aotkit"
}

test_musl_programs_load_the_library() {
  unzip -qj "$ROOT"/build/packages/AotKit.Library.*.nupkg 'runtimes/linux-musl-x64/*'
  ln -s libaotkit.so libaotkit.so.1
  musl-gcc -I"$ROOT/include" "$ROOT/samples/c/largest.c" -L. -laotkit -Wl,-rpath,"$PWD" -o largest
  run 0 ./largest "$BEFORE"
  expect_in out System.
}

test_windows_paths_globs_and_pipes() {
  use_windows
  local deep traces=("$DATA"/nettrace/*.nettrace)
  deep=$(printf 'für 日本語 and a long name %s/' {1..14})
  mkdir -p "$deep"
  cp "$(framework_folder)"/System.Linq{,.Queryable}.dll "$deep"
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

windows_app() { echo "$(published behaviour-win-x64 tests/apps/Behaviour -r win-x64 --self-contained)/Behaviour.exe"; }

expect_whole_trace() { expect_json <(aotkit info "$1" --format json) '.summary | .rundown == "complete" and (.truncated | not)'; }

test_windows_records_a_program_that_it_starts() {
  use_windows
  local app
  app=$(windows_app)
  # shellcheck disable=SC1003
  run 42 windows record -o app.nettrace -- "${app%.exe}" echo 42 'two words' '' 'a"b' 'end\' 'a \"b\' '&%PATH%' <<<"typed in"
  expect_in out "typed in"
  # shellcheck disable=SC1003
  expect_in err 'two words||a"b|end\|a \"b\|&%PATH%'
  expect_whole_trace app.nettrace
  run 0 windows record --profile pgo -o app.nettrace -- "$app" parent
  expect_in out "child sees []"
  run 0 windows mibc create app.nettrace -o app.mibc
  expect_json <(aotkit mibc dump app.mibc) 'any(.Methods[]; (.Method | contains("Process.Start")) and .InstrumentationData)'
  run 0 windows record --stop-on 'JittingStarted.*Main' -o app.nettrace -- "$app" wait
  expect_whole_trace app.nettrace
  expect_json <(windows ps --format json) '.rows == []'
  run 1 windows record -- absent
  expect_in err "cannot start the program: no such file"
  echo 'echo %1' >script.cmd
  run 2 windows record -- script.cmd 'a&b'
  expect_in err "batch file"
}

test_windows_attaches_and_listens() {
  use_windows
  local app id
  app=$(windows_app)
  windows record --port aotkit-test --stop-on 'JittingStarted.*Main' -o started.nettrace >listener.out 2>listener.err &
  await grep -q 'DOTNET_DiagnosticPorts=aotkit-test$' listener.err
  local listener=$!
  DOTNET_DiagnosticPorts=aotkit-test wine "$app" wait >ready 2>&1 &
  wait $listener
  expect_whole_trace started.nettrace
  run 0 windows ps --format json
  expect_json out '[.rows[].name] == ["Behaviour"]'
  id=$(jq '.rows[0].pid' out)
  run 0 windows record -p "$id" --profile cpu --duration 1s
  expect_json <(windows top app.nettrace --samples all --format json) 'any(.rows[]; .name | contains("Thread.Sleep"))'
  run 0 windows record --port '\\.\pipe\dotnet-diagnostic-'"$id,connect" --duration 100ms
  expect_whole_trace app.nettrace
  run 1 windows record --port absent,connect
  expect_in err "cannot connect"
}

# on_console ARGUMENT...: runs with a console, whose keys come from standard input and whose screen goes to `screen`.
on_console() {
  script -qefc "stty rows 50 cols 200; $(printf '%q ' "$SHIPPED/win-x64/run" "$@")" /dev/null >screen
}

test_windows_console() {
  use_windows
  local app
  app=$(windows_app)
  cp "$BEFORE" "größe.mstat"
  on_console size "größe.mstat" < <(sleep 20)
  expect_in screen $'\e[1m'
  on_console info "fehlt-größe" < <(sleep 20) || true
  expect_in screen "fehlt-größe"
  grep -qE '\[1;31m' screen || fail "the error has no colour: $(cat -v screen)"
  NO_COLOR=1 on_console info "fehlt-größe" < <(sleep 20) || true
  ! grep -qE '\[1;31m' screen || fail "NO_COLOR is ignored"
  # Ctrl+C must not reach the program before its trace is whole. Wine 8 cannot send Ctrl+Break, so it is then killed.
  on_console record -o app.nettrace -- "$app" wait < <(await grep -q waiting screen && printf '\3' && await test -e app.nettrace) || true
  expect_whole_trace app.nettrace
  on_console events app.nettrace --format json -o '\\.\CON' -n 1 < <(sleep 20)
  expect_in screen '"schema": 1'
}

# With a stand-in for crossgen2, so only the original and a full build are timed.
test_windows_tunes() {
  use_windows
  local app compiler
  app=$(windows_app)
  compiler=$(published copying-compiler tests/apps/CopyingCompiler -r win-x64 --self-contained)/CopyingCompiler.exe
  run 0 windows tune --runs 6 -o "best für" --format json --crossgen2 "$compiler" --until-output '^wait' -- "$app" wait
  expect_json out '.summary.jitted_methods > 0 and all(.rows[:2][]; .median_ns > 0 and (.verdict | test("rejected") | not))'
  cmp "best für/Behaviour.dll" "${app%.exe}.dll"
  expect_equal "$(find . -name '.aotkit-*')" "" "scratch folders"
  expect_json <(windows ps --format json) '.rows == []'
}

test_windows_keeps_the_old_output() {
  use_windows
  run 0 windows size "$BEFORE" -o NUL
  [[ ! -s out && ! -e NUL ]] || fail "NUL was taken for a file"
  echo old >result
  chmod 444 result
  run 1 windows size "$BEFORE" -o result
  expect_in err "result: cannot write"
  run 1 windows size "$BEFORE" -o 'missing\result'
  expect_in err "make the folder first"
  cp "$BEFORE" app.mstat
  run 2 windows size app.mstat -o APP.MSTAT
  chmod 644 result
  # Nothing ever comes through the pipe after the trace's beginning.
  mkfifo pipe
  { head -c 200000 "$DATA/nettrace/filtrace-jit.nettrace" && await grep -q interrupted screen; } >pipe &
  script -qefc "$SHIPPED/win-x64/run events - --format json -o result <pipe" /dev/null >screen \
    < <(await compgen -G '.aotkit-*' && printf '\3' && sleep 10) || true
  expect_in screen interrupted
  expect_equal "$(cat result; find . -name '.aotkit-*')" old
}

test_every_platform_is_packed_with_notices() {
  local rid pattern
  for rid in linux-x64 linux-arm64 linux-musl-x64 linux-musl-arm64 win-x64 win-arm64 osx-x64 osx-arm64; do
    unpack $rid
    case $rid in
      linux-*x64) pattern='ELF.*x86-64' ;; linux-*arm64) pattern='ELF.*aarch64' ;;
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
