// What `startup` says of the wall time.
import { numbersOf, textsOf } from "../columns";
import type { Index, Source, StartAccount, Table, Value, Waterfall, WaterfallLane } from "../data";
import { type Child, h } from "../dom";
import { duration, sentence, share } from "../format";
import { loadData, sourceOfInput } from "../load";
import { type Changes, get, getIndex, go, linkTo } from "../state";
import { linkButton, note } from "../widgets/controls";
import { tableView } from "../widgets/table";
import { causeColour, causesOf, waterfallView } from "./waterfall";

const CHANGES_AT_FIRST = 5;

function causeList({ waterfall, rows }: StartAccount, lane: WaterfallLane): HTMLElement {
  const [causes, names, works, remedies] = ["cause", "name", "work", "remedy"].map((key) => textsOf(rows, key));
  // The `work` of a lane that has a title but no call is an assembly, which the rows do not tell apart.
  const work = lane.label && !lane.name ? "" : lane.work;
  const entry = ([cause, ns]: number[]) => {
    const key = waterfall.causes[cause];
    const isOwn = (row: number) => causes[row] === key && names[row] === lane.name && works[row] === work;
    const remedy = remedies.find((text, row) => text && isOwn(row));
    return h(
      "li",
      {},
      h("span", {}, h("i", { style: `background:${causeColour(key)}` }), waterfall.causeTitles[cause]),
      h("span", { class: "cost" }, duration(ns), h("small", {}, share(ns, lane.ns))),
      h("span", { class: remedy && "advice" }, remedy && sentence(remedy)),
    );
  };
  return h("ul", { "aria-label": "Causes, with their shares of this call" }, causesOf([lane]).map(entry));
}

/** A trace has views of its own, in which the lane can be followed further. */
async function linksOf(index: Index, { input }: Source, waterfall: Waterfall, position: number): Promise<Child> {
  const [compiles, samples] = [sourceOfInput(index, "startup", input), sourceOfInput(index, "time", input)];
  const { name, module } = samples ? (await loadData(samples)).run.frames : { name: [], module: [] };
  const { work, label } = waterfall.lanes[position];
  // An async method or a lambda is sampled under a name that holds its own in brackets.
  const words = [work, label, `<${label.split(".").at(-1) ?? ""}>`].filter((word) => word.length > 2);
  const q = words.find((word) => module.includes(word) || name.some((each) => each.includes(word)));
  const link = (text: string, { view, id }: Source, state: Changes) =>
    h("a", { href: linkTo({ view, source: id, ...state }) }, text);
  return h(
    "p",
    { class: "links" },
    compiles &&
      waterfall.compiles.lane.includes(position) &&
      link("Its compiles", compiles, { by: "compile", lane: position }),
    samples && q && link(`All samples of ${q}`, samples, { samples: "all", q }),
  );
}

/** With the causes named as in the legend. */
function titled(table: Table, { causes, causeTitles }: Waterfall): Table {
  const title = (cause: Value) => causeTitles[causes.indexOf(String(cause))] ?? cause;
  const columns = table.columns.map((each) =>
    each.key === "cause" ? { ...each, values: each.values.map(title) } : each,
  );
  return { ...table, columns };
}

/** `diff` puts the losses first, and its first rows would then not explain a gain. */
function largestFirst(changes: Table): Table {
  const sizes = numbersOf(changes, "delta_ns").map(Math.abs);
  const order = [...sizes.keys()].sort((a, b) => sizes[b] - sizes[a]);
  const columns = changes.columns.map((each) => ({ ...each, values: order.map((row) => each.values[row]) }));
  return { ...changes, columns };
}

export async function startAccount(source: Source<"wall">, index: Index, remedies: Child): Promise<Child> {
  const data = await loadData(source);
  if (!data.waterfall) return undefined;
  const { waterfall, rows, changes } = data;
  const [laneKey, rowsKey] = [`lane${source.id}`, `rows${source.id}`];
  const opened = getIndex(laneKey, waterfall.lanes.length, -1);
  const links = opened >= 0 && (await linksOf(index, source, waterfall, opened));
  return [
    waterfallView(waterfall, {
      id: laneKey,
      opened,
      toggle: (position) => go({ [laneKey]: position === opened ? undefined : position }),
      details: (each) => [causeList(data, each), links],
    }),
    note(
      waterfall.isInOrder
        ? "Time runs along the critical path, which is the one chain of work and waits that decided when the start ended. "
        : "A saved report has no order in time, so the calls on the critical path are set end to end. ",
      sourceOfInput(index, "startup", source.input) &&
        "The JIT's total below also counts other threads, what each compile had to load, and tracing's overhead. ",
      "Open a call to see its causes.",
    ),
    source.notes.filter((text) => !index.warnings.includes(text)).map((text) => note(text)),
    remedies,
    changes && [
      h("h3", {}, "What changed"),
      tableView(titled(largestFirst(changes), waterfall), { id: `wallChanges${source.id}`, rows: CHANGES_AT_FIRST }),
    ],
    note(
      linkButton(
        rowsKey,
        { [rowsKey]: get(rowsKey) ? undefined : "shown" },
        `${get(rowsKey) ? "Hide" : "Show"} every cause and call`,
      ),
    ),
    get(rowsKey) && tableView(titled(rows, waterfall), { id: `wall${source.id}` }),
  ];
}
