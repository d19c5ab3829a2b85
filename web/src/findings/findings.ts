import { textsOf } from "../columns";
import type { Index, Source, SourceView } from "../data";
import { breakable, type Child, h } from "../dom";
import { sentence } from "../format";
import { type Changes, linkTo } from "../state";
import { startAccount } from "./start-account";

interface Topic {
  title: string;
  /** The view that shows the rest, and the state in which it shows a finding's subject. */
  view?: string;
  showing?: (subject: string, source: Source) => Changes;
}

const topics: Record<SourceView, Topic> = {
  native: { title: "Native AOT", view: "native" },
  obstacles: { title: "Obstacles", view: "native", showing: (state) => ({ at: "obstacles", state }) },
  reach: { title: "Coverage", view: "native", showing: () => ({ at: "reach" }) },
  tuning: { title: "Tuning", view: "profiles", showing: (at) => ({ at }) },
  wall: { title: "Wall time" },
  startup: {
    title: "JIT",
    view: "startup",
    showing: (group, { id }) => (group === "coverage" ? { view: "profiles", at: `coverage${id}` } : { group }),
  },
  time: { title: "Time", view: "time", showing: (subject) => (subject ? { method: subject, callers: subject } : {}) },
  size: { title: "Size", view: "size", showing: (open) => ({ open }) },
  shrink: {
    title: "What could go",
    view: "size",
    showing: (saving, { input }) => ({ source: undefined, input, at: "savings", saving }),
  },
  profile: { title: "Profile", view: "profiles" },
};

const PARTS = ["figure", "text", "advice", "subject", "trend"] as const;
type Finding = Record<(typeof PARTS)[number], string>;

const findingsOf = ({ findings }: Source) =>
  textsOf(findings, "figure").map(
    (_, row) => Object.fromEntries(PARTS.map((key) => [key, textsOf(findings, key)[row]])) as Finding,
  );

function linked(source: Source, text: string, finding?: Finding): HTMLElement {
  const { view, showing } = topics[source.view];
  const href = view && linkTo({ view, source: source.id, ...showing?.(finding?.subject ?? "", source) });
  return h(href ? "a" : "span", { class: finding && "figure", href }, text);
}

const findingView = (source: Source, finding: Finding) => [
  linked(source, finding.figure, finding),
  h(
    "div",
    {},
    h("p", {}, breakable(finding.text)),
    finding.advice && h("p", { class: "advice" }, sentence(finding.advice)),
  ),
];

/** Advice is not repeated from one row to the next. What `shrink` has in its place is each change's own cost. */
function findingList(source: Source, findings: Finding[], kind: string): HTMLElement {
  const isRepeated = (row: number) => source.view !== "shrink" && findings[row].advice === findings[row - 1]?.advice;
  return h(
    "ul",
    { class: `findings ${kind}` },
    findings.map((finding, row) =>
      h("li", {}, findingView(source, isRepeated(row) ? { ...finding, advice: "" } : finding)),
    ),
  );
}

async function card(source: Source, index: Index): Promise<HTMLElement> {
  const [headline, ...rest] = findingsOf(source).filter(({ trend }) => !trend);
  const isWall = source.view === "wall";
  const others = rest.length > 0 && [isWall && h("h3", {}, "What would shorten it"), findingList(source, rest, "")];
  return h(
    "article",
    { class: "card", "data-topic": source.view },
    h("header", {}, h("h2", {}, linked(source, topics[source.view].title)), h("p", { class: "note" }, source.file)),
    findingList(source, [headline], "headline"),
    isWall ? await startAccount(source as Source<"wall">, index, others) : others,
  );
}

function comparisons({ sources }: Index): Child {
  const tiles = sources.flatMap((source) =>
    findingsOf(source)
      .filter(({ trend }) => trend)
      .map((finding) =>
        h(
          "li",
          { class: finding.trend, "data-compared": source.view },
          h("h2", {}, topics[source.view].title),
          findingView(source, finding),
          h("p", { class: "note" }, `${source.file} against ${source.baseline}`),
        ),
      ),
  );
  return tiles.length > 0 && h("ul", { class: "comparisons", "aria-label": "Changes from the baseline" }, tiles);
}

export async function findingsView(index: Index): Promise<Child> {
  if (!index.sources.length)
    return h("p", {}, "The inputs hold no compiles, samples, sizes or profiles. The warnings say how to record them.");
  const cards = await Promise.all(index.sources.map((source) => card(source, index)));
  const isWide = ({ dataset }: HTMLElement) => dataset.topic === "wall";
  const narrow = cards.filter((each) => !isWide(each));
  return [comparisons(index), cards.filter(isWide), h("div", { class: "cards" }, narrow)];
}
