import { newColumn, newTable } from "../columns";
import type { Index, Value } from "../data";
import { type Child, h } from "../dom";
import { bytes, count, matcher, plural } from "../format";
import { getChoice, getSearch, go } from "../state";
import { changeLegend } from "../widgets/colours";
import { changeFigures, chooser, figure, figures, note, searchBox, toolbar } from "../widgets/controls";
import { tableView } from "../widgets/table";
import { savingsView } from "./savings";
import { currentSelection, selecting } from "./selection";
import type { SizeTree } from "./size-tree";
import { treemapView } from "./treemap";

const TOTALS = { native: "Code and data", images: "Precompiled images", disk: "On disk" };

function breadcrumbs(tree: SizeTree, top: number, choose: (node: number) => void): HTMLElement {
  const crumb = (node: number) =>
    h(
      "button",
      {
        class: "link",
        "aria-current": node === top && "location",
        "data-focus": `crumb.${node}`,
        onclick: () => choose(node),
      },
      tree.label(node),
    );
  return h(
    "nav",
    { class: "crumbs", "aria-label": "Path", "data-reveal": top > 0 && `group.${top}` },
    tree.lineage(top).map(crumb),
  );
}

function sizeTable(tree: SizeTree, nodes: number[], selected: number, choose: (node: number) => void): HTMLElement {
  const rows = nodes.toSorted(
    (a, b) => Math.abs(tree.change(b)) - Math.abs(tree.change(a)) || tree.bytes(b) - tree.bytes(a),
  );
  const each = (value: (node: number) => Value) => rows.map((node) => value(node));
  const table = newTable([
    newColumn("name", "Name", "text", each(getSearch() ? tree.name : tree.label)),
    ...(tree.data.change ? [newColumn("delta_bytes", "Change", "bytes", each(tree.change), true)] : []),
    newColumn("bytes", "Size", "bytes", each(tree.bytes)),
    newColumn(
      "percent",
      "Share",
      "percent",
      each((node) => (100 * tree.bytes(node)) / (tree.bytes(0) || 1)),
    ),
    newColumn(
      "items",
      "Items",
      "count",
      each((node) => tree.data.items[node]),
    ),
    newColumn(
      "kind",
      "Kind",
      "text",
      each((node) => (tree.data.foldedInto[node] ? "folded method" : tree.kind(node))),
    ),
  ]);
  return tableView(table, {
    id: "sizes",
    onChoose: (row) => choose(rows[row]),
    isChosen: (row) => rows[row] === selected,
  });
}

export async function sizeView(index: Index, width: number): Promise<Child> {
  const { source, sourceChooser, tree, selected } = await currentSelection(index);
  const top = tree.isLeaf(selected) ? tree.parent(selected) : selected;
  const choose = (node: number) => go(selecting(tree, node));
  const found = getSearch() ? tree.search(top, matcher(getSearch())) : undefined;
  const [matches, holders] = [new Set(found), new Set(found?.flatMap(tree.lineage))];
  const isMatch = found && ((node: number) => holders.has(node) || matches.has(tree.parent(node)));
  const hasBaseline = Boolean(tree.data.change);
  const byChange = hasBaseline && getChoice("area", ["size", "change"]) === "change";
  const unlisted = tree.rest(top, tree.children(top));
  const areas: [string, string][] = [
    ["size", "size"],
    ["change", "change"],
  ];
  return [
    figures(
      hasBaseline && changeFigures("delta_bytes", bytes, tree.bytes(0) - tree.change(0), tree.bytes(0)),
      figure("total_bytes", TOTALS[tree.data.subject], bytes(tree.bytes(0))),
      selected > 0 && figure("selected_bytes", "Selected", bytes(tree.bytes(selected))),
      found &&
        figure(
          "matched",
          `In ${count(found.length)} matching`,
          bytes(found.reduce((sum, node) => sum + tree.bytes(node), 0)),
        ),
    ),
    toolbar(
      sourceChooser,
      hasBaseline && chooser("Area shows", "area", areas),
      searchBox("Search this level and below"),
    ),
    hasBaseline && changeLegend(),
    breadcrumbs(tree, top, choose),
    treemapView({ tree, top, selected, byChange, isMatch, choose, width }),
    h("h2", { class: "close" }, found ? "Matches" : "Contents"),
    sizeTable(tree, found ?? tree.children(top), selected, choose),
    unlisted.items > 0 &&
      note(`The list leaves out ${plural(unlisted.items, "smaller item")}, ${bytes(unlisted.bytes)} in all.`),
    found &&
      !tree.data.isWhole &&
      note("This page holds the smallest items only as sums, so the search cannot find them."),
    tree.data.subject === "images" && note("To see every deployed byte, make the page with --on-disk."),
    await savingsView(index, source),
  ];
}
