// How a call compares with another trace. Two builds inline differently, so their call paths do not match and
// methods are compared as wholes.
import type { Call, Cost } from "./calls";
import { duration, signed } from "../format";

export interface CallChange {
  /** 0 where the samples show no change. */
  ns: number;
  /** The larger of the method's two totals. */
  wholeNs: number;
  text: string;
}

const NOTHING: Cost = { ns: 0, samples: 0 };

/** A count of n samples varies by about its square root. One long sample on a busy machine is no evidence. */
function beyondChance(before: Cost, after: Cost): number {
  const ns = after.ns - before.ns;
  return (after.samples - before.samples) * Math.sign(ns) > 2 * Math.sqrt(before.samples + after.samples) ? ns : 0;
}

export function callChange(call: Call, root: Call, baseline: Call): CallChange {
  const costIn = (tree: Call, at: Call) => (at.parent ? (tree.totals.get(at.key) ?? NOTHING) : tree);
  const [before, after] = [costIn(baseline, call), costIn(root, call)];
  const wholeNs = Math.max(before.ns, after.ns);
  // A method without frames in the baseline may have been inlined there. It is a cost only if its caller grew.
  let known = call;
  while (known.parent && !costIn(baseline, known).ns) known = known.parent;
  if (known !== call && costIn(root, known).ns <= costIn(baseline, known).ns)
    return { ns: 0, wholeNs, text: "not in the baseline, or inlined there" };
  const ns = beyondChance(before, after);
  return {
    ns,
    wholeNs,
    text: ns ? `${signed(duration, ns)} over all its calls` : "no change larger than sampling noise",
  };
}
