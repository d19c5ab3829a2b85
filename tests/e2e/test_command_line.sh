# What every command shares: help, usage errors, refusals and output files.
# shellcheck shell=bash source=lib.sh
source "$(dirname "$0")/lib.sh"

commands() { aotkit --help | sed -nE 's/^  ([a-z-]+( [a-z]+)?) .*/\1/p'; }

test_every_command_has_help() {
  (($(commands | wc -l) >= 5)) || fail "the commands are not listed"
  while read -r command; do
    # shellcheck disable=SC2086
    run 0 aotkit $command --help
    [[ -s out && ! -s err ]] || fail "$command has no help on standard output"
  done < <(commands)
}

test_wrong_usage_is_status_2_with_a_hint() {
  run 2 aotkit
  run 2 aotkit mibc
  expect_in err "mibc create"
  run 2 aotkit recrod
  expect_in err "did you mean 'record'"
  run 2 aotkit info file --fromat json
  expect_in err "did you mean --format"
  run 2 aotkit info file --format yaml
  run 2 aotkit info file -n many
  run 2 aotkit info one two
  run 2 aotkit mibc create app.nettrace
  expect_in err "--output FILE is needed"
}

test_other_trace_formats_are_refused_by_name() {
  printf '\x14\0\0\0!FastSerialization.1\x05\x05\x01' >old.nettrace
  run 1 aotkit info old.nettrace
  expect_in err "old.nettrace: this is a .netperf trace"
  { printf '\0\0\1\0' && head -c 68 /dev/zero && printf '\2\0\2\xc0\x80\1\0\0' && head -c 500 /dev/zero; } >windows.nettrace
  run 1 aotkit events windows.nettrace --count
  expect_in err "windows.nettrace: this is a Windows .etl"
  run 1 aotkit mibc create windows.nettrace -o app.mibc
  expect_in err ".etl"
}

test_unusable_inputs_are_named_with_the_cause() {
  run 1 aotkit info missing
  expect_in err "missing: cannot open: no such file"
  : >empty
  run 1 aotkit info empty
  expect_in err "empty: this is empty"
  printf 'Nettrace\x14\0\0' >stub
  run 1 aotkit info stub
  expect_in err "stub: the trace is cut inside its header"
  run 1 aotkit mibc dump "$(framework_folder)/System.Linq.dll"
  expect_in err "this is a .NET assembly, but a .mibc profile is needed"
}

test_a_name_cannot_drive_the_terminal() {
  run 1 aotkit info $'\e[2Jname'
  expect_in err '\x1b[2Jname'
}

test_the_include_rules_catch_a_breach() {
  mkdir -p src/model
  echo '#include "base/vec.h"' >src/model/sound.c
  run 0 "$ROOT/scripts/check-includes.sh" "$PWD"
  echo '#include "os/input.h"' >src/model/breach.c
  run 1 "$ROOT/scripts/check-includes.sh" "$PWD"
  expect_in err "src/model/breach.c must not include os/input.h"
}

run_tests
