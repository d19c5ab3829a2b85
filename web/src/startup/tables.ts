// The tables of `jit` and `diff`. A group opens to list its compiles.
import { newColumn, newTable, showingOnly, textsOf } from "../columns";
import type { Run, Table } from "../data";
import { type Child, h } from "../dom";
import { duration, plural } from "../format";
import { memoized } from "../memoized";
import { getSearch, go } from "../state";
import { chooser, figure, figures, linkButton, note, summaryOf, toolbar } from "../widgets/controls";
import { choosesMethods, tableView } from "../widgets/table";
import {
  compilesByMethod,
  compileTable,
  isMonoLog,
  selectedCompile,
  selecting,
  type Startup,
  threadText,
} from "./compiles";
import type { Grouping } from "./grouping";
import { zoomedRange } from "./lanes";

const METHOD_COLUMNS = [
  "name",
  "foreground_ns",
  "reason",
  "thread",
  "tier",
  "count",
  "start_ns",
  "background_ns",
  "native_bytes",
];

/** A method's row names each reason and thread that its compiles have. */
const methodTable = memoized((data: Startup): Table => {
  const { run } = data;
  if (isMonoLog(data)) return run.methods;
  const distinct = (values: number[], text: (value: number) => string) =>
    compilesByMethod(run).map((own) => [...new Set(own.map((i) => values[i]))].map(text).join(", "));
  const columns = [
    ...run.methods.columns.filter(({ key }) => key !== "thread"),
    newColumn(
      "thread",
      "Thread",
      "text",
      distinct(run.compiles.thread, (thread) => threadText(run, run.threads[thread])),
    ),
    ...(run.hasReasons
      ? [
          newColumn(
            "reason",
            "Reason",
            "text",
            distinct(run.compiles.reason, (reason) => data.reasons[reason]),
          ),
        ]
      : []),
  ];
  return showingOnly({ ...run.methods, columns }, METHOD_COLUMNS);
});

function compileList(data: Startup, isListed: (index: number) => boolean): Child {
  const { run } = data;
  const { self, delaysApp } = run.compiles;
  const indexes = [...self.keys()]
    .filter(isListed)
    .sort((a, b) => self[b] * delaysApp[b] - self[a] * delaysApp[a] || self[b] - self[a]);
  const selected = selectedCompile(data);
  const delay = indexes.reduce((sum, i) => sum + self[i] * delaysApp[i], 0);
  return [
    figures(
      figure("listed", "Listed", plural(indexes.length, "compile")),
      run.hasTimes && figure("listed_ns", "Their delay", duration(delay)),
    ),
    tableView(compileTable(data, run, indexes), {
      id: "compiles",
      search: getSearch(),
      onChoose: (row) => go(selecting(data, { run, index: indexes[row] })),
      isChosen: (row) => selected?.run === run && selected.index === indexes[row],
    }),
  ];
}

function inRange({ run }: Startup): (index: number) => boolean {
  const [from, to] = zoomedRange() ?? [-Infinity, Infinity];
  return (i) => run.compiles.start[i] + run.compiles.total[i] >= from && run.compiles.start[i] <= to;
}

function groupTables(data: Startup, by: string): Child {
  const view = (table: Table, id: string) => {
    const open = (row: number) =>
      go({ by, group: textsOf(table, "name")[row], q: undefined, "compiles.rows": undefined });
    return tableView(table, {
      id,
      search: getSearch(),
      ...(by === "method" ? choosesMethods(table) : { onChoose: open }),
    });
  };
  const changes = data.changes?.[by];
  const counts = changes && {
    ...changes,
    summary: changes.summary.filter(({ key }) => !/^(before|after|delta)_ns$/.test(key)),
  };
  return [
    counts && [summaryOf(counts), view(changes, "changes"), h("h2", {}, "Compiles")],
    view(by === "method" ? methodTable(data) : data.run.groups[by].table, "compiles"),
  ];
}

export function compileTables(data: Startup, { by, choices, opened }: Grouping): Child {
  const closed = { group: undefined, lane: undefined, "compiles.rows": undefined };
  const title = opened
    ? [linkButton("groups", { ...closed, by }, opened.parent), ` › ${opened.name}`]
    : by === "compile" && zoomedRange()
      ? "Compiles in the timeline's range"
      : data.changes?.[by]
        ? "Change from the baseline"
        : "Compiles";
  const options = choices.map((each): [string, string] => [each, each]);
  return [
    toolbar(h("h2", { "data-reveal": opened?.name }, title), chooser("Group by", "by", options, closed, by)),
    opened
      ? [opened.explanation && note(opened.explanation), compileList(data, opened.isMember)]
      : by === "compile"
        ? compileList(data, inRange(data))
        : groupTables(data, by),
  ];
}

export function loadsTable(run: Run): Child {
  const { loads } = run;
  const table = newTable([
    newColumn("name", "Assembly", "text", loads.name),
    newColumn("start_ns", "Loaded at", "ns", loads.start),
    newColumn(
      "thread",
      "Thread",
      "text",
      loads.threadId.map((id) => threadText(run, id)),
    ),
  ]);
  return table.rows > 0 && [h("h2", {}, "Assembly loads"), tableView(table, { id: "loads", search: getSearch() })];
}
