// What src/page writes. Lists of records are stored by column. Times are nanoseconds.

export type Unit = "text" | "bool" | "number" | "count" | "bytes" | "ns" | "percent" | "real";
export type Value = string | number | boolean | null;

export interface Field {
  key: string;
  title: string;
  unit: Unit;
  shown: boolean;
  signed: boolean;
}

export type Column = Field & { values: Value[] };

/** A report as the command line prints it. */
export interface Table {
  rows: number;
  leftOut: number;
  summary: (Field & { value: Value })[];
  columns: Column[];
}

export interface CompileGroups {
  table: Table;
  /** For each row of the methods' table, its row here, from 1. Tiers, reasons and threads belong to single compiles. */
  rowOfMethod?: number[];
}

export interface Run {
  methods: Table;
  identities: { row: number[]; name: string[] };
  undrawn: number;
  undrawnNs: number;
  compiles: Record<"row" | "start" | "total" | "self" | "thread" | "depth" | "tier" | "reason", number[]> &
    Record<"delaysApp" | "inBackground" | "evidence", number[]> & { evidenceTexts: string[] };
  hasReasons: boolean;
  hasTimes: boolean;
  threads: number[];
  mainThread: number;
  loads: { start: number[]; threadId: number[]; name: string[] };
}

/** By frame, the figures of `aotkit top`. */
export type FrameCosts = Record<"selfSamples" | "selfNs" | "totalSamples" | "totalNs", number[]>;

export interface Samples {
  /** Stack 0 is empty. A stack's caller is that many entries before it. */
  stacks: Record<"callerGap" | "frame", number[]>;
  runs: Record<"stack" | "isDeeper" | "thread" | "isManaged" | "samples" | "ns", number[]>;
  threads: string[];
  frames: Record<"name" | "module", string[]>;
  all: FrameCosts;
  managed: FrameCosts;
}

export interface Sizes extends Record<"extendsParent" | "parentGap" | "kind" | "bytes" | "items", number[]> {
  subject: "native" | "images" | "disk";
  isNative: boolean;
  skipsGraph: boolean;
  isWhole: boolean;
  kinds: string[];
  name: string[];
  /** By node, the method whose code it shares. */
  foldedInto: Partial<Record<number, string>>;
  change?: number[];
}

export interface Why {
  node: number[];
  /** Steps count from 1. */
  lastStep: number[];
  names: string[];
  reasons: string[];
  steps: Record<"previous" | "name" | "condition" | "reason" | "node", number[]>;
  /** For the nodes that grew; see src/analysis/graphs/tree_causes.h. */
  causes?: Record<"node" | "bytes" | "example" | "keeper" | "entry" | "keeperName" | "entryName", number[]> & {
    names: string[];
  };
}

export interface Coverage {
  profiles: { input: number; assemblies: Table; missed: Table }[];
}

export interface WaterfallLane extends Record<"name" | "label" | "work", string> {
  ns: number;
  /** On the trace's clock. */
  from: number;
  until: number;
  byCause: number[];
}

export interface Waterfall {
  isInOrder: boolean;
  columns: number;
  causes: string[];
  causeTitles: string[];
  lanes: WaterfallLane[];
  cells: Record<"lane" | "cause" | "column" | "ns", number[]>;
}

export interface StartAccount {
  waterfall: Waterfall;
  rows: Table;
  changes?: Table;
}

export interface Builds {
  builds: Table;
  baseline?: Table;
}

export interface ViewData {
  /** It is empty for a trace that is too long. */
  wall: StartAccount | { waterfall?: undefined };
  startup: {
    tiers: string[];
    reasons: string[];
    run: Run & { groups: Record<string, CompileGroups> };
    baseline?: Run;
    changes?: Partial<Record<string, Table>>;
  };
  time: { run: Samples; baseline?: Samples };
  size: Sizes;
  shrink: { savings: Table };
  profile: { assemblies: Table; methods: Table; assemblyChanges?: Table; methodChanges?: Table };
  tuning: Builds;
  native: Builds;
  obstacles: { list: Table };
  reach: { list: Table };
}

export type SourceView = keyof ViewData;

export interface Source<View extends SourceView = SourceView> {
  id: number;
  view: View;
  /** The sources that come from one file have the same number. */
  input: number;
  /** A short name that no other file of the page has. */
  file: string;
  path: string;
  baseline: string;
  findings: Table;
  /** What the view lacks, and why. */
  notes: string[];
}

export interface Index {
  title: string;
  version: string;
  warnings: string[];
  sources: Source[];
}

async function unpack(base64: string): Promise<unknown> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"))).json();
}

const unpacked = new Map<string, Promise<unknown>>();

function part(id: string): Promise<unknown> {
  if (!unpacked.has(id)) {
    const base64 = document.getElementById(id)?.textContent;
    unpacked.set(id, base64 ? unpack(base64) : Promise.resolve(undefined));
  }
  return unpacked.get(id) as Promise<unknown>;
}

export const loadIndex = () => part("index-0") as Promise<Index>;
export const loadData = <View extends SourceView>(source: Source<View>) =>
  part(`data-${source.id}`) as Promise<ViewData[View]>;
export const loadWhy = (source: Source) => part(`why-${source.id}`) as Promise<Why | undefined>;
export const loadCoverage = (source: Source) => part(`coverage-${source.id}`) as Promise<Coverage | undefined>;

export const sourcesOf = <View extends SourceView>(index: Index, view: View) =>
  index.sources.filter((source): source is Source<View> => source.view === view);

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

/** Computes once for each object. */
export function memoized<Key extends object, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const results = new WeakMap<Key, Result>();
  return (key) => {
    if (!results.has(key)) results.set(key, compute(key));
    return results.get(key) as Result;
  };
}
