// Reads and makes tables.
import type { Column, Table, Unit, Value } from "./data";

export const valuesOf = (table: Table, key: string) => table.columns.find((column) => column.key === key)?.values ?? [];
export const textsOf = (table: Table, key: string) => valuesOf(table, key) as string[];
export const numbersOf = (table: Table, key: string) => valuesOf(table, key) as number[];

export const summaryValue = (table: Table, key: string) =>
  table.summary.find((field) => field.key === key)?.value ?? null;

export const newColumn = (key: string, title: string, unit: Unit, values: Value[], signed = false): Column => ({
  key,
  title,
  unit,
  shown: true,
  signed,
  values,
});

export const newTable = (columns: Column[]): Table => ({
  rows: columns[0].values.length,
  leftOut: 0,
  summary: [],
  columns,
});

/** The table with only these columns shown, in this order. */
export const showingOnly = (table: Table, keys: string[]): Table => ({
  ...table,
  columns: [
    ...keys.flatMap((key) => table.columns.filter((column) => column.key === key)),
    ...table.columns.filter(({ key }) => !keys.includes(key)).map((column) => ({ ...column, shown: false })),
  ],
});
