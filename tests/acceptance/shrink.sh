# Compares the estimates of `shrink` with real builds, and follows its advice. Each app is published about ten times.
# shellcheck shell=bash disable=SC2016 source=../e2e/on_disk.sh
source "$(dirname "$0")/../e2e/on_disk.sh"
AOTKIT=${AOTKIT/checked\//}

# copy_app NAME PROPERTIES
copy_app() {
  cp -r "$ROOT/tests/apps/aot/$1" app
  echo "<Project><PropertyGroup><TargetFramework>net10.0</TargetFramework><OutputType>Exe</OutputType>
    <ImplicitUsings>enable</ImplicitUsings><RuntimeIdentifier>$(rid)</RuntimeIdentifier>$2</PropertyGroup>
    <ItemGroup><IlcArg Include='--scanfulllog' Condition='\$(FullLog) == true' /></ItemGroup></Project>" >Directory.Build.props
}

# Writes the report to measured.json, and checks that the project is left as it was.
measure_settings() {
  find app -type f -exec cksum {} + >before
  json shrink app --measure
  mv out measured.json
  find app -type f -exec cksum {} + | cmp - before
  expect_json measured.json 'all(.warnings[]; .code != "other_publish")'
  jq -r '.summary, (.rows[] | select(.measured_bytes) | "\(.bytes)\t\(.measured_bytes)\t\(.basis)\t\(.name)")' measured.json
}

# expect_close REPORT: each setting's estimate over 100 kB is within 15% of what was measured.
expect_close() {
  expect_json "$1" '($real[0].rows | map({(.name): .measured_bytes}) | add) as $real
    | all(.rows[] | select(.line and .bytes > 100000); .bytes / $real[.name] - 1 | fabs <= 0.15)' --slurpfile real measured.json
}

# program_bytes FOLDER [ARGUMENT...]: publishes the app, and prints the size of its program.
program_bytes() {
  sdk publish app -o "$1" "${@:2}" >&2
  find "$1" -type f -executable ! -name '*.dbg' -printf %s
}

# expect_good_advice APP [CALL EDIT]: EDIT is a sed script that takes the call out.
expect_good_advice() {
  local reports=(-p:IlcGenerateMstatFile=true -p:IlcGenerateDgmlFile=true) plain estimate saved settings setting
  copy_app "$1" '<PublishAot>true</PublishAot>'
  run 0 sdk publish app "${reports[@]}"
  json shrink app
  mv out first_causes.json
  plain=$(program_bytes plain "${reports[@]}" -p:FullLog=true)
  measure_settings
  jq -r '.rows[] | "\(.bytes)\t\(.basis)\t\(.name), from first causes"' first_causes.json
  expect_close measured.json
  expect_close first_causes.json
  if (($# > 1)); then
    estimate=$(jq -e --arg call "$2" 'first(.rows[] | select(.kind == "call" and (.name | test($call)))).bytes' measured.json)
    sed -i "$3" app/Program.cs
    saved=$((plain - $(program_bytes without-call)))
    echo "$2: about $estimate, and really $saved"
    ((estimate * 100 >= saved * 85 && estimate * 100 <= saved * 115)) || fail "the estimate for $2 is far off"
  fi
  mapfile -t settings < <(jq -r '.rows[] | select(.in_total) | "-p:\(.name)"' measured.json)
  saved=$((plain - $(program_bytes advised "${reports[@]}" "${settings[@]}")))
  echo "The advice saves $saved of $plain bytes"
  ((saved * 5 >= plain)) || fail "the advice saves less than 20% of the program"
  json shrink app
  for setting in "${settings[@]}"; do expect_not_in out "\"${setting#-p:}\""; done
}

test_an_app_that_reads_xml() { expect_good_advice xml XElement.Parse 's/System.Xml.Linq.XElement.Parse(xml).Value/xml/'; }
test_a_database_client() { expect_good_advice npgsql EnableArrays 's/.EnableArrays()//'; }
test_a_web_app() { expect_good_advice web; }
test_a_web_client_with_event_sources() { expect_good_advice feed; }

# The manual says that these estimates can be up to a quarter too low.
test_a_trimmed_app() {
  copy_app xml '<PublishTrimmed>true</PublishTrimmed>'
  run 0 sdk publish app
  measure_settings
  expect_json measured.json 'any(.rows[]; .kind == "switch") and all(.rows[] | select(.measured_bytes and .bytes > 100000);
    (.bytes / .measured_bytes) as $ratio | ($ratio <= 1.15 or .basis == "at most") and ($ratio >= 0.75 or .basis == "at least"))'
}

run_tests
