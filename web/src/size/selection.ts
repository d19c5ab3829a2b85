// Which file and node the Size view and the panel show.
import type { Index } from "../data";
import { loadData, sourcesOf } from "../load";
import { type Changes, get, getIndex } from "../state";
import { chosenSource } from "../widgets/controls";
import { type SizeTree, sizeTree } from "./size-tree";

/** The state that selects a node. */
export function selecting(tree: SizeTree, node: number): Changes {
  const method = tree.kind(node) === "method" ? tree.name(node) : undefined;
  return {
    node,
    method,
    open: undefined,
    at: undefined,
    panel: undefined,
    "sizes.rows": undefined,
    ...(tree.isLeaf(node) ? {} : { q: undefined }),
  };
}

export async function currentSelection(index: Index) {
  const sources = sourcesOf(index, "size");
  // The advice of `shrink` links here by its file.
  const [source, sourceChooser] = chosenSource(
    sources,
    sources.find(({ input }) => input === getIndex("input", Infinity, -1)),
  );
  const tree = sizeTree(await loadData(source));
  return { source, sourceChooser, tree, selected: getIndex("node", tree.count, tree.named(get("open"))) };
}

/** A group stays open when its panel is closed. */
export const hasNodeForPanel = () => (getIndex("node", Infinity) > 0 || get("open") !== "") && !get("panel");
