// What keeps a node in the program, as `why` says, and what pulled it in, as `diff` says.
import type { Source, Why } from "../data";
import { breakable, type Child, h } from "../dom";
import { bytes, shellWord } from "../format";
import { loadWhy } from "../load";
import { linkButton, note } from "../widgets/controls";
import { nameView } from "../widgets/name";
import { selecting } from "./selection";
import type { SizeTree } from "./size-tree";

/** From the root down. */
function stepsTo(why: Why, node: number): number[] {
  const steps = [];
  for (let step = why.lastStep[why.node.indexOf(node)] ?? 0; step; step = why.steps.previous[step - 1])
    steps.push(step - 1);
  return steps.reverse();
}

const nodeLink = (tree: SizeTree, node: number, focus: string, name: Child) =>
  node ? linkButton(focus, selecting(tree, node), h("code", {}, name)) : h("code", {}, name);

function chain(tree: SizeTree, { steps, names, reasons }: Why, shown: number[], marked?: number): HTMLElement {
  const line = (step: number) =>
    h(
      "li",
      { class: step === marked && "chosen" },
      h("span", { class: "reason" }, steps.previous[step] ? reasons[steps.reason[step]] : "root"),
      nodeLink(tree, steps.node[step], `step.${step}`, nameView(names[steps.name[step]])),
      steps.condition[step] > 0 && note("together with ", breakable(names[steps.condition[step]])),
    );
  return h("ol", { class: "chain" }, shown.map(line));
}

/** The call that is in both builds, and the way from it to the largest new thing in the node. */
function pulledIn(tree: SizeTree, why: Why, node: number): Child {
  const { causes } = why;
  const at = causes?.node.indexOf(node) ?? -1;
  if (!causes || at < 0) return undefined;
  const [keeper, entry] = [causes.keeperName[at], causes.entryName[at]].map((name) => causes.names[name]);
  const steps = stepsTo(why, causes.example[at]);
  const first = keeper
    ? steps.findLastIndex((step) => causes.keeper[at] && why.steps.node[step] === causes.keeper[at])
    : 0;
  const fact = (key: string, title: string, value: Child) => [
    h("dt", {}, title),
    h("dd", { "data-cause": key }, value),
  ];
  return h(
    "section",
    { id: "pulled-in" },
    h("h3", {}, "What made it grow?"),
    h(
      "dl",
      {},
      fact(
        "pulled_in_by",
        "Pulled in by",
        nodeLink(tree, causes.keeper[at], "keeper", breakable(keeper || "(a root)")),
      ),
      fact("through", "Through", nodeLink(tree, causes.entry[at], "entry", breakable(entry))),
      !tree.isLeaf(node) && fact("bytes", "That adds", `${bytes(causes.bytes[at])} here`),
    ),
    first >= 0 &&
      steps.length - first > 2 && [
        note(tree.isLeaf(node) ? "The way from there:" : "The way from there to the largest new item:"),
        chain(tree, why, steps.slice(first), steps[first]),
      ],
  );
}

function withoutGraph(tree: SizeTree, command: Child): Child {
  if (tree.data.skipsGraph) return note("This page was made with --no-graph. For the answer, run ", command);
  if (!tree.data.isNative)
    return note("Precompiled code has no dependency graph. To follow the calls in the IL, run ", command);
  return note(
    "This page has no dependency graph. Publish with ",
    h("code", {}, "-p:IlcGenerateDgmlFile=true"),
    ", or give --graph to 'aotkit native', and keep the graphs beside the .mstat.",
  );
}

function answer(source: Source, tree: SizeTree, why: Why | undefined, node: number): Child {
  if (!tree.data.items[node]) return note("This item is only in the baseline.");
  const command = h("code", {}, `aotkit why ${shellWord(source.path)} ${shellWord(tree.name(node))}`);
  if (!why) return withoutGraph(tree, command);
  if (!why.node.includes(node)) return note("This page explains only the largest items. For this one, run ", command);
  const steps = stepsTo(why, node);
  if (!steps.length)
    return note(
      tree.data.isNative
        ? "The dependency graph has no node for this item."
        : "No call or reference is seen to lead here.",
    );
  return [
    chain(tree, why, steps),
    note(
      tree.data.isNative
        ? "This is the shortest chain from a root, which is something that the compiler always keeps. Each step keeps the next one in the program."
        : "This is the shortest chain of calls or references from the app's own code. It cannot show reflection.",
    ),
  ];
}

export async function whyView(source: Source, tree: SizeTree, node: number): Promise<Child> {
  const why = await loadWhy(source);
  const original = tree.data.foldedInto[node];
  return [
    why && pulledIn(tree, why, node),
    h(
      "section",
      { id: "why" },
      h("h3", {}, "Why is this here?"),
      original &&
        note(
          "It is folded: it has no bytes, because it shares the code of ",
          original === tree.name(node) ? "its namesake in another assembly" : h("code", {}, breakable(original)),
          ".",
        ),
      answer(source, tree, why, node),
    ),
  ];
}
