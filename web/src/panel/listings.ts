import { textsOf } from "../columns";
import type { Samples, Source, ViewData } from "../data";
import { bytes, count, duration, signed } from "../format";
import { loadData } from "../load";
import { memoized } from "../memoized";
import { sizeTree } from "../size/size-tree";
import { get } from "../state";
import { type CallChoice, frameCosts, frameKey } from "../time/calls";
import { currentChoice, describeChoice, USUAL_CHOICE } from "../time/choice";
import { type Fact, factList, joined, type Listing } from "./listing";

const keysOf = (samples: Samples) => samples.frames.name.map((_, frame) => frameKey(samples, frame));
const framesOf = memoized(({ run, baseline }: ViewData["time"]) => joined(keysOf(run), baseline && keysOf(baseline)));

function sampleFacts(samples: Samples, choice: CallChoice, frame: number): Fact[] {
  const { selfNs, selfSamples, totalNs, totalSamples } = frameCosts(samples, choice);
  return [
    ["Self time", duration(selfNs[frame] ?? 0)],
    ["Self samples", count(selfSamples[frame] ?? 0)],
    ["Total time", duration(totalNs[frame] ?? 0)],
    ["Total samples", count(totalSamples[frame] ?? 0)],
  ];
}

/** `isShown` says that the URL's state is about this source. */
export async function sampleListing(source: Source<"time">, isShown: boolean): Promise<Listing> {
  const data = await loadData(source);
  const { run } = data;
  const choice = isShown ? currentChoice(run) : USUAL_CHOICE;
  const baseline = choice.thread < 0 ? data.baseline : undefined;
  const { pick, afterRow, beforeRows } = framesOf(data);
  const names = pick(run.frames.name, data.baseline?.frames.name);
  const kept = isShown ? { samples: get("samples"), thread: get("thread") } : {};
  return {
    source,
    title: describeChoice(run, choice),
    spelling: "runtime",
    hints: names,
    name: (row) => names[row],
    facts: (row) =>
      factList(sampleFacts(run, choice, afterRow(row)), baseline && sampleFacts(baseline, choice, beforeRows[row])),
    link: (row) => ({ view: "time", callers: names[row], ...kept }),
    absence: "No sample contains this method.",
  };
}

export async function sizeListing(source: Source<"size">): Promise<Listing> {
  const tree = sizeTree(await loadData(source));
  const facts = (node: number) => {
    const size = tree.data.foldedInto[node]
      ? "0 B (folded)"
      : tree.data.items[node]
        ? bytes(tree.bytes(node))
        : "absent";
    if (!tree.data.change) return factList([["Size", size]]);
    const before = tree.bytes(node) - tree.change(node);
    return factList(
      [
        ["Size", size],
        ["Change", signed(bytes, tree.change(node))],
      ],
      [
        ["Size", bytes(before)],
        ["Change", ""],
      ],
    );
  };
  return {
    source,
    title: "Bytes",
    spelling: "identity",
    hints: tree.data.name,
    name: tree.name,
    facts,
    link: (node) => ({ view: "size", node }),
    absence: tree.data.isWhole
      ? "This method has no code of its own in this build."
      : "This method has no code of its own, or is too small to list.",
  };
}

export async function profileListing(source: Source<"profile">): Promise<Listing> {
  const { methods, methodChanges } = await loadData(source);
  // The differences of a .mibc and of an .aotprofile have their own words.
  const changed = (...words: string[]) =>
    methodChanges
      ? textsOf(methodChanges, "name").filter((_, row) => words.includes(textsOf(methodChanges, "change")[row]))
      : [];
  const names = textsOf(methods, "name").concat(changed("removed", "gone"));
  const listed = (isListed: boolean): Fact[] => [["In the profile", isListed ? "yes" : "no"]];
  return {
    source,
    title: "Profile",
    spelling: methods.columns.some(({ key }) => key === "generic_arguments") ? "mono profile" : "identity",
    hints: names,
    name: (row) => names[row],
    facts: (row) =>
      factList(listed(row < methods.rows), methodChanges && listed(!changed("added", "new").includes(names[row]))),
    link: (row) => ({ view: "profiles", [`q${source.id}`]: names[row] }),
    absence: methodChanges ? "Neither profile lists this method." : "The profile does not list this method.",
  };
}
