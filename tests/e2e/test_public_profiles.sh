# Profiles that dotnet-pgo wrote, against System.Reflection.Metadata.
# shellcheck shell=bash source=lib.sh
source "$(dirname "$0")/lib.sh"
needs_data

test_counts_and_names() {
  for profile in $(jq -r 'keys[] | select(startswith("mibc/"))' "$DATA/expected.json"); do
    expect_equal "$(aotkit info "$DATA/$profile" --format json | jq .summary.methods)" \
      "$(jq --arg file "$profile" '.[$file].methods' "$DATA/expected.json")" "$profile"
    expect_equal "$(aotkit mibc dump "$DATA/$profile" | jq -r '.Methods[].Method' | sort)" \
      "$(dotnet "$(oracle MibcOracle)" records "$DATA/$profile" | cut -f 2 | sort)" "$profile"
  done
}

test_a_dump_has_dotnet_pgos_forms() {
  run 0 aotkit mibc dump "$DATA/mibc/fast1brc-1.mibc" -o dump.json
  jq '[.Methods[].InstrumentationData[]?]' dump.json >elements.json
  expect_json elements.json 'map(select(.InstrumentationKind == "EdgeIntCount").Data | type) | unique == ["number"]'
  expect_json elements.json 'map(select(.InstrumentationKind == "HandleHistogramTypes").Data | length) | unique == [32]'
}

run_tests
