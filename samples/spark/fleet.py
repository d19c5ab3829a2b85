"""Makes one profile from the traces of a whole fleet, and finds the methods that the most machines had to JIT.

Spark spreads the work, and aotkit does all of it. README.md says how to run this.
"""
import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from pyspark import StorageLevel
from pyspark.sql import SparkSession

PROFILE = "fleet.mibc"
TRACES_PER_TASK = 10
TRACE_ENDINGS = (".nettrace", ".etl.zip", ".diagsession", ".etl")
EVENT_COLUMNS = "time_ns long, process long, thread long, provider string, name string, payload string"

MOST_JITTED = """
    select concat_ws('.', get_json_object(payload, '$.MethodNamespace'), get_json_object(payload, '$.MethodName'))
             as method,
           count(distinct trace) as traces,
           count(*) as compiles
    from events
    where name = 'MethodJittingStarted'
    group by method
    order by traces desc, compiles desc, method
"""


class Outcome(NamedTuple):
    """What one trace gave. A trace that aotkit refused has only its error."""
    trace: str
    error: str = ""
    warnings: str = ""
    profile: bytes = b""
    events: str = ""


def read_trace(trace: str, options: argparse.Namespace) -> Outcome:
    process = ["--process", options.process] if options.process and not trace.endswith(".nettrace") else []
    references = [f"--reference={path}" for path in options.reference]
    with tempfile.TemporaryDirectory() as folder:
        profile, events = Path(folder, PROFILE), Path(folder, "events.jsonl")
        commands = [["mibc", "create", *references, "-o", str(profile)],
                    ["events", "--event", options.events, "--format", "jsonl", "-o", str(events)]]
        warnings = {}
        for command in commands:
            run = subprocess.run([options.aotkit, *command, *process, trace],
                                 capture_output=True, encoding="utf-8", errors="replace")
            # Status 1 is aotkit's verdict on the trace. Any other failure is the worker's, and Spark tries again.
            if run.returncode == 1:
                return Outcome(trace, error=run.stderr.strip().splitlines()[-1])
            if run.returncode:
                raise RuntimeError(f"aotkit ended with status {run.returncode} on {trace}: {run.stderr}")
            warnings.update({line: True for line in run.stderr.splitlines() if "warning:" in line})
        return Outcome(trace, "", "\n".join(warnings), profile.read_bytes(), events.read_text(encoding="utf-8"))


def merge(profiles: Iterable[bytes], aotkit: str) -> bytes:
    """Merging is a sum, so neither the order nor the grouping that Spark chooses can change the result."""
    with tempfile.TemporaryDirectory() as inputs, tempfile.TemporaryDirectory() as output:
        for number, profile in enumerate(filter(None, profiles)):
            Path(inputs, f"{number}.mibc").write_bytes(profile)
        if not any(Path(inputs).iterdir()):
            return b""
        subprocess.run([aotkit, "mibc", "merge", inputs, "-o", Path(output, PROFILE)], check=True)
        return Path(output, PROFILE).read_bytes()


def event_rows(outcome: Outcome) -> Iterator[tuple[str, str]]:
    return ((outcome.trace, line) for line in outcome.events.split("\n") if line)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("traces", type=Path, help="a folder of traces, which every worker sees at the same path")
    parser.add_argument("output", type=Path, help="a folder for the results, which every worker can write to")
    parser.add_argument("--aotkit", default="aotkit", help="the program's path on the workers")
    parser.add_argument("-r", "--reference", action="append", default=[], help="a folder of the traced assemblies")
    parser.add_argument("--process", help="the name of the service's process in ETW traces")
    parser.add_argument("--events", default="^MethodJittingStarted$", help="a pattern for the events to export")
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    traces = sorted(str(path) for path in options.traces.absolute().rglob("*") if path.name.endswith(TRACE_ENDINGS))
    if not traces:
        sys.exit(f"{options.traces} holds no traces")
    options.reference = [Path(path).absolute() for path in options.reference]
    output = options.output.absolute()
    output.mkdir(parents=True, exist_ok=True)
    spark = SparkSession.builder.appName("aotkit fleet").getOrCreate()

    # A task only returns values, so it is safe for Spark to run it again after it has lost a worker.
    outcomes = (spark.sparkContext.parallelize(traces, -(-len(traces) // TRACES_PER_TASK))
                .map(lambda trace: read_trace(trace, options))
                .persist(StorageLevel.DISK_ONLY))
    profile = (outcomes.mapPartitions(lambda part: [merge((one.profile for one in part), options.aotkit)])
               .treeReduce(lambda left, right: merge([left, right], options.aotkit)))

    notes = outcomes.map(lambda one: {"trace": one.trace, "error": one.error, "warnings": one.warnings}).collect()
    Path(output, "traces.jsonl").write_text("".join(json.dumps(note) + "\n" for note in notes), encoding="utf-8")
    errors = [note["error"] for note in notes if note["error"]]
    for error in errors:
        print(error)
    if not profile:
        sys.exit("no trace could be used")
    Path(output, PROFILE).write_bytes(profile)
    print(f"wrote {output / PROFILE} from {len(traces) - len(errors)} of {len(traces)} traces")

    # The default, Snappy, loads the wrong native library on a machine that has both glibc and musl.
    (spark.createDataFrame(outcomes.flatMap(event_rows), "trace string, line string")
     .selectExpr("trace", f"from_json(line, '{EVENT_COLUMNS}') as event").select("trace", "event.*")
     .write.mode("overwrite").parquet(str(output / "events"), compression="gzip"))
    spark.read.parquet(str(output / "events")).createOrReplaceTempView("events")
    spark.sql(MOST_JITTED).show(10, truncate=False)
    spark.stop()
    return 0


if __name__ == "__main__":
    sys.exit(main())
