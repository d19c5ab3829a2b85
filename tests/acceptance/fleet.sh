#!/usr/bin/env bash
# Runs samples/spark on a cluster of two workers on this machine, and kills one midway. It needs Java 17, micromamba
# (or SPARK_ENV, a conda environment that has pyspark), and `make checked` for the program that writes .etl files.
AOTKIT=${AOTKIT:-$(cd "$(dirname "$0")/../.." && pwd)/build/aotkit}
# shellcheck source=../e2e/lib.sh
source "$(dirname "$0")/../e2e/lib.sh"
# shellcheck source=../e2e/profiles.sh
source "$ROOT/tests/e2e/profiles.sh"
TOOLS=${AOTKIT_TEST_TOOLS:-$ROOT/build/checked/tests}

[[ -n ${SPARK_ENV:-} ]] || needs_micromamba
install_spark() { micromamba create -y -p "$OUT/env" --override-channels -c conda-forge pyspark; }
SPARK_ENV=${SPARK_ENV:-$(cached spark /dev/null install_spark)/env}
export PATH=$SPARK_ENV/bin:$PATH SPARK_LOCAL_IP=127.0.0.1 SPARK_LOCAL_HOSTNAME=127.0.0.1
export SPARK_DAEMON_JAVA_OPTS="-XX:TieredStopAtLevel=1 -Dspark.master.rest.enabled=false"

# Each of the 200 is one of five real recordings, as a .nettrace or an .etl. All have counts, so a trace that is lost or
# added twice changes the profile.
make_traces() {
  local app number
  app=$(known_profile)
  mkdir recorded traces
  for number in 0 1 2 3 4; do
    aotkit record --profile pgo -o "recorded/$number.nettrace" -- dotnet "$app/KnownProfile.dll" linger &>record.log
    "$TOOLS/write_etl" "recorded/$number.nettrace" "recorded/$number.etl" packed twice
  done
  for number in {100..199}; do
    ln "recorded/$((number % 5)).nettrace" "traces/linux-$number.nettrace"
    ln "recorded/$((number % 5)).etl" "traces/windows-$number.etl"
  done
}

# start LOG COMMAND...: runs the command in a process group of its own, whose id it leaves in $group.
start() {
  touch "$1"
  set -m
  "${@:2}" &>"$1" &
  set +m
  group=$!
  groups+=("$group")
}

stop_all() { for group in "${groups[@]}"; do kill -9 -- "-$group" 2>/dev/null || true; done; }

# await COUNT TEXT LOG: waits until that many lines hold the text.
await() {
  local tries
  for ((tries = 0; tries < 3000; tries++)); do
    (($(grep -c -- "$2" "$3" || true) < $1)) || return 0
    sleep 0.1
  done
  fail "$3 does not say '$2': $(tail -n 20 "$3")"
}

test_a_cluster_that_loses_a_worker_gives_the_bytes_of_one_machine() {
  local master worker victim driver
  groups=()
  trap stop_all EXIT
  make_traces
  mkdir alone
  aotkit mibc create traces/*.nettrace -o linux.mibc 2>/dev/null
  aotkit mibc create traces/*.etl --process App -o windows.mibc 2>/dev/null
  aotkit mibc merge linux.mibc windows.mibc -o alone/fleet.mibc
  cp recorded/0.etl traces/damaged.etl
  head -c 3000 /dev/zero | tr '\0' '\377' | dd of=traces/damaged.etl bs=1 seek=5000 conv=notrunc status=none

  start master.log spark-class org.apache.spark.deploy.master.Master --host 127.0.0.1 --port 0 --webui-port 0
  await 1 "Starting Spark master at" master.log
  master=$(grep -om1 'spark://127.0.0.1:[0-9]*' master.log)
  for worker in first second; do
    start "$worker.log" env SPARK_LOCAL_DIRS="$PWD/$worker-local" spark-class org.apache.spark.deploy.worker.Worker \
      "$master" --host 127.0.0.1 --webui-port 0 --cores 1 --memory 1g --work-dir "$PWD/$worker"
  done
  victim=$group
  await 2 "Registering worker" master.log
  start driver.log spark-submit --master "$master" --conf spark.driver.host=127.0.0.1 --conf spark.ui.enabled=false \
    --conf spark.log.level=INFO --conf spark.sql.shuffle.partitions=4 --conf spark.scheduler.minRegisteredResourcesRatio=1 \
    --conf spark.cores.max=2 --conf=spark.{driver,executor}.extraJavaOptions=-XX:TieredStopAtLevel=1 \
    "$ROOT/samples/spark/fleet.py" traces cluster --aotkit "$AOTKIT" --process App
  driver=$group
  # Both workers hold results by then, and most of the 21 tasks are still to come.
  await 1 "Finished task .*(executor 0)" driver.log
  await 1 "Finished task .*(executor 1)" driver.log
  await 6 "Finished task" driver.log
  kill -9 -- "-$victim"
  wait "$driver" || fail "the job failed: $(grep -v ' INFO ' driver.log | tail -n 40)"

  grep -qF "Resubmitted ShuffleMapTask(0," driver.log || fail "the worker was not killed while it was reading traces"
  cmp alone/fleet.mibc cluster/fleet.mibc
  expect_in driver.log "from 200 of 201 traces"
  expect_json cluster/traces.jsonl 'map(select(.error != "").trace | split("/")[-1]) == ["damaged.etl"]' --slurp
  grep -qE '^\|[^|]+\|200 +\|' driver.log || fail "no method is JITted in all 200 traces"
  grep -E '^(aotkit: error|wrote|[|+])|Lost (executor|task)' driver.log | cut -c 1-200
}

run_tests
