# What docs/reference/limits.md states. A file past a limit is refused quickly and by name, and one that stays within them
# takes no more than its size warrants.
# shellcheck shell=bash source=lib.sh
source "$(dirname "$0")/lib.sh"

# Processor time, unlike the clock, does not depend on load. `ulimit -v` would stop ASan from starting, so a checked
# build has ASan watch its memory.
capped() (
  ulimit -t 10
  if grep -q __asan_init "$AOTKIT"; then
    ASAN_OPTIONS+=:hard_rss_limit_mb=700:max_allocation_size_mb=500:quarantine_size_mb=16
  elif [[ $(uname -s) == Linux ]]; then
    ulimit -v 1000000
  fi
  exec "$AOTKIT" "$@"
)

extreme() {
  local kind
  for kind; do "$ROOT/build/checked/tests/write_extreme" "$kind" "$kind"; done
}

# expect_code CODE JOB FILE [OTHER_FILE]: the library's function for that job fails with AOTKIT_ERROR_CODE.
expect_code() {
  [[ -e $3 ]] || extreme "$3"
  expect_equal "$("$ROOT/build/checked/tests/error_code" "${@:2}")" "$1" "the code of '$2' for $3"
}

# refuses FILE CAUSE ARGUMENT...: the file is the last argument. One that is not there is made by write_extreme.
refuses() {
  [[ -e $1 ]] || extreme "$1"
  run 1 capped "${@:3}" "$1"
  expect_in err "$1: "
  expect_in err "$2"
}

expect_short() { (($(wc -c <"$1") < 1000000)) || fail "$1 has $(wc -c <"$1") bytes"; }
repeat() { head -c "$2" /dev/zero | tr '\0' "$1"; }

test_archives() {
  refuses profile_bomb "past the limit of 200 times its size" mibc dump
  refuses large_profile "past the limit of 1.07 GB" mibc dump
  refuses report_bomb "past the limit of 200 times its size" size
  extreme empty_image
  refuses bundle_bomb "past the limit of 200 times its size" size empty_image -r
  expect_code UNSUPPORTED profile profile_bomb
  expect_code UNSUPPORTED profile large_profile
  expect_code UNSUPPORTED sizes report_bomb
  expect_code UNSUPPORTED sizes empty_image bundle_bomb
}

test_profiles() {
  refuses deep_type "past the limits of size and nesting" mibc dump
  refuses large_type "past the limits of size and nesting" mibc dump
  refuses shared_signature "past the limits of size and nesting" mibc dump
  refuses long_tag "limit of 4,096 characters" mibc dump
  refuses many_settings "1,000 entries" mibc dump
  refuses shared_records "overlap" mibc dump
  for file in deep_type large_type shared_signature long_tag many_settings; do expect_code UNSUPPORTED profile $file; done
  expect_code DAMAGED profile shared_records
}

test_an_offset_in_a_zipped_profile_says_what_it_counts_from() {
  extreme zipped_shared_records
  run 1 capped mibc dump zipped_shared_records
  expect_in err "zipped_shared_records: the .dll in this archive: damaged at byte "
}

test_metadata() {
  refuses long_name "limit of 16 KiB" mibc scan --all -o out.mibc
  refuses many_sections "past the limit of 96" mibc scan --all -o out.mibc
  refuses many_sections "past the limit of 96" info
  refuses shared_methods "overlap" mibc scan --all -o out.mibc
  refuses unsorted_table "limit of 20,000 rows" mibc scan --all -o out.mibc
  extreme empty_image
  for file in long_name many_sections unsorted_table; do
    expect_code UNSUPPORTED scan $file
    expect_code UNSUPPORTED info $file
    # Unlike a native library, such a file is not passed over among the references.
    expect_code UNSUPPORTED sizes empty_image $file
  done
  expect_code DAMAGED scan shared_methods
}

test_cycles_in_metadata_end() {
  extreme cycles
  run 0 capped mibc scan cycles --all --depth 5 -o out.mibc
  run 0 capped mibc dump out.mibc
  expect_json out '[.Methods[].Method] == ["[App]Heir.Main()"]'
}

