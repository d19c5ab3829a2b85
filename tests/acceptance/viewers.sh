# The exports in the programs that they are meant for. Needs npm, and micromamba for Go's pprof and DuckDB.
# shellcheck shell=bash source=../e2e/lib.sh
source "$(dirname "$0")/../e2e/lib.sh"
source "$ROOT/tests/e2e/stacks.sh"
needs_micromamba

# shellcheck disable=SC2031 # cached sets OUT
install_programs() { micromamba create -y -p "$OUT/env" -c conda-forge go-nocgo duckdb-cli; }
# shellcheck disable=SC2031
install_packages() { npm install --prefix "$OUT" speedscope@1.25.0 ajv-cli@5.0.0; }
PATH=$(cached viewers /dev/null install_programs)/env/bin:$PATH
MODULES=$(cached speedscope /dev/null install_packages)/node_modules

TRACES=("$(stacks_trace)")
for trace in filtrace-threadpool perfview-heartrate perfview-net3 sentry-sample; do
  [[ ! -e $DATA/nettrace ]] || TRACES+=("$DATA/nettrace/$trace.nettrace")
done

test_speedscope_files_pass_its_schema() {
  for trace in "${TRACES[@]}"; do
    for samples in managed all; do
      run 0 aotkit convert "$trace" --to speedscope --samples $samples -o profile.json
      run 0 "$MODULES/.bin/ajv" validate --strict=false -s "$MODULES/speedscope/dist/release/file-format-schema.json" -d profile.json
    done
  done
}

# `convert` spells type arguments and parameters as dotnet-trace does, and `top` as C# does.
plain_names() { sed -E 's/[(].*//; s/`[0-9]+//g; :a; s/<[^<>]*>//; s/\[[^][]*\]//; ta' | sort; }

test_pprof_counts_what_top_counts() {
  for trace in "${TRACES[@]}"; do
    run 0 aotkit convert "$trace" --to pprof --samples all -o profile.pb.gz
    run 0 go tool pprof -top -sample_index=samples -nodefraction=0 profile.pb.gz
    expect_equal "$(cat err)" "" "pprof's complaints"
    sed -nE 's/^ *([0-9]+) +[^ ]+% +[^ ]+% +([1-9][0-9]*) +[^ ]+% +/\1 \2 /p' out | grep -v 'odd;' | plain_names >theirs
    aotkit top "$trace" --samples all --exclude 'odd;' --format json 2>/dev/null | jq -r '.rows[] | select(.total_samples > 0) |
      "\(.self_samples) \(.total_samples) \(if .module == "" then "" else .module + "!" end)\(.name)"' | plain_names | diff - theirs
  done
}

test_duckdb_loads_the_events() {
  for trace in "$(events_trace)" "${TRACES[@]}"; do
    local events
    events=$(aotkit info "$trace" --format json 2>/dev/null | jq .summary.events)
    for format in jsonl csv; do
      run 0 aotkit events "$trace" --format $format -o events.$format
      expect_equal "$(duckdb -csv -noheader -c "create table e as from 'events.$format'; select count(payload) from e")" \
        "$events" "$trace as $format"
    done
  done
}

# DuckDB infers types from the first rows, which here have one field between them.
test_duckdb_takes_new_fields_after_many_rows() {
  aotkit events "$(stacks_trace)" --event ThreadSample --format jsonl >samples
  { for _ in {1..40}; do cat samples; done; aotkit events "$(events_trace)" --provider Shapes --format jsonl; } >events.jsonl
  expect_equal "$(duckdb -csv -noheader -c "select payload->>'count' from 'events.jsonl' where name = 'Order'")" 3
}

run_tests
