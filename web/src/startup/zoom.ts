// Changes the part of the timeline that the URL asks for.
import { amend } from "../state";
import { focusedCompile } from "./compiles";
import type { Timeline } from "./timeline";

/** Keeps the range within the whole. */
export function rangeState({ whole: [first, last] }: Timeline, from: number, to: number) {
  const span = Math.max(to - from, 1000);
  if (span >= last - first) return { from: undefined, to: undefined };
  const start = Math.round(Math.max(first, Math.min(from, last - span)));
  return { from: start, to: Math.round(start + span) };
}

export function move(timeline: Timeline, factor: number, shift = 0): void {
  const [from, to] = timeline.x.domain();
  const [middle, half] = [(from + to) / 2 + shift * (to - from), (factor * (to - from)) / 2];
  amend(rangeState(timeline, middle - half, middle + half));
}

/** Halves the range, around the selection if there is one. */
export function zoomToSelection(timeline: Timeline): void {
  const [from, to] = timeline.x.domain();
  const focus = focusedCompile(timeline.options.data);
  const middle = focus && focus.run.compiles.start[focus.index] + focus.run.compiles.total[focus.index] / 2;
  move(timeline, 0.5, middle === undefined ? 0 : (middle - from) / (to - from) - 0.5);
}