test_a_type_with_very_many_methods() {
  extreme wide_type
  run 0 capped mibc scan wide_type --all -o out.mibc
  run 0 capped mibc verify out.mibc -r wide_type
}

test_a_method_with_very_many_overloads() {
  extreme many_overloads
  mv many_overloads App.dll
  run 0 capped mibc scan App.dll --all -o all.mibc
  run 0 capped mibc verify all.mibc -r App.dll
  run 0 capped mibc prune all.mibc -r App.dll -o kept.mibc
  run 0 capped info kept.mibc --format json
  expect_json out '.summary.methods == 200000'
}

test_ready_to_run_images() {
  refuses shared_instantiation "overlap" size
  refuses many_image_sections "limit of 256" size
  refuses shared_components "overlap" size
  expect_code UNSUPPORTED sizes many_image_sections
  expect_code DAMAGED sizes shared_components
  extreme empty_image
  run 0 capped size empty_image --format json
  expect_json out '.summary.total_bytes == 0'
}

test_size_reports() {
  refuses long_blob_name "limit of 4,096 characters" size
  expect_code UNSUPPORTED sizes long_blob_name
}

test_traces() {
  refuses large_block "limit of 256 MiB" info
  refuses nested_compiles "compiles are under way at once" jit
  expect_code UNSUPPORTED info large_block
  expect_code UNSUPPORTED jit nested_compiles
  extreme overlapping_code deep_fields empty_fields
  run 0 capped top overlapping_code --format json
  expect_json out '[.rows[].name] == ["[unknown]"]'
  for file in deep_fields empty_fields; do
    run 0 capped events "$file" --format json
    expect_json out '.rows[0].payload == {_undecoded: "2a"}'
  done
  extreme shared_payload
  run 0 capped events shared_payload --format json
  expect_json out '.rows[0].payload | keys == ["_undecoded"]'
}

test_a_very_deep_stack() {
  local command
  refuses deep_stack "limit of 16 KiB" tree
  extreme deepest_stack
  for command in top tree 'tree --callers Odd' 'tree --format json' 'report -o page.html' 'convert -o stacks --to '{folded,pprof,speedscope,chromium}; do
    # shellcheck disable=SC2086
    run 0 capped $command deepest_stack
  done
}

# log DEPTH NAME: that many compiles, each within the last.
log() {
  awk -v depth="$1" 'BEGIN {
    getline name
    for (i = 1; i <= 2 * depth; i++)
      printf "JIT method %6s: A:M%d<%s> () elapsed: 0s:1::%d\n", i <= depth ? "begin" : "done", i <= depth ? i : 2 * depth + 1 - i, name, i
  }' <<<"$2"
}

test_mono_files() {
  log 5000 int >nested.txt
  refuses nested.txt "compiles are under way at once" jit
  { log 1 int; repeat x 17000000; } >long.txt
  refuses long.txt "limit of 16 MiB" jit
  refuses doubling_aotprofile "64 KiB" aotprofile list
  expect_code UNSUPPORTED jit nested.txt
  expect_code UNSUPPORTED jit long.txt
  expect_code UNSUPPORTED info doubling_aotprofile
  extreme cycles
  log 1 "$(repeat '<' 100000)$(repeat '>' 100000)" | sed 's/A:M1/Heir:Main/' >generic.txt
  run 0 capped jit generic.txt --by namespace
  refuses generic.txt "none of its methods" mibc create -r cycles -o out.mibc
}

# graph NODES STATEMENTS: awk's statements are run for each node `i` but the first.
graph() {
  awk -v count="$1" '
    function link(from, to) { printf "<Link Source=\"%d\" Target=\"%d\" Reason=\"call\"/>\n", from, to }
    BEGIN {
      print "<DirectedGraph><Nodes>"
      for (i = 0; i < count; i++) printf "<Node Id=\"%d\" Label=\"%s\"/>\n", i, i == count - 1 ? "Last" : i == 1 ? "Run" : "Step"
      print "</Nodes><Links>"
      for (i = 1; i < count; i++) { '"$2"' }
      print "</Links></DirectedGraph>"
    }'
}

