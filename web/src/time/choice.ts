// Which samples the Time view and the panel show.
import type { Samples } from "../data";
import { get, getChoice, getIndex } from "../state";
import type { CallChoice } from "./calls";

export const STATES: [CallChoice["samples"], string][] = [
  ["managed", "running managed code"],
  ["external", "waiting or native"],
  ["all", "all"],
];

export const USUAL_CHOICE: CallChoice = { thread: -1, samples: "managed", callersOf: "" };

export const currentChoice = (run: Samples): CallChoice => ({
  thread: getIndex("thread", run.threads.length, -1),
  samples: getChoice(
    "samples",
    STATES.map(([state]) => state),
  ),
  callersOf: get("callers"),
});

export function describeChoice(run: Samples, { thread, samples }: CallChoice): string {
  const kinds = {
    managed: "Samples in managed code",
    external: "Samples waiting or in native code",
    all: "All samples",
  };
  return `${kinds[samples]}, on ${thread < 0 ? "all threads" : run.threads[thread].replace(/^T/, "t")}`;
}
