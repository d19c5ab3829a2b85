# Measures `startup` and the gate on time, and prints the tables of docs/performance.md. With no arguments it runs every
# part, in about eight minutes on a quiet machine. It needs perf and GNU time, and fetches the real apps from NuGet.
#   startup.sh planted [KIND...]  the error for each kind of planted delay, on the main thread and behind an await
#   startup.sh mixed              the same for all the kinds of work in one start, of which tracing slows some far more
#   startup.sh real [APP...]      ilspycmd, pwsh, garnet, orders or avalonia, with the split that `perf` sees
#   startup.sh gate [TIMES]       how often, under load, the gate fails a start that is 10% slower and passes an unchanged one
#   startup.sh scale              time and memory on a long start, and on very many awaits and exceptions
# shellcheck shell=bash disable=SC2016,SC2317 source=../e2e/lib.sh
source "$(dirname "$0")/../e2e/lib.sh"
AOTKIT=${RELEASE:-$ROOT/build/aotkit}
export DOTNET_ROLL_FORWARD=Major POWERSHELL_TELEMETRY_OPTOUT=1 POWERSHELL_UPDATECHECK=Off
PORT=$((20000 + RANDOM % 10000))
DELAYS=$(published delays tests/apps/Delays)/Delays.dll
mkdir -p "$ROOT/build/acceptance/startup"
cd "$ROOT/build/acceptance/startup"

# Each is the argument of the app, the cause and the name that the delay must get.
WAITS=('Sleep sleep Plant.Sleep' 'Delay sleep Plant.Delay' 'Lock sleep Plant.Hold' 'TimeOut lock Plant.TimeOut'
  'Child child_process Plant.Child' 'AwaitChild child_process Plant.AwaitChild' 'Receive network Plant.Receive'
  'AwaitReceive network Plant.AwaitReceive' 'Starve thread_pool Plant.Starve' 'Retry sleep Plant.Retry')
WORK=('Read file Plant.Read' 'Join computing Plant.Compute' 'Initialize static_constructors Plant+Table..cctor'
  'Collect gc Plant.Collect' 'Reflect reflection Plant.Reflect' 'Emit reflection Plant.Emit' 'Throw exceptions Plant.Throw'
  'Compile jit Plant.Compile' 'LoadTypes type_loading Plant.LoadTypes' 'LoadAssemblies assembly_loading Plant.LoadAssemblies'
  'Prepare preparing_code Plant.Prepare' 'Compress native_code Plant.Compress')
# A plain start has these two causes as well, so the delay is what the cause gains, under any name.
AROUND=('Host host' 'Exit shutdown')

needs() { command -v "$1" >/dev/null || fail "this needs $1, which 'scripts/setup.sh acceptance' installs"; }

# until_within_bounds COMMAND...: even a quiet machine stalls now and then, so a miss gets two more tries. All are shown.
until_within_bounds() {
  for _ in 1 2 3; do
    "$@" >try.txt
    cat try.txt
    grep -q MISSED try.txt || return 0
  done
  missed=$((missed + 1))
}

# measure REPORT RUNS ARGUMENT...: the app's own stopwatch goes to the file `took` in the untraced runs.
measure() {
  local launch='exec "$@" >>"took${DOTNET_DiagnosticPorts:+-traced}"'
  [[ $3 != Host=* ]] || launch="sleep 0.1; $launch"
  set -- "${@/Host=100/Sleep=0}"
  # The handler prints its time, and must not be the one to set up the console.
  [[ $3 != Exit=* ]] || set -- "$@" Sleep=0
  rm -f took*
  aotkit startup --runs "$2" --recordings "${RECORDINGS:-1}" --format json -o "$1" -- sh -c "$launch" sh dotnet "$DELAYS" "${@:3}"
}

# plant RUNS PLACE PLANT...: plants them all in one start, and prints a row for each, which may be off by $PERCENT and
# $SLACK_MS together. The first run only fills the caches.
plant() {
  local runs=$1 place=$2 plant kind cause name arguments=()
  shift 2
  for plant; do arguments+=("$place${plant%% *}=100"); done
  measure planted.json "$runs" "${arguments[@]/Throw=100/Throw=500}"
  printf 'Host 100000000\n%.0s' 1 2 >>took
  for plant; do
    read -r kind cause name <<<"$plant"
    sed -n "s/^$place$kind //p" took | jq -rs --arg kind "$place$kind" --arg cause "$cause" --arg name "$name" \
      --argjson percent "${PERCENT:-10}" --argjson slack "${SLACK_MS:-0}e6" --slurpfile planted planted.json --slurpfile plain plain.json '
      def time: [.[0].rows[] | select(.cause == $cause and (.name == $name or $name == "")).wall_ns] | add // 0;
      (.[1:] | sort | (length / 4 | floor) as $ends | .[$ends:length - $ends] | add / length) as $took |
      (($planted | time) - ($plain | time)) as $ns | ($ns / $took * 100 - 100 | round) as $error |
      (($ns - $took | fabs) > $took * $percent / 100 + $slack) as $is_missed |
      "| \($kind) | \($cause) | \($took / 1e6 | round) | \($ns / 1e6 | round) | \($error)% |\(if $is_missed then " MISSED" else "" end)"'
  done
}

