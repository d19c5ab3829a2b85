// What `startup` says of the wall time.
import { textsOf } from "../columns";
import type { Index, Source, StartAccount, WaterfallLane } from "../data";
import { type Child, h } from "../dom";
import { duration, sentence, share } from "../format";
import { loadData, sourcesOf } from "../load";
import { get, getIndex, go, linkTo } from "../state";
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
async function linksOf(index: Index, { input }: Source, lane: WaterfallLane, isJitted: boolean): Promise<Child> {
  const compiles = sourcesOf(index, "startup").find((each) => each.input === input);
  const samples = sourcesOf(index, "time").find((each) => each.input === input);
  const frames = samples ? (await loadData(samples)).run.frames.name : [];
  // An async method or a lambda is sampled under a name that holds its own in brackets.
  const words = [lane.work, lane.label, `<${lane.label.split(".").at(-1) ?? ""}>`].filter((word) => word.length > 2);
  const q = words.find((word) => frames.some((name) => name.includes(word)));
  const range = { from: lane.from, to: lane.until, by: "compile" };
  return h(
    "p",
    { class: "links" },
    compiles &&
      isJitted &&
      h(
        "a",
        { href: linkTo({ view: "startup", source: compiles.id, ...range }) },
        "The compiles in this stretch of time",
      ),
    samples && q && h("a", { href: linkTo({ view: "time", source: samples.id, samples: "all", q }) }, "Its samples"),
  );
}

export async function startAccount(source: Source<"wall">, index: Index, remedies: Child): Promise<Child> {
  const data = await loadData(source);
  if (!data.waterfall) return undefined;
  const { waterfall, rows, changes } = data;
  const [laneKey, rowsKey] = [`lane${source.id}`, `rows${source.id}`];
  const opened = getIndex(laneKey, waterfall.lanes.length, -1);
  const lane = opened < 0 ? undefined : waterfall.lanes[opened];
  const links = lane && (await linksOf(index, source, lane, lane.byCause[waterfall.causes.indexOf("jit")] > 0));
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
      "Open a call to see its causes.",
    ),
    source.notes.map((text) => note(text)),
    remedies,
    changes && [
      h("h3", {}, "What changed"),
      tableView(changes, { id: `wallChanges${source.id}`, rows: CHANGES_AT_FIRST }),
    ],
    note(
      linkButton(
        rowsKey,
        { [rowsKey]: get(rowsKey) ? undefined : "shown" },
        `${get(rowsKey) ? "Hide" : "Show"} every cause and call`,
      ),
    ),
    get(rowsKey) && tableView(rows, { id: `wall${source.id}` }),
  ];
}
