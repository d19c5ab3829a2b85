import type { Source, Table } from "../data";
import { type Child, h } from "../dom";
import { formatValue, share, signed } from "../format";
import { amend, type Changes, get, getIndex, go, linkTo } from "../state";

const TYPING_PAUSE_MS = 150;

export function searchBox(label: string, key = "q"): HTMLElement {
  let timer = 0;
  const input = h("input", {
    type: "search",
    placeholder: label,
    "aria-label": label,
    "data-focus": key,
    value: get(key),
    oninput: (event: InputEvent) => {
      input.dataset.unsent = "";
      clearTimeout(timer);
      if (!event.isComposing) timer = window.setTimeout(search, TYPING_PAUSE_MS);
    },
    oncompositionend: search,
  });
  function search() {
    delete input.dataset.unsent;
    amend({ [key]: input.value });
  }
  return input;
}

function select(label: string, options: [string, string][], chosen: string, choose: (value: string) => void) {
  const menu = h(
    "select",
    { "data-focus": label, "aria-label": label, onchange: () => choose(menu.value) },
    options.map(([value, text]) => h("option", { value, selected: value === chosen }, text)),
  );
  return options.length > 1 && h("label", {}, label, menu);
}

/** Options are pairs of a value and its text. `resets` is the state that another choice makes meaningless. */
export const chooser = (
  label: string,
  key: string,
  options: [string, string][],
  resets: Changes = {},
  chosen = get(key),
) => select(label, options, chosen, (value) => go({ ...resets, [key]: value }));

export const currentSource = <Chosen extends Source>(sources: Chosen[]) =>
  sources.find(({ id }) => id === getIndex("source", Infinity, -1)) ?? sources[0];

export function chosenSource<Chosen extends Source>(
  sources: Chosen[],
  source = currentSource(sources),
): [Chosen, Child] {
  const options = sources.map(({ id, file }): [string, string] => [String(id), file]);
  const open = (id: string) => location.assign(linkTo({ view: get("view"), source: id }));
  return [source, select("File", options, String(source.id), open)];
}

export const button = (text: string, action: () => void, disabled = false) =>
  h(
    "button",
    { type: "button", class: "control", "data-focus": text, "aria-disabled": String(disabled), onclick: action },
    text,
  );

/** A button that looks like a link. */
export const linkButton = (focus: string, changes: Changes, ...children: Child[]) =>
  h("button", { type: "button", class: "link", "data-focus": focus, onclick: () => go(changes) }, children);

/** A heading that a link can scroll to, by naming its place in `at`. */
export const revealedHeading = (place: string, text: string, tag: "h2" | "h3" = "h2") =>
  h(tag, { "data-reveal": get("at") === place && place }, text);

export const toolbar = (...children: Child[]) => h("div", { class: "toolbar" }, children);
export const note = (...children: Child[]) => h("p", { class: "note" }, children);

export const figure = (key: string, title: string, text: string) =>
  h("div", {}, h("dt", {}, title), h("dd", { "data-figure": key }, text));
export const figures = (...children: Child[]) => h("dl", { class: "figures" }, children);

/** The figures with which a comparison begins. Less is a gain. */
export const changeFigures = (
  key: string,
  format: (amount: number) => string,
  before: number,
  after: number,
): Child => [
  h(
    "div",
    { class: after < before ? "gain" : after > before && "loss" },
    h("dt", {}, before ? `Change (${signed((part) => share(part, before), after - before)})` : "Change"),
    h("dd", { "data-figure": key }, signed(format, after - before)),
  ),
  figure("before", "Baseline", format(before)),
];

export const summaryOf = (table: Table, ...leading: Child[]) =>
  figures(
    leading,
    table.summary
      .filter((field) => field.shown && field.value !== null)
      .map((field) => figure(field.key, field.title.trim(), formatValue(field, field.value))),
  );