begin_table() {
  measure plain.json 9 Sleep=0
  echo "| Delay | Cause | Planted ms | Reported ms | Error |"
}

planted() {
  local place plant runs
  begin_table
  for place in '' pool:; do
    for plant in "${WAITS[@]}" "${WORK[@]}" "${AROUND[@]}"; do
      [[ $# == 0 || " $* " == *" ${plant%% *} "* ]] || continue
      [[ -z $place || $plant == *Plant* ]] || continue
      if [[ ${WAITS[*]} == *"$plant"* ]]; then runs=3; else runs=9; fi
      until_within_bounds plant "$runs" "$place" "$plant"
    done
  done
}

# The total says nothing about any one row here, so the bound is wider.
mixed() {
  begin_table
  PERCENT=20 SLACK_MS=10 RECORDINGS=3 until_within_bounds plant 15 '' "${WORK[@]}"
}

# Each app sets the `command` that starts it, and the `options` that say where its start ends.
use_ilspycmd() { command=("$(dotnet_tool ilspycmd 9.1.0.7988 ilspycmd.dll)" --disable-updatecheck "$(framework_folder)/System.Web.HttpUtility.dll"); }
use_avalonia() { command=("$(published xaml-app tests/apps/XamlApp)/XamlApp.dll"); }

use_pwsh() {
  command=("$(dotnet_tool PowerShell 7.6.10 pwsh.dll)" -NoProfile -Command '1..5 | ForEach-Object { $_ * $_ } | Measure-Object -Sum | ConvertTo-Json')
  command[0]=${command[0]/\/win\//\/unix\/}
}

use_garnet() {
  command=("$(dotnet_tool garnet-server 2.2.13 GarnetServer.dll)" --bind 127.0.0.1 --port "$PORT" --memory 64m --index 1m)
  options=(--until-port "$PORT")
}

use_orders() {
  command=("$(published real-orders tests/apps/Orders)/Orders.dll" "$PORT")
  options=(--request "http://127.0.0.1:$PORT/health" --request "http://127.0.0.1:$PORT/orders")
}

# Prints how `perf` splits the processor time of untraced runs: under the JIT, elsewhere in the runtime or its host, and
# the rest. `check` is only a way to have the app started and ended. The threads that optimize, finalize and collect in the
# background are left out, since the start does not wait for them.
split_by_perf() {
  echo '{"startup_time": {"max": "1 h"}}' >any.json
  perf record -q -g -e cpu-clock -F 500 -o perf.data -- "$AOTKIT" check --budget any.json --runs 6 "${options[@]}" \
    --command "dotnet$(printf ' "%s"' "${command[@]}")" >/dev/null
  perf script -i perf.data -F comm,ip,dso 2>/dev/null | awk -v RS= -F '\n' '
    $1 ~ /^(aotkit|libuv|\.NET (Tiered|Finalizer|BGC))/ { next }
    { all++; for (i = 2; i < NF && $i ~ /kernel|libc\.|libstdc|libgcc/; i++) continue }
    /libclrjit/ { jit++; next }
    $i ~ /libcoreclr|libhost|ld-linux/ { runtime++ }
    END { printf "%.0f%%, %.0f%%, %.0f%%", 100 * jit / all, 100 * runtime / all, 100 * (all - jit - runtime) / all }'
}

# The rows must add up to within 10% of the untraced time, and 90% of that must have a cause.
account_for() {
  aotkit startup "${options[@]}" --by cause --format json -o "$1.json" -- dotnet "${command[@]}"
  jq -r --arg app "$1" --arg perf "$2" '
    def sum(causes): [.rows[] | select(.cause | IN(causes)).wall_ns] | add // 0;
    (sum("host", "runtime", "assembly_loading", "type_loading", "preparing_code", "jit", "gc", "shutdown") - .summary.compiling_ns) as $runtime |
    [.summary.compiling_ns, $runtime, sum("computing", "static_constructors", "reflection", "exceptions", "native_code", "file")] as $parts |
    ([.rows[].wall_ns] | add) as $total | .summary |
    "| \($app) | \(.wall_ns / 1e6 | round) | \(.paced_ns / 1e6 | round) | \(.traced_ns / 1e6 | round) | \(.explained_percent | floor)% | " +
    "\($parts | map("\(100 * . / ($parts | add) | round)%") | join(", ")) | \($perf) |" +
    if .explained_percent < 90 or ($total / .wall_ns - 1 | fabs) > 0.1 then " MISSED" else "" end' "$1.json"
}

real() {
  local name command options split
  needs perf
  (($#)) || set -- ilspycmd pwsh garnet orders avalonia
  # PowerShell would compile ahead on a second thread, which `perf` counts and the critical path does not.
  export DOTNET_MultiCoreJitMinNumCpus=1000
  echo "| App | Untraced ms | Rows before scaling | Traced ms | Explained | Compiling, other work of the runtime, the rest | The same by perf |"
  for name; do
    options=()
    "use_$name"
    split=$(split_by_perf)
    until_within_bounds account_for "$name" "$split"
  done
}

# gate_round NUMBER: the slower app sleeps for a tenth of its start longer, whatever the load on the machine is now.
gate_round() {
  local same=0 slower=0 ms check=(aotkit check --budget budget.json --format json --baseline-command "dotnet '$DELAYS' Sleep=50")
  "${check[@]}" --all --command "dotnet '$DELAYS' Sleep=050" >"same$1.json" || same=$?
  ms=$(jq '.rows[0].baseline / 1e7 | round' "same$1.json")
  "${check[@]}" --command "dotnet '$DELAYS' Sleep=$((50 + ${ms:-15}))" >"slower$1.json" || slower=$?
  jq -rs --arg statuses "$same $slower" '[$statuses] + map(.summary | "\(.runs) pairs, \(.time_change) \(.cause_1 // "")") | join(" | ")' \
    "same$1.json" "slower$1.json"
}

# The rounds run side by side, two for each processor, so that they are each other's load.
gate() {
  local times=${1:-20} workers=$((2 * $(getconf _NPROCESSORS_ONLN))) worker round failed passed
  echo '{"startup_time": {"max_growth": "5%"}}' >budget.json
  echo "Both exit statuses | The unchanged app | The slower app"
  {
    for ((worker = 0; worker < workers; worker++)); do
      for ((round = worker; round < times; round += workers)); do gate_round $round; done &
    done
    wait
  } | tee gate.txt
  passed=$(awk '$1 == 0 { n++ } END { print n + 0 }' gate.txt)
  failed=$(awk '$2 == 3 { n++ } END { print n + 0 }' gate.txt)
  echo "Of $times, the gate passed the unchanged app $passed times, and failed the slower one $failed times."
  missed=$((missed + (20 * passed < 19 * times) + (20 * failed < 19 * times)))
}

# analyse ARGUMENT...: records a start, and prints the median time of five analyses. It leaves the peak memory in `kb`.
analyse() {
  local seconds
  aotkit record --profile wall -o scale.nettrace "$@" >/dev/null
  rm -f times.txt
  for _ in 1 2 3 4 5; do /usr/bin/time -a -o times.txt -f '%e %M' "$AOTKIT" startup scale.nettrace -o scale.txt; done
  rm scale.nettrace
  read -r seconds kb < <(sort -n times.txt | sed -n 3p)
  echo "$seconds s, $kb kB"
  [[ $seconds == 0.[0-4]* ]] || missed=$((missed + 1))
}

scale() {
  local command options kb tenth_kb
  needs /usr/bin/time
  use_orders
  DOTNET_ReadyToRun=0 analyse "${options[@]}" -- dotnet "${command[@]}"
  analyse -- dotnet "$DELAYS" {Throw,Hop}=185
  tenth_kb=$kb
  analyse -- dotnet "$DELAYS" {Throw,Hop}=1850
  ((kb < 2 * tenth_kb)) || fail "ten times as many events take twice the memory"
}

all() {
  local part
  for part in planted mixed real gate scale; do
    echo "## $part, after $SECONDS s"
    bash "$ROOT/tests/acceptance/startup.sh" $part || missed=$((missed + 1))
  done
}

missed=0
"${@:-all}"
((missed == 0)) || fail "${1:-a part} broke its bounds"
