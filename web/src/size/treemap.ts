import { hierarchy, type HierarchyRectangularNode, treemap } from "d3-hierarchy";
import { h } from "../dom";
import { bytes, plural, share, signed } from "../format";
import { addArrowKeys } from "../widgets/arrow-keys";
import { categoryColour, changeColour, tint } from "../widgets/colours";
import type { Rest, SizeTree } from "./size-tree";

const HEADER = 20;
const SMALLEST_AREA = 260;
const SMALLEST_OPEN_AREA = 11000;
const LEVELS = 2;
const CHARACTER = 7;

interface Tile {
  node: number;
  area: number;
  /** Set for the tile that sums what is too small under `node`. */
  rest?: Rest;
  children?: Tile[];
}

export interface TreemapOptions {
  tree: SizeTree;
  top: number;
  selected: number;
  /** Areas show the size of the change, and not of the thing. */
  byChange: boolean;
  isMatch?: (node: number) => boolean;
  choose: (node: number) => void;
  width: number;
}

function tilesUnder(options: TreemapOptions, node: number, pixels: number, levels: number): Tile[] {
  const { tree, byChange } = options;
  const weigh = (size: number, change: number) => (byChange ? Math.abs(change) : Math.max(size, 0));
  const weight = (each: number) => weigh(tree.bytes(each), tree.change(each));
  const children = tree.children(node);
  const unlisted = tree.rest(node, children);
  const whole = children.reduce((sum, child) => sum + weight(child), weigh(unlisted.bytes, unlisted.change));
  if (!whole) return [];
  const drawn = children.filter((child) => (pixels * weight(child)) / whole >= SMALLEST_AREA);
  const tiles = drawn
    .map((child): Tile => {
      const area = (pixels * weight(child)) / whole;
      const inner = levels > 1 && area >= SMALLEST_OPEN_AREA ? tilesUnder(options, child, area, levels - 1) : [];
      return { node: child, area, children: inner.some(({ rest }) => !rest) ? inner : undefined };
    })
    .sort((a, b) => b.area - a.area);
  const left = pixels - tiles.reduce((sum, { area }) => sum + area, 0);
  return left > 1e-6 ? [...tiles, { node, area: left, rest: tree.rest(node, drawn) }] : tiles;
}

/** Drops the leading parts of a dotted name, which its neighbours share, until it fits. */
function fitted(name: string, pixels: number): string {
  let kept = name;
  while ((kept.length + 2) * CHARACTER > pixels && /^\w+\.\w/.test(kept)) kept = kept.slice(kept.indexOf(".") + 1);
  // A tile with room for only a few letters has none for an ellipsis at each end.
  return kept === name || (kept.length + 2) * CHARACTER > pixels ? kept : `…${kept}`;
}

function tileElement(options: TreemapOptions, placed: HierarchyRectangularNode<Tile>, readout: HTMLElement) {
  const { tree, selected, isMatch, choose } = options;
  const { node, rest } = placed.data;
  const [size, change] = rest ? [rest.bytes, rest.change] : [tree.bytes(node), tree.change(node)];
  const figure = bytes(size) + (change ? ` (${signed(bytes, change)})` : "");
  const restName = rest?.items ? plural(rest.items, "smaller item") : "smaller items";
  const detail = `${figure} · ${share(size, tree.bytes(0))} of the total · ${rest ? `${restName} in ` : ""}${tree.name(node)}`;
  const family = placed.parent?.depth ? placed.parent : placed;
  const colour = tree.data.change
    ? changeColour(change, Math.max(size, size - change))
    : tint(categoryColour((family.parent?.children?.indexOf(family) ?? 0) % 7), placed.children ? 55 : 30);
  const [width, height] = [placed.x1 - placed.x0, placed.y1 - placed.y0];
  const explain = () => (readout.textContent = detail);
  const showsFigure = placed.children ? width > 110 + figure.length * CHARACTER : width > 50 && height > 34;
  const room = width - (placed.children && showsFigure ? figure.length * CHARACTER + 20 : 0);
  const marks = [rest && "rest", placed.children && "group", !rest && node === selected && "chosen"];
  if (isMatch && !rest) marks.push(isMatch(node) ? "match" : "dim");
  return h(
    "button",
    {
      class: marks.filter(Boolean).join(" "),
      style: `left:${placed.x0}px;top:${placed.y0}px;width:${width}px;height:${height}px;${rest ? "" : `background:${colour}`}`,
      title: detail,
      "aria-label": detail,
      "data-bytes": size,
      "data-depth": placed.depth,
      "data-focus": `tile.${node}${rest ? ".rest" : ""}`,
      onpointerenter: explain,
      onfocus: explain,
      onclick: () => choose(node),
    },
    width > 38 && height > 17 && h("b", {}, rest ? restName : fitted(tree.label(node), room)),
    showsFigure && h("span", {}, figure),
  );
}

export function treemapView(options: TreemapOptions): HTMLElement {
  const { top, width } = options;
  const height = Math.round(Math.min(520, Math.max(340, innerHeight * 0.58)));
  const children = tilesUnder(options, top, width * height, LEVELS);
  if (!children.length)
    return h("p", { class: "note" }, options.byChange ? "Nothing here has changed." : "This group is empty.");
  const root = hierarchy<Tile>({ node: top, area: 0, children }).sum((tile) => (tile.children ? 0 : tile.area));
  const placed = treemap<Tile>()
    .size([width, height])
    .paddingInner(1)
    .paddingOuter(({ depth }) => (depth ? 2 : 0))
    .paddingTop(({ depth }) => (depth ? HEADER : 0))
    .round(true)(root);
  const readout = h(
    "p",
    { class: "readout" },
    "Click to open a group or select an item. The table also lists the items that are too small to draw.",
  );
  const tiles = placed
    .descendants()
    .slice(1)
    .map((each) => tileElement(options, each, readout));
  const attributes = { class: "chart tiles", style: `height:${height}px`, role: "group", "aria-label": "Treemap" };
  return h("div", {}, addArrowKeys(h("div", attributes, tiles)), readout);
}
