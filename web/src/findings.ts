import { type Index, type Source, type SourceView, textsOf } from "./data";
import { breakable, h } from "./dom";
import { sentence } from "./format";
import { type Changes, linkTo } from "./state";

const topics: Record<SourceView, { title: string; view: string; showing: (subject: string) => Changes }> = {
  tuning: { title: "Tuning", view: "profiles", showing: () => ({}) },
  startup: { title: "Start-up", view: "startup", showing: (subject) => ({ group: subject }) },
  time: { title: "Time", view: "time", showing: (subject) => ({ method: subject, callers: subject }) },
  size: { title: "Size", view: "size", showing: (subject) => ({ open: subject }) },
  profile: { title: "Profile", view: "profiles", showing: () => ({}) },
};

function card(source: Source): HTMLElement {
  const { title, view, showing } = topics[source.view];
  const [figures, texts, advice, subjects] = ["figure", "text", "advice", "subject"].map((key) =>
    textsOf(source.findings, key),
  );
  const link = (subject: string) => linkTo({ view, source: source.id, ...(subject ? showing(subject) : {}) });
  const findings = figures.map((figure, row) =>
    h(
      "li",
      {},
      h("a", { class: "figure", href: link(subjects[row]) }, figure),
      h(
        "div",
        {},
        h("p", {}, breakable(texts[row])),
        advice[row] && h("p", { class: "advice" }, sentence(advice[row])),
      ),
    ),
  );
  return h(
    "article",
    { class: "card", "data-topic": source.view },
    h("h2", {}, h("a", { href: link("") }, title)),
    h("p", { class: "note" }, source.file, source.baseline && ` against ${source.baseline}`),
    h("ul", {}, findings),
  );
}

export const findingsView = (index: Index) =>
  index.sources.length
    ? h("div", { class: "cards" }, index.sources.map(card))
    : h("p", {}, "The inputs hold no compiles, samples, sizes or profiles. The warnings say how to record them.");
