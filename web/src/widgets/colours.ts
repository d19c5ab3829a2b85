import { type Child, h } from "../dom";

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