test_graphs() {
  { echo '<DirectedGraph><Nodes><Node Id="0" Label="'; repeat x 140000000; } >long.dgml
  refuses long.dgml "longer than" info
  expect_code UNSUPPORTED info long.dgml
  graph 100000 'link(i - 1, i)' >chain.dgml
  run 0 capped why chain.dgml Last --format json
  expect_json out '.rows | length >= 100000'
  run 0 capped why chain.dgml Last
}

test_graphs_that_are_slow_to_analyse() {
  extreme small_report
  mv small_report app.mstat
  # A long chain, in which each node also leads halfway back.
  graph 60000 'link(i - 1, i); link(i, int(i / 2) + 1)' >app.codegen.dgml.xml
  run 1 capped size app.mstat --retained --by method
  expect_in err "app.codegen.dgml.xml: the chains in this graph are too long"
  graph 2 'link(0, 1)' | sed "s/Last/Last$(repeat _ 100000)/" >label.dgml
  run 0 capped why label.dgml Last
}

test_json_files() {
  log 1 int >log.txt
  extreme cycles
  repeat '[' 100000 >deep.json
  repeat ' ' 70000000 >large.json
  refuses deep.json "depth" check log.txt --budget
  refuses large.json "MiB" check log.txt --budget
  expect_code UNSUPPORTED budget deep.json log.txt
  expect_code UNSUPPORTED budget large.json log.txt
  expect_code UNSUPPORTED method-list deep.json cycles
  expect_code UNSUPPORTED method-list large.json cycles
  refuses large.json "64 MiB" dotnet-pgo create-mibc-from-method-list -r cycles -o out.mibc --method-list
  refuses deep.json "depth" dotnet-pgo create-mibc-from-method-list -r cycles -o out.mibc --method-list
  echo '{"runtime": "CoreClr", "os": "'"$(repeat x 5000)"'", "architecture": "x64",
    "methods": [{"type": "Heir, App", "name": "Main"}]}' >long.json
  run 1 capped dotnet-pgo create-mibc-from-method-list -r cycles -o out.mibc --method-list long.json
  expect_in err "4,096 bytes each"
  { echo '{"command": "tune",'; repeat ' ' 5000000; } >tune.json
  refuses tune.json "over 4 MB" report -o page.html
}

test_patterns_do_not_backtrack_for_ever() {
  log 200 "$(repeat a 60)!ab" >log.txt
  run 0 capped jit log.txt --include '(a+)+b' --format json
  expect_json out '.rows | length == 200'
  run 0 capped jit log.txt --exclude '(a|aa)+!b' --format json
  expect_json out '.rows | length == 200'
  run 2 capped jit log.txt --include '(a*)*\1b'
  expect_in err "refers back to a group"
}

test_names_that_double_are_cut() {
  extreme doubling_name doubling_report
  run 0 capped mibc dump doubling_name
  expect_short out
  expect_json out '.Methods[0].Method | endswith("...")'
  run 0 capped size doubling_report --by method --format json
  expect_short out
}

test_endless_scans() {
  refuses endless_generics "Tree.Grow" mibc scan --all -o out.mibc
  refuses shared_body "IL to read" mibc scan --all -o out.mibc
  expect_code UNSUPPORTED scan shared_body
}

test_a_method_that_instantiates_itself() {
  extreme deep_generics
  run 0 capped mibc scan deep_generics --all -o out.mibc
  expect_in err "left out 1 instantiation with very deeply nested type arguments"
}

test_a_response_file_that_names_itself() {
  echo @self.rsp >self.rsp
  run 2 capped dotnet-pgo @self.rsp
  expect_in err self.rsp
}

test_an_endless_pipe() {
  run 1 capped info - < <(yes)
  expect_in err "standard input: "
}

run_tests
