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
  byCause: number[];
}

export interface Waterfall {
  isInOrder: boolean;
  columns: number;
  causes: string[];
  causeTitles: string[];
  lanes: WaterfallLane[];
  cells: Record<"lane" | "cause" | "column" | "ns", number[]>;
  /** When the JIT began or went on with a compile for a lane, on the trace's clock. */
  compiles: Record<"lane" | "from", number[]>;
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
