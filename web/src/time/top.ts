// The table of `top`. With a baseline, methods that are gone have rows too, and the largest change comes first.
import { newColumn, newTable } from "../columns";
import type { FrameCosts, Samples, Table } from "../data";
import { memoized } from "../memoized";
import { type CallChoice, frameCosts, frameKey, wholeCost } from "./calls";

function build(run: Samples, baseline: Samples | undefined, choice: CallChoice): Table {
  const rows = new Map<string, { name: string; module: string; frame?: number; before: number }>();
  for (const side of baseline ? [run, baseline] : [run]) {
    const [{ name, module }, { selfNs, totalSamples }] = [side.frames, frameCosts(side, choice)];
    totalSamples.forEach((samples, frame) => {
      if (!samples || !frame) return;
      const row = rows.get(frameKey(side, frame)) ?? { name: name[frame], module: module[frame], before: 0 };
      rows.set(frameKey(side, frame), Object.assign(row, side === run ? { frame } : { before: selfNs[frame] }));
    });
  }
  const costs = frameCosts(run, choice);
  const cost = (key: keyof FrameCosts, { frame }: { frame?: number }) => (frame ? costs[key][frame] : 0);
  const change = (row: { frame?: number; before: number }) => cost("selfNs", row) - row.before;
  const sorted = [...rows.values()].sort(
    (a, b) => Math.abs(change(b)) - Math.abs(change(a)) || cost("totalNs", b) - cost("totalNs", a),
  );
  const whole = wholeCost(run, choice).ns || 1;
  const pick = (key: keyof FrameCosts, factor = 1) => sorted.map((row) => cost(key, row) * factor);
  const texts = (key: "name" | "module") => sorted.map((row) => row[key]);
  return newTable([
    newColumn("name", "Method", "text", texts("name")),
    ...(baseline ? [newColumn("delta_ns", "Change", "ns", sorted.map(change), true)] : []),
    newColumn("self_percent", "Self", "percent", pick("selfNs", 100 / whole)),
    newColumn("self_ns", "Self time", "ns", pick("selfNs")),
    newColumn("self_samples", "Samples", "count", pick("selfSamples")),
    newColumn("total_percent", "Total", "percent", pick("totalNs", 100 / whole)),
    newColumn("total_ns", "Total time", "ns", pick("totalNs")),
    newColumn("module", "Module", "text", texts("module")),
  ]);
}

const tables = memoized<FrameCosts, { table?: Table }>(() => ({}));

export const topTable = (run: Samples, baseline: Samples | undefined, choice: CallChoice) =>
  (tables(frameCosts(run, choice)).table ??= build(run, baseline, choice));
