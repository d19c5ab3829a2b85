// A sortable table that shows its first rows, and sums the rest.
import { textsOf } from "../columns";
import type { Column, Table, Value } from "../data";
import { type Child, h } from "../dom";
import { count, formatValue, matcher, plural } from "../format";
import { amend, get, getIndex, go } from "../state";
import { button } from "./controls";
import { nameView } from "./name";

const ROWS_AT_A_TIME = 25;
// Totals overlap and starts are moments, so their sums would mean nothing.
const UNSUMMABLE = /^(total_|start_|median_|low_|high_)/;
const SEARCHED = ["name", "module", "assembly", "package", "what"];

interface TableOptions {
  /** Names the table's state in the URL. */
  id: string;
  search?: string;
  /** Lists only these rows. */
  only?: (row: number) => boolean;
  /** How many rows it shows at first. */
  rows?: number;
  /** The rows overlap, so those that are not shown have no sum. */
  overlaps?: boolean;
  /** Makes the names buttons. */
  onChoose?: (row: number) => void;
  isChosen?: (row: number) => boolean;
}

/** For a table whose rows are methods. */
export function choosesMethods(table: Table): Pick<TableOptions, "onChoose" | "isChosen"> {
  const names = textsOf(table, "name");
  return {
    onChoose: (row) => go({ method: names[row], compile: undefined }),
    isChosen: (row) => names[row] === get("method"),
  };
}

function compare(a: Value, b: Value): number {
  if (a === null || b === null) return Number(b === null) - Number(a === null);
  return a < b ? -1 : Number(a > b);
}

function chooseRows(table: Table, { id, search, only }: TableOptions): number[] {
  let rows = Array.from({ length: table.rows }, (_, row) => row);
  if (only) rows = rows.filter(only);
  if (search) {
    const [columns, matches] = [SEARCHED.map((key) => textsOf(table, key)), matcher(search)];
    rows = rows.filter((row) => columns.some((names) => matches(names[row])));
  }
  const order = get(`${id}.sort`);
  const values = table.columns.find(({ key }) => key === order.replace(/^-/, ""))?.values;
  const direction = order.startsWith("-") ? -1 : 1;
  return values ? rows.sort((a, b) => direction * compare(values[a], values[b])) : rows;
}

const classOf = ({ key, unit }: Column) => (key === "name" ? "name" : unit === "text" ? `text ${key}` : "number");

function heading(column: Column, id: string): HTMLElement {
  const order = get(`${id}.sort`);
  const [first, second] = column.unit === "text" ? [column.key, `-${column.key}`] : [`-${column.key}`, column.key];
  const sort = () => go({ [`${id}.sort`]: order === first ? second : first });
  const direction = order === column.key ? "ascending" : order === `-${column.key}` && "descending";
  return h(
    "th",
    { scope: "col", class: classOf(column), "aria-sort": direction },
    h("button", { "data-focus": `${id}.${column.key}`, onclick: sort }, column.title),
  );
}

function content(column: Column, row: number, { id, onChoose }: TableOptions): Child {
  const value = column.values[row];
  const text = formatValue(column, value);
  if (column.unit === "percent" && value !== null)
    return h("span", { class: "meter", style: `--share:${Number(value)}%` }, text);
  if (column.key === "name" && onChoose && text)
    return h(
      "button",
      { class: "link", "aria-label": text, "data-focus": `${id}.${row}`, onclick: () => onChoose(row) },
      nameView(text),
    );
  return column.key === "name" ? nameView(text) : column.key === "line" ? h("code", {}, text) : text;
}

function sumOfRest(column: Column, rest: number[], { overlaps }: TableOptions): string {
  if (overlaps || !["count", "bytes", "ns"].includes(column.unit) || UNSUMMABLE.test(column.key)) return "";
  const sum = rest.reduce((total, row) => total + Number(column.values[row]), 0);
  return formatValue(column, sum);
}

export function tableView(table: Table, options: TableOptions): HTMLElement {
  const { id } = options;
  const shown = table.columns.filter(
    ({ shown, values }) => shown && (!table.rows || values.some((value) => value !== null)),
  );
  const columns = [...shown.filter(({ key }) => key === "name"), ...shown.filter(({ key }) => key !== "name")];
  const rows = chooseRows(table, options);
  const limit = getIndex(`${id}.rows`, Infinity, options.rows ?? ROWS_AT_A_TIME);
  // A link may select a row far down, which then follows the first ones.
  const late = rows.find((row, place) => place >= limit && options.isChosen?.(row));
  const listed = late === undefined ? rows.slice(0, limit) : [...rows.slice(0, limit), late];
  const rest = rows.slice(limit).filter((row) => row !== late);
  const labelled = columns.find(({ unit }) => unit === "text")?.key;
  const line = (fill: (column: Column) => Child, isChosen = false) =>
    h(
      "tr",
      { class: isChosen && "chosen" },
      columns.map((column) => h("td", { class: classOf(column), "data-key": column.key }, fill(column))),
    );
  const headings = columns.map((column) => heading(column, id));
  const lines = listed.map((row) => line((column) => content(column, row, options), options.isChosen?.(row)));
  const footer =
    rest.length > 0 &&
    h(
      "tfoot",
      {},
      line((column) => (column.key === labelled ? plural(rest.length, "more row") : sumOfRest(column, rest, options))),
    );
  const more = button("Show more", () => amend({ [`${id}.rows`]: limit + 4 * ROWS_AT_A_TIME }));
  more.dataset.focus = `${id}.more`;
  return h(
    "div",
    { id: `table-${id}` },
    h("div", { class: "scroll" }, h("table", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, lines), footer)),
    rows.length === 0 && h("p", { class: "note" }, options.search ? "No name matches." : "Nothing to list."),
    rest.length > 0 && more,
    table.leftOut > 0 &&
      h(
        "p",
        { class: "note" },
        `${count(table.leftOut)} smaller rows count towards the totals, but this page does not list them.`,
      ),
  );
}
