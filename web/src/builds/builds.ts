// The builds that `tune` or `native` measured.
import { newColumn, numbersOf, summaryValue, textsOf, valuesOf } from "../columns";
import type { Builds, Table } from "../data";
import type { Child } from "../dom";
import { bytes, duration } from "../format";
import { changeFigures, summaryOf } from "../widgets/controls";
import { tableView } from "../widgets/table";

/** Those that were timed, in the table's order. */
export function buildsOf(table: Table) {
  const [size, median, low, high] = ["bytes", "median_ns", "low_ns", "high_ns"].map((key) => numbersOf(table, key));
  return textsOf(table, "name")
    .map((name, row) => ({
      name,
      bytes: size[row],
      ns: median[row],
      processor: numbersOf(table, "processor_ns")[row],
      memory: numbersOf(table, "peak_memory_bytes")[row],
      low: low[row] || median[row],
      high: high[row] || median[row],
      isChosen: valuesOf(table, "chosen")[row] === true,
    }))
    .filter((build) => build.ns > 0 && Number.isFinite(build.bytes));
}

export type Build = ReturnType<typeof buildsOf>[number];

export const describeBuild = ({ name, ns, low, high, bytes: size, processor, memory }: Build) =>
  [
    `${name} · ${bytes(size)} · ${duration(ns)} (95% from ${duration(low)} to ${duration(high)})`,
    ...(processor ? [`${duration(processor)} of processor time`] : []),
    ...(memory ? [`${bytes(memory)} of memory`] : []),
  ].join(" · ");

export function buildsSummary({ builds, baseline }: Builds): Child {
  const [before, after] = [baseline, builds].map((table) => table && summaryValue(table, "median_ns"));
  return summaryOf(
    builds,
    typeof before === "number" && typeof after === "number" && changeFigures("delta_ns", duration, before, after),
  );
}

/** With a baseline, each build is set against the baseline's build of the same name. */
export function buildsTable({ builds, baseline }: Builds, id: string): Child {
  const changes = (key: string) =>
    textsOf(builds, "name").map((name, row) => {
      const before = baseline && valuesOf(baseline, key)[textsOf(baseline, "name").indexOf(name)];
      const after = valuesOf(builds, key)[row];
      return typeof before === "number" && typeof after === "number" ? after - before : null;
    });
  const added = [
    newColumn("delta_ns", "Start-up change", "ns", changes("median_ns"), true),
    newColumn("delta_bytes", "Size change", "bytes", changes("bytes"), true),
  ];
  const isChosen = (row: number) => valuesOf(builds, "chosen")[row] === true;
  return tableView({ ...builds, columns: [...added, ...builds.columns] }, { id, isChosen, overlaps: true });
}
