// A run's compiles and assembly loads, sorted into the timeline's lanes.
import type { Run } from "../data";
import { plural } from "../format";
import { memoized } from "../memoized";
import { get } from "../state";

const MOST_LANES = 12;
export const DEEPEST = 3;

export interface Lane {
  run: Run;
  label: string;
  compiles: number[];
  loads: number[];
  levels: number;
  ns: number;
}

export type Range = [number, number];

// The main thread comes first, then the busiest. Past the limit they share a lane.
export const lanesOf = memoized((run: Run): Lane[] => {
  const newLane = (label: string): Lane => ({ run, label, compiles: [], loads: [], levels: 1, ns: 0 });
  const byId = new Map<number, Lane>();
  const laneOf = (id: number) => {
    const lane = byId.get(id) ?? newLane(id === run.threads[run.mainThread] ? "Main thread" : `Thread ${id}`);
    byId.set(id, lane);
    return lane;
  };
  run.compiles.thread.forEach((thread, i) => {
    const lane = laneOf(run.threads[thread]);
    lane.compiles.push(i);
    lane.ns += run.compiles.self[i];
    lane.levels = Math.min(DEEPEST, Math.max(lane.levels, run.compiles.depth[i] + 1));
  });
  run.loads.threadId.forEach((id, i) => laneOf(id).loads.push(i));
  const main = byId.get(run.threads[run.mainThread]);
  const lanes = [...byId.values()].sort((a, b) => Number(b === main) - Number(a === main) || b.ns - a.ns);
  if (lanes.length <= MOST_LANES) return lanes;
  const rest = lanes.splice(MOST_LANES - 1);
  const shared = newLane(plural(rest.length, "other thread"));
  shared.compiles = rest.flatMap((lane) => lane.compiles);
  shared.loads = rest.flatMap((lane) => lane.loads);
  shared.ns = rest.reduce((sum, lane) => sum + lane.ns, 0);
  return [...lanes, shared];
});

export function wholeRange(runs: Run[]): Range {
  let [first, last] = [0, 1];
  for (const { compiles, loads } of runs) {
    compiles.start.forEach((start, i) => {
      first = Math.min(first, start);
      last = Math.max(last, start + compiles.total[i]);
    });
    for (const start of loads.start) last = Math.max(last, start);
  }
  return [first, last + (last - first) / 100];
}

/** The part of the timeline that the URL asks for. */
export function zoomedRange(): Range | undefined {
  const [from, to] = [Number(get("from")), Number(get("to"))];
  return Number.isFinite(to - from) && to > from ? [from, to] : undefined;
}
