// What the panel needs of each kind of input.
import type { Source, Table } from "../data";
import { type Child, h } from "../dom";
import { formatValue } from "../format";
import type { Changes } from "../state";

/** One input's methods, with those of its baseline. */
export interface Listing {
  source: Source;
  title: string;
  /** Inputs with one spelling can be joined exactly. */
  spelling: "runtime" | "identity" | "mono log" | "mono profile";
  /** Cheap to search: each holds at least the method's own name. */
  hints: string[];
  name: (row: number) => string;
  facts: (row: number) => Child;
  link: (row: number) => Changes;
  absence: string;
}

/** A title, and its text. */
export type Fact = [string, string];

export const factsOf = (table: Table, row: number, keys: string[]): Fact[] =>
  keys.flatMap((key) =>
    table.columns
      .filter((column) => column.key === key && column.values[row])
      .map((column): Fact => [column.title, formatValue(column, column.values[row])]),
  );

/** `before` is given if there is a baseline, even if that lacks the method. */
export function factList(after: Fact[], before?: Fact[]): HTMLElement {
  const titles = [...new Set([...after, ...(before ?? [])].map(([title]) => title))];
  const value = (facts: Fact[], title: string, side: string) =>
    h("dd", { class: side }, facts.find(([each]) => each === title)?.[1] ?? "–");
  return h(
    "dl",
    { class: before && "compared" },
    before && h("div", { class: "sides" }, h("span"), h("span", {}, "Before"), h("span", {}, "After")),
    titles.map((title) => [h("dt", {}, title), before && value(before, title, "before"), value(after, title, "after")]),
  );
}

/** The keys of both sides, each once. The first side's rows keep their numbers, and -1 is no row. */
export function joined(after: string[], before: string[] = []) {
  const rows = new Map(before.length ? after.map((key, row) => [key, row]) : []);
  const beforeRows = after.map(() => -1);
  before.forEach((key, row) => (beforeRows[rows.get(key) ?? beforeRows.length] = row));
  const pick = <Item>(afterItems: Item[], beforeItems: Item[] = []) =>
    beforeRows.map((beforeRow, row) => (row < after.length ? afterItems[row] : beforeItems[beforeRow]));
  return { beforeRows, pick, afterRow: (row: number) => (row < after.length ? row : -1) };
}
