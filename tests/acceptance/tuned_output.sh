# What `tune` delivers for a web app: it survives runtime patches, keeps its throughput, is the same build on a loaded
# machine, and is quick to make again.
# shellcheck shell=bash source=../e2e/lib.sh
source "$(dirname "$0")/../e2e/lib.sh"
# shellcheck source=../e2e/hosts.sh
source "$ROOT/tests/e2e/hosts.sh"
source "$ROOT/tests/e2e/await.sh"
AOTKIT=${RELEASE:-$ROOT/build/aotkit}

web_app() { published "web-portable-$1" tests/apps/Web -p:DotnetVersion="$1" -p:UseAppHost=false; }

# tuned_runs_on MAJOR TUNED_ON OTHER...
tuned_runs_on() {
  local app version dotnet
  app=$(web_app "$1")
  export DOTNET_ROLL_FORWARD=Major
  aotkit tune -o tuned --runs 6 --format json -- "$(web_host "$2")/dotnet" "$app/Web.dll" >report.json 2>log
  expect_json report.json '.summary.chosen | test("^full")'
  for version in "${@:2}"; do
    dotnet=$(web_host "$version")/dotnet
    jit_listing listing "$dotnet" tuned/Web.dll >printed
    expect_equal "$(cat printed)" "$("$dotnet" "$app/Web.dll")" "the output on $version"
    echo "tuned on $2, it JITs $(jitted_methods listing | wc -l) methods on $version; full ReadyToRun JITted $(jq '.rows[1].jitted_methods' report.json) on $2"
  done
}

test_dotnet_8() { tuned_runs_on 8 8.0.31 8.0.0 8.0.34; }
test_dotnet_9() { tuned_runs_on 9 9.0.20 9.0.4 9.0.23; }
test_dotnet_10() { tuned_runs_on 10 10.0.12 10.0.0 10.0.15; }
test_dotnet_11() { tuned_runs_on 10 11.0.0; }

# requests_a_second FOLDER, once the runtime has replaced the hot code.
requests_a_second() {
  local port=$((20000 + RANDOM % 10000))
  dotnet "$1/Orders.dll" $port >/dev/null &
  await curl -sf --noproxy '*' -o /dev/null "http://127.0.0.1:$port/health"
  wrk -t 1 -c 8 -d 20s "http://127.0.0.1:$port/orders" >/dev/null
  wrk -t 1 -c 8 -d 8s "http://127.0.0.1:$port/orders" | awk '/^Requests.sec/ { print int($2) }'
  kill $!
}

# It takes the builds that `tune.sh orders` leaves.
test_the_api_keeps_its_throughput() {
  local original tuned
  original=$(requests_a_second "$(published real-orders tests/apps/Orders)")
  tuned=$(requests_a_second "$ROOT/build/acceptance/tune-orders/tuned")
  echo "requests a second: $original as published, $tuned tuned"
  ((tuned * 100 >= original * 90)) || fail "the tuned API is slower"
}

test_ten_tunes_on_a_loaded_machine_choose_one_build() {
  local app
  app=$(published site-builder samples/SiteBuilder)
  for _ in $(seq "$(getconf _NPROCESSORS_ONLN)"); do timeout 600 sh -c 'while :; do :; done' & done
  trap 'jobs -p | xargs kill' EXIT
  for _ in {1..10}; do aotkit tune -o tuned --force --format json -- dotnet "$app/SiteBuilder.dll" 2>log | jq -r .summary.chosen; done >chosen
  sort chosen | uniq -c
  expect_equal "$(sort -u chosen | wc -l)" 1 "the number of builds"
}

test_a_second_tune_is_quick() {
  local started first
  export AOTKIT_CACHE=$PWD/cache DOTNET_ROLL_FORWARD=Major
  cp -r "$(dirname "$(dotnet_tool ilspycmd 9.1.0.7988 ilspycmd.dll)")" app
  local command=(dotnet app/ilspycmd.dll --disable-updatecheck "$(framework_folder)/System.Web.HttpUtility.dll")
  started=$SECONDS
  aotkit tune -o tuned -- "${command[@]}" &>log
  first=$((SECONDS - started)) started=$SECONDS
  echo >>app/ilspycmd.dll
  aotkit tune -o tuned --force --format json -- "${command[@]}" >report.json 2>log
  echo "the first took $first s, and after a change to the app's own assembly the second took $((SECONDS - started)) s"
  # These are the changed assembly in two builds, and the image of generics.
  expect_json report.json '.summary.compiled_images == 3'
}

run_tests
