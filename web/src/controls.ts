import type { Source, Table } from "./data";
import { type Child, h } from "./dom";
import { formatValue } from "./format";
import { amend, type Changes, get, getIndex, go, linkTo } from "./state";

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
export const chooser = (label: string, key: string, options: [string, string][], resets: Changes = {}) =>
  select(label, options, get(key), (value) => go({ ...resets, [key]: value }));

export function chosenSource<Chosen extends Source>(sources: Chosen[]): [Chosen, Child] {
  const source = sources.find(({ id }) => id === getIndex("source", Infinity)) ?? sources[0];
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

export const toolbar = (...children: Child[]) => h("div", { class: "toolbar" }, children);
export const note = (...children: Child[]) => h("p", { class: "note" }, children);

export const figure = (key: string, title: string, text: string) =>
  h("div", {}, h("dt", {}, title), h("dd", { "data-figure": key }, text));
export const figures = (...children: Child[]) => h("dl", { class: "figures" }, children);

export const summaryOf = (table: Table) =>
  figures(
    table.summary
      .filter((field) => field.shown && field.value !== null)
      .map((field) => figure(field.key, field.title.trim(), formatValue(field, field.value))),
  );

/** Entries are pairs of a CSS colour and its meaning. */
export const legend = (entries: [string, string][], ...more: Child[]) =>
  h(
    "ul",
    { class: "legend" },
    entries.map(([colour, text]) => h("li", {}, h("i", { style: `background:${colour}` }), text)),
    more,
  );

const CATEGORIES = 8;
export const categoryColour = (index: number) => `var(--category-${index % CATEGORIES})`;
export const tint = (colour: string, percent: number) => `color-mix(in srgb, ${colour} ${percent}%, var(--surface))`;

/** Orange for more and blue for less, stronger with the change's share of the whole. */
export function changeColour(change: number, whole: number): string {
  const strength = Math.round(18 + 42 * Math.min(1, Math.abs(change) / Math.max(whole, 1)));
  return change ? tint(change > 0 ? "var(--more)" : "var(--less)", strength) : "var(--neutral)";
}

export const changeLegend = () =>
  legend([
    [changeColour(1, 1), "more than the baseline (+)"],
    [changeColour(-1, 1), "less (-)"],
    [changeColour(0, 1), "the same"],
  ]);

/** Makes a chart's buttons one stop for Tab. The arrow keys move to the nearest one in their direction. */
export function addArrowKeys(chart: HTMLElement): HTMLElement {
  const directions: Partial<Record<string, [number, number]>> = {
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
    ArrowUp: [0, -1],
    ArrowDown: [0, 1],
  };
  const buttons = [...chart.querySelectorAll("button")];
  buttons.forEach((each, index) => (each.tabIndex = index ? -1 : 0));
  buttons.at(0)?.setAttribute("data-focus-fallback", "");
  chart.addEventListener("keydown", (event) => {
    const direction = directions[event.key];
    if (!direction || !(event.target instanceof HTMLElement)) return;
    event.preventDefault();
    const from = event.target.getBoundingClientRect();
    let nearest: HTMLElement | undefined;
    let least = Infinity;
    for (const each of buttons) {
      const { left, top } = each.getBoundingClientRect();
      const [x, y] = [left - from.left, top - from.top];
      const ahead = x * direction[0] + y * direction[1];
      const distance = ahead + 3 * Math.abs(direction[0] ? y : x);
      if (ahead > 0.5 && distance < least) [nearest, least] = [each, distance];
    }
    nearest?.focus();
  });
  return chart;
}
