// Single compiles. One name may stand for several: a method's tiers, or the instantiations of a generic one.
import { newColumn, newTable, textsOf } from "../columns";
import type { Column, Run, Table, ViewData } from "../data";
import { memoized } from "../memoized";
import { type Changes, get } from "../state";

export type Startup = ViewData["startup"];

export interface Compile {
  run: Run;
  index: number;
}

export const isMonoLog = (data: Startup) => !("tier" in data.run.groups);
export const methodNames = (run: Run) => textsOf(run.methods, "name");

/** For each row of the methods' table, its compiles in order. */
export const compilesByMethod = memoized((run: Run) => {
  const lists = methodNames(run).map((): number[] => []);
  run.compiles.row.forEach((row, index) => lists[row].push(index));
  return lists;
});

export const selecting = (data: Startup, { run, index }: Compile): Changes => ({
  method: methodNames(run)[run.compiles.row[index]],
  compile: `${run === data.baseline ? "b" : ""}${index}`,
});

/** The compile that the URL names, if it is one of the selected method. */
export function selectedCompile(data: Startup): Compile | undefined {
  const [, side, digits] = /^(b?)(\d+)$/.exec(get("compile")) ?? [];
  const [run, index] = [side ? data.baseline : data.run, Number(digits)];
  return run && methodNames(run)[run.compiles.row[index]] === get("method") ? { run, index } : undefined;
}

/** That compile, or else the selected method's longest. */
export function focusedCompile(data: Startup): Compile | undefined {
  const longest = (run?: Run) => {
    const own = run && compilesByMethod(run)[methodNames(run).indexOf(get("method"))];
    const total = run?.compiles.total ?? [];
    return run && own?.length ? { run, index: own.reduce((a, b) => (total[b] > total[a] ? b : a)) } : undefined;
  };
  return selectedCompile(data) ?? (get("method") ? (longest(data.run) ?? longest(data.baseline)) : undefined);
}

export const threadText = (run: Run, id: number) => (id === run.threads[run.mainThread] ? `${id} (main)` : String(id));

/** A row for each of these compiles, as in `jit --by compile`. */
export function compileTable(data: Startup, run: Run, indexes: number[]): Table {
  const { row, self, total, start, thread, tier, reason, delaysApp, inBackground, evidence, evidenceTexts } =
    run.compiles;
  const [names, assemblies] = [methodNames(run), textsOf(run.methods, "assembly")];
  const column = (key: string, title: string, unit: Column["unit"], value: (i: number) => string | number | null) =>
    newColumn(
      key,
      title,
      unit,
      indexes.map((i) => value(i)),
    );
  const time = (key: string, title: string, ns: (i: number) => number) =>
    column(key, title, "ns", (i) => (run.hasTimes ? ns(i) : null));
  const [name, startsAt] = [
    column("name", "Method", "text", (i) => names[row[i]]),
    column("start_ns", "Start", "ns", (i) => start[i]),
  ];
  if (isMonoLog(data))
    return newTable([
      name,
      time("self_ns", "Self", (i) => self[i]),
      time("total_ns", "Total", (i) => total[i]),
      startsAt,
    ]);
  return newTable([
    name,
    time("foreground_ns", "Delay", (i) => self[i] * delaysApp[i]),
    column("reason", "Reason", "text", (i) => (run.hasReasons ? data.reasons[reason[i]] : null)),
    column("thread", "Thread", "text", (i) => threadText(run, run.threads[thread[i]])),
    column("tier", "Tier", "text", (i) => data.tiers[tier[i]]),
    startsAt,
    time("background_ns", "Background", (i) => self[i] * inBackground[i]),
    { ...column("evidence", "Evidence", "text", (i) => evidenceTexts[evidence[i]]), shown: false },
    { ...column("assembly", "Assembly", "text", (i) => assemblies[row[i]]), shown: false },
  ]);
}

/** A test for the compiles of the current run that count in one row of a table of groups. */
export function groupTest(data: Startup, by: string, group: string): (index: number) => boolean {
  const { compiles, threads, groups } = data.run;
  const { table, rowOfMethod } = groups[by];
  const row = textsOf(table, "name").indexOf(group);
  if (rowOfMethod) return (i) => row >= 0 && rowOfMethod[compiles.row[i]] === row + 1;
  if (by === "thread") return (i) => String(threads[compiles.thread[i]]) === group;
  return by === "tier"
    ? (i) => data.tiers[compiles.tier[i]] === group
    : (i) => data.reasons[compiles.reason[i]] === group;
}
