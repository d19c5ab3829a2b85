# Measures `startup` and the gate on time, and prints the tables of docs/performance.md.
#   startup.sh planted [KIND...]  the error for each kind of planted delay, on the main thread and behind an await
#   startup.sh mixed              the same for all the kinds of work in one start, of which tracing slows some far more
#   startup.sh real [APP...]      ilspycmd, pwsh, garnet, orders or avalonia, with the split that `perf` sees
#   startup.sh gate [TIMES]       how often the gate fails a start that is 10% slower, and passes an unchanged one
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
  'AwaitReceive network Plant.AwaitReceive' 'Starve thread_pool Plant.Starve')
WORK=('Read file Plant.Read' 'Join computing Plant.Compute' 'Initialize static_constructors Plant+Table..cctor'
  'Collect gc Plant.Collect' 'Reflect reflection Plant.Reflect' 'Emit reflection Plant.Emit' 'Throw exceptions Plant.Throw'
  'Compile jit Plant.Compile' 'LoadTypes type_loading Plant.LoadTypes' 'LoadAssemblies assembly_loading Plant.LoadAssemblies'
  'Prepare preparing_code Plant.Prepare' 'Compress native_code Plant.Compress')
# No call causes these two, so they are what their rows gain over those of a plain start.
AROUND=('Host host' 'Exit shutdown')

# measure REPORT RUNS ARGUMENT...: the app's own stopwatch goes to the file `took` in the untraced runs.
measure() {
  local launch='exec "$@" >>"took${DOTNET_DiagnosticPorts:+-traced}"'
  [[ $3 != Host=* ]] || launch="sleep 0.1; $launch"
  set -- "${@/Host=100/Sleep=0}"
  rm -f took*
  aotkit startup --runs "$2" --recordings "${RECORDINGS:-1}" --format json -o "$1" -- sh -c "$launch" sh dotnet "$DELAYS" "${@:3}"
}

# plant RUNS PLACE PLANT...: plants them all in one start, and prints a row for each. The first run only fills the caches.
plant() {
  local runs=$1 place=$2 plant kind cause name arguments=()
  shift 2
  for plant; do arguments+=("$place${plant%% *}=100"); done
  measure planted.json "$runs" "${arguments[@]/Throw=100/Throw=500}"
  printf 'Host 100000000\n%.0s' 1 2 >>took
  for plant; do
    read -r kind cause name <<<"$plant"
    sed -n "s/^$place$kind //p" took | jq -rs --arg kind "$place$kind" --arg cause "$cause" --arg name "$name" \
      --slurpfile planted planted.json --slurpfile plain plain.json '
      def time: [.[0].rows[] | select(.cause == $cause and .name == $name).wall_ns] | add // 0;
      (.[1:] | sort | (length / 4 | floor) as $ends | .[$ends:length - $ends] | add / length) as $took |
      (($planted | time) - ($plain | time)) as $ns | ($ns / $took * 100 - 100 | round) as $error |
      "| \($kind) | \($cause) | \($took / 1e6 | round) | \($ns / 1e6 | round) | \($error)% |\(if ($error | fabs) > 10 then " MISSED" else "" end)"'
  done
}

# tabulate COMMAND...: fails if a row is off by more than 10%.
tabulate() {
  measure plain.json 9 Sleep=0
  echo "| Delay | Cause | Planted ms | Reported ms | Error |"
  "$@" | tee planted.txt
  ! grep -q MISSED planted.txt
}

plant_each() {
  local place plant runs
  for place in '' pool:; do
    for plant in "${WAITS[@]}" "${WORK[@]}" "${AROUND[@]}"; do
      [[ $# == 0 || " $* " == *" ${plant%% *} "* ]] || continue
      [[ -z $place || $plant == *Plant* ]] || continue
      if [[ ${WAITS[*]} == *"$plant"* ]]; then runs=3; else runs=9; fi
      plant "$runs" "$place" "$plant"
    done
  done
}

planted() { tabulate plant_each "$@"; }
mixed() { RECORDINGS=3 tabulate plant 15 '' "${WORK[@]}"; }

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

real() {
  local name command options
  (($#)) || set -- ilspycmd pwsh garnet orders avalonia
  # PowerShell would compile ahead on a second thread, which `perf` counts and the critical path does not.
  export DOTNET_MultiCoreJitMinNumCpus=1000
  echo "| App | Untraced ms | Rows before scaling | Traced ms | Explained | Compiling, other work of the runtime, the rest | The same by perf |"
  for name; do
    options=()
    "use_$name"
    aotkit startup "${options[@]}" --save-trace "$name.nettrace" --by cause --format json -o "$name.json" -- dotnet "${command[@]}"
    jq -r --arg app "$name" --arg perf "$(split_by_perf)" '
      def sum(causes): [.rows[] | select(.cause | IN(causes)).wall_ns] | add // 0;
      (sum("host", "runtime", "assembly_loading", "type_loading", "preparing_code", "jit", "gc", "shutdown") - .summary.compiling_ns) as $runtime |
      [.summary.compiling_ns, $runtime, sum("computing", "static_constructors", "reflection", "exceptions", "native_code", "file")] as $parts | .summary |
      "| \($app) | \(.wall_ns / 1e6 | round) | \(.paced_ns / 1e6 | round) | \(.traced_ns / 1e6 | round) | \(.explained_percent | floor)% | " +
      "\($parts | map("\(100 * . / ($parts | add) | round)%") | join(", ")) | \($perf) |"' "$name.json"
  done
}

# The app sleeps for so much longer that its start is 10% slower, whatever the load on the machine is now.
gate() {
  local times=${1:-20} baseline="dotnet $DELAYS Sleep=50" ms status failed=0 passed=0 i
  echo '{"startup_time": {"max_growth": "5%"}}' >budget.json
  for ((i = 0; i < times; i++)); do
    status=0
    aotkit check --budget budget.json --all --format json --baseline-command "$baseline" --command "dotnet $DELAYS Sleep=050" >same.json || status=$?
    passed=$((passed + (status == 0)))
    ms=$(jq '.rows[0].baseline / 1e7 | round' same.json)
    status=0
    aotkit check --budget budget.json --format json --baseline-command "$baseline" --command "dotnet $DELAYS Sleep=$((50 + ${ms:-15}))" >slower.json || status=$?
    failed=$((failed + (status == 3)))
    jq -rs 'map(.summary | "\(.runs) pairs, \(.time_change), passed: \(.passed) \(.cause_1 // "")") | join(" | ")' same.json slower.json
  done
  echo "Of $times, the gate passed the unchanged app $passed times, and failed the slower one $failed times."
}

analyse() {
  aotkit record --profile wall -o scale.nettrace "$@" >/dev/null
  for _ in 1 2 3; do /usr/bin/time -f '%e s, %M kB' "$AOTKIT" startup scale.nettrace -o scale.txt; done
  rm scale.nettrace
}

scale() {
  local command options
  use_orders
  DOTNET_ReadyToRun=0 analyse "${options[@]}" -- dotnet "${command[@]}"
  analyse -- dotnet "$DELAYS" {Throw,Hop}=185
  analyse -- dotnet "$DELAYS" {Throw,Hop}=1850
}

"$@"
