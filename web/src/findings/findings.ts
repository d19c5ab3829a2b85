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
  tuning: { title: "Tuning", view: "profiles" },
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

type Finding = Record<"figure" | "text" | "advice" | "subject" | "trend", string>;

function findingsOf({ findings }: Source): Finding[] {
  const [figures, texts, advice, subjects, trends] = ["figure", "text", "advice", "subject", "trend"].map((key) =>
    textsOf(findings, key),
  );
  return figures.map((figure, row) => ({
    figure,
    text: texts[row],
    advice: advice[row],
    subject: subjects[row],
    trend: trends[row],
  }));
}

function linked(source: Source, subject: string, attributes: Record<string, string>, text: string): HTMLElement {
  const { view, showing } = topics[source.view];
  if (!view) return h("span", attributes, text);
  return h("a", { ...attributes, href: linkTo({ view, source: source.id, ...showing?.(subject, source) }) }, text);
}

const findingView = (source: Source, { figure, text, advice, subject }: Finding) => [
  linked(source, subject, { class: "figure" }, figure),
  h("div", {}, h("p", {}, breakable(text)), advice && h("p", { class: "advice" }, sentence(advice))),
];

const findingList = (source: Source, findings: Finding[], kind: string) =>
  h(
    "ul",
    { class: `findings ${kind}` },
    findings.map((finding) => h("li", {}, findingView(source, finding))),
  );

async function card(source: Source, index: Index): Promise<HTMLElement> {
  const [headline, ...rest] = findingsOf(source).filter(({ trend }) => !trend);
  const isWall = source.view === "wall";
  const others = rest.length > 0 && [isWall && h("h3", {}, "What would shorten it"), findingList(source, rest, "")];
  return h(
    "article",
    { class: "card", "data-topic": source.view },
    h(
      "header",
      {},
      h("h2", {}, linked(source, "", {}, topics[source.view].title)),
      h("p", { class: "note" }, source.file),
    ),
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
