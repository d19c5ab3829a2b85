// The tree under a flame graph. A node's children are found only when it is drawn.
import type { FrameCosts, Samples } from "../data";
import { memoized } from "../memoized";

export const DEEPER = "(deeper calls, too small to keep)";

export const frameKey = ({ frames }: Samples, frame: number) => `${frames.module[frame]}!${frames.name[frame]}`;

export interface CallChoice {
  /** An index, or -1 for all. */
  thread: number;
  samples: "managed" | "all" | "external";
  /** A method's name: the tree then goes from it up through its callers. */
  callersOf: string;
}

/** A run's frames in the order of the tree; frame 0 stands for those that the page leaves out. */
interface Path extends Cost {
  frames: number[];
}

export interface Cost {
  ns: number;
  samples: number;
}

export class Call {
  ns = 0;
  samples = 0;
  private readonly paths: Path[] = [];
  private found?: Call[];
  private methods?: Map<string, Cost>;
  private sums?: FrameCosts;

  constructor(
    private readonly data: Samples,
    readonly frame: number,
    readonly parent?: Call,
    readonly depth = 0,
  ) {}

  get name(): string {
    return this.frame ? this.data.frames.name[this.frame] : this.parent ? DEEPER : "All";
  }

  get module(): string {
    return this.data.frames.module[this.frame];
  }

  /** Equal for the same method in two traces. */
  get key(): string {
    return this.frame ? frameKey(this.data, this.frame) : this.name;
  }

  add(path: Path): void {
    this.paths.push(path);
    this.ns += path.ns;
    this.samples += path.samples;
  }

  /** The costliest first. */
  get children(): Call[] {
    if (!this.found) {
      const byFrame = new Map<number, Call>();
      for (const path of this.paths) {
        const frame = path.frames.at(this.depth);
        if (frame === undefined) continue;
        const child = byFrame.get(frame) ?? new Call(this.data, frame, this, this.depth + 1);
        byFrame.set(frame, child);
        child.add(path);
      }
      this.found = [...byFrame.values()].sort((a, b) => b.ns - a.ns);
    }
    return this.found;
  }

  /** Each frame's costs in the stacks through here. Recursion counts once. */
  get costs(): FrameCosts {
    if (!this.sums) {
      const zeros = () => this.data.frames.name.map(() => 0);
      const sums = { selfSamples: zeros(), selfNs: zeros(), totalSamples: zeros(), totalNs: zeros() };
      const lastPath = zeros();
      this.paths.forEach(({ frames, ns, samples }, index) => {
        sums.selfNs[frames.at(-1) ?? 0] += ns;
        sums.selfSamples[frames.at(-1) ?? 0] += samples;
        for (const frame of frames) {
          if (lastPath[frame] === index + 1) continue;
          lastPath[frame] = index + 1;
          sums.totalNs[frame] += ns;
          sums.totalSamples[frame] += samples;
        }
      });
      this.sums = sums;
    }
    return this.sums;
  }

  /** By key, each method's total in the stacks through here. */
  get totals(): Map<string, Cost> {
    const { totalNs, totalSamples } = this.costs;
    this.methods ??= new Map(
      totalNs.map((ns, frame) => [frameKey(this.data, frame), { ns, samples: totalSamples[frame] }]),
    );
    return this.methods;
  }

  /** The time of the stacks through here that hold one of these frames, each counted once. */
  nsThrough(isWanted: boolean[]): number {
    return this.paths.reduce((sum, path) => (path.frames.some((frame) => isWanted[frame]) ? sum + path.ns : sum), 0);
  }
}

const isChosen = ({ runs }: Samples, { thread, samples }: CallChoice, run: number) =>
  (thread < 0 || runs.thread[run] === thread) &&
  (samples === "all" || Boolean(runs.isManaged[run]) === (samples === "managed"));

/** All the chosen samples, which are the base of every share. */
export function wholeCost(data: Samples, choice: CallChoice): Cost {
  const sum = (values: number[]) =>
    values.reduce((all, each, run) => (isChosen(data, choice, run) ? all + each : all), 0);
  return { ns: sum(data.runs.ns), samples: sum(data.runs.samples) };
}

function buildTree(data: Samples, choice: CallChoice): Call {
  const { runs, stacks } = data;
  const root = new Call(data, 0);
  const isTarget = data.frames.name.map((name) => name === choice.callersOf);
  runs.stack.forEach((leaf, run) => {
    if (!isChosen(data, choice, run)) return;
    let frames = runs.isDeeper[run] ? [0] : [];
    for (let stack = leaf; stack; stack -= stacks.callerGap[stack]) frames.push(stacks.frame[stack]);
    if (choice.callersOf) {
      const innermost = frames.findIndex((frame) => isTarget[frame]);
      if (innermost < 0) return;
      frames = frames.slice(innermost);
    } else {
      frames.reverse();
    }
    root.add({ frames, ns: runs.ns[run], samples: runs.samples[run] });
  });
  return root;
}

const KEPT_TREES = 3;
const latestTrees = memoized<Samples, Map<string, Call>>(() => new Map());

export function callTree(data: Samples, choice: CallChoice): Call {
  const [trees, key] = [latestTrees(data), JSON.stringify(choice)];
  const root = trees.get(key) ?? buildTree(data, choice);
  if (!trees.has(key) && trees.size >= KEPT_TREES) trees.clear();
  trees.set(key, root);
  return root;
}

const externalCosts = memoized(({ all, managed }: Samples): FrameCosts => {
  const rest = (key: keyof FrameCosts) => all[key].map((value, frame) => value - managed[key][frame]);
  return {
    selfSamples: rest("selfSamples"),
    selfNs: rest("selfNs"),
    totalSamples: rest("totalSamples"),
    totalNs: rest("totalNs"),
  };
});

/** Those of all threads come with the page, and so count even the stacks that it shortens. */
export function frameCosts(data: Samples, choice: CallChoice): FrameCosts {
  if (choice.thread >= 0) return callTree(data, { ...choice, callersOf: "" }).costs;
  return choice.samples === "external" ? externalCosts(data) : data[choice.samples];
}
