import type { Run, Source } from "../data";
import { type Child, h } from "../dom";
import { count, duration } from "../format";
import { loadData } from "../load";
import { memoized } from "../memoized";
import {
  type Compile,
  compilesByMethod,
  compileTable,
  isMonoLog,
  methodNames,
  selectedCompile,
  selecting,
  type Startup,
} from "../startup/compiles";
import { linkButton, note } from "../widgets/controls";
import { type Fact, factList, factsOf, joined, type Listing } from "./listing";

const MOST_LISTED = 8;
const TIMES = ["foreground_ns", "background_ns"];
const OWN_FACTS = [...TIMES, "self_ns", "total_ns", "reason", "evidence", "tier", "thread", "start_ns"];

const methodsOf = memoized(({ run, baseline }: Startup) => joined(methodNames(run), baseline && methodNames(baseline)));

function ownFacts(data: Startup, { run, index }: Compile): HTMLElement {
  const facts = factsOf(compileTable(data, run, [index]), 0, OWN_FACTS);
  const ns = run.compiles.self[index];
  // A compile that tracing caused neither delays the app nor runs in the background.
  const isUncounted = ns > 0 && !run.compiles.delaysApp[index] && !run.compiles.inBackground[index];
  const list = factList(isUncounted ? [["Time", duration(ns)], ...facts] : facts);
  list.classList.add("compile");
  return list;
}

function sums(data: Startup, run: Run, row: number): Fact[] {
  if (row < 0) return [["Compiles", "0"]];
  const facts = factsOf(run.methods, row, [
    "count",
    ...(isMonoLog(data) ? ["self_ns", "total_ns"] : TIMES),
    "native_bytes",
    "tier",
  ]);
  const reasons = new Set(compilesByMethod(run)[row].map((i) => data.reasons[run.compiles.reason[i]]));
  facts[0][0] = "Compiles";
  return run.hasReasons ? [...facts, ["Reason", [...reasons].join(", ")]] : facts;
}

function compileLinks(data: Startup, { id }: Source, own: number[], chosen?: Compile): Child {
  const { run } = data;
  const { start, self, tier, reason } = run.compiles;
  const line = (index: number) => {
    const kinds = isMonoLog(data)
      ? []
      : [data.tiers[tier[index]], ...(run.hasReasons ? [data.reasons[reason[index]]] : [])];
    const text = [`${duration(self[index])} at ${duration(start[index])}`, ...kinds].join(" · ");
    const link = linkButton(
      `compile.${index}`,
      { view: "startup", source: id, ...selecting(data, { run, index }) },
      text,
    );
    return h("li", { class: chosen?.run === run && chosen.index === index && "chosen" }, link);
  };
  return [
    h("ol", { class: "compiles" }, own.slice(0, MOST_LISTED).map(line)),
    own.length > MOST_LISTED && note(`And ${count(own.length - MOST_LISTED)} later compiles.`),
  ];
}

function facts(data: Startup, source: Source, isShown: boolean, position: number): Child {
  const { run, baseline } = data;
  const [row, beforeRow] = [methodsOf(data).afterRow(position), methodsOf(data).beforeRows[position]];
  const own = row < 0 ? [] : compilesByMethod(run)[row];
  const selected = isShown ? selectedCompile(data) : undefined;
  const isOfThis = selected && selected.run.compiles.row[selected.index] === (selected.run === run ? row : beforeRow);
  const chosen = isOfThis ? selected : own.length === 1 ? { run, index: own[0] } : undefined;
  const hasSums = baseline !== undefined || own.length !== 1;
  const title =
    chosen?.run === baseline
      ? "The baseline's compile"
      : own.length > 1
        ? `Compile ${own.indexOf(chosen?.index ?? 0) + 1} of ${own.length}`
        : "Its compile";
  const single = chosen && [hasSums && h("h4", {}, title), ownFacts(data, chosen)];
  const all = hasSums && [
    isOfThis && h("h4", {}, "All its compiles"),
    factList(sums(data, run, row), baseline && sums(data, baseline, beforeRow)),
    own.length > 1 && compileLinks(data, source, own, chosen),
  ];
  return isOfThis ? [single, all] : [all, single];
}

/** `isShown` says that the URL's state is about this source. */
export async function compileListing(source: Source<"startup">, isShown: boolean): Promise<Listing> {
  const data = await loadData(source);
  const { run, baseline } = data;
  const names = methodsOf(data).pick(methodNames(run), baseline && methodNames(baseline));
  return {
    source,
    title: "JIT",
    spelling: isMonoLog(data) ? "mono log" : "runtime",
    hints: names,
    name: (row) => names[row],
    facts: (row) => facts(data, source, isShown, row),
    link: (row) => ({ view: "startup", q: names[row] }),
    absence: run.methods.leftOut
      ? "This page lists only the costliest compiles, and this method is not among them."
      : run.methods.rows || baseline
        ? `The JIT did not compile this method${baseline ? " in either run" : ""}.`
        : "This input shows no compiles at all.",
  };
}
