// The tree of sizes, as src/analysis/sizes/size_tree.h makes it. Node 0 is the whole.
import type { Sizes } from "../data";
import { memoized } from "../memoized";

/** What is under a node but has no entry of its own. */
export interface Rest {
  items: number;
  bytes: number;
  change: number;
}

export class SizeTree {
  private readonly firstChild: Uint32Array;
  private readonly nextSibling: Uint32Array;

  constructor(readonly data: Sizes) {
    this.firstChild = new Uint32Array(this.count);
    this.nextSibling = new Uint32Array(this.count);
    for (let node = this.count - 1; node > 0; node--) {
      this.nextSibling[node] = this.firstChild[this.parent(node)];
      this.firstChild[this.parent(node)] = node;
    }
  }

  get count(): number {
    return this.data.bytes.length;
  }

  parent = (node: number) => node - this.data.parentGap[node];
  kind = (node: number) => this.data.kinds[this.data.kind[node]];
  bytes = (node: number) => this.data.bytes[node];
  change = (node: number) => this.data.change?.[node] ?? 0;
  isLeaf = (node: number) => !this.firstChild[node];

  name = (node: number): string =>
    node ? (this.data.extendsParent[node] ? this.name(this.parent(node)) : "") + this.data.name[node] : "All";

  /** Without its parent's name in front. */
  label = (node: number) =>
    this.data.extendsParent[node] ? this.data.name[node].replace(/^[.+ ]/, "") : this.name(node);

  /** From the whole down to the node. */
  lineage = (node: number): number[] => (node ? [...this.lineage(this.parent(node)), node] : [0]);

  children(node: number): number[] {
    const children = [];
    for (let child = this.firstChild[node]; child; child = this.nextSibling[child]) children.push(child);
    return children;
  }

  rest(node: number, listed: number[]): Rest {
    const less = (of: (each: number) => number) => listed.reduce((left, child) => left - of(child), of(node));
    return { items: less((each) => this.data.items[each]), bytes: less(this.bytes), change: less(this.change) };
  }

  /** The topmost node of this name, or else the whole. */
  named(name: string): number {
    const own = this.data.name;
    const isIt = (node: number) => node > 0 && name.endsWith(own[node]) && this.name(node) === name;
    return name
      ? (this.children(0).find(isIt) ??
          Math.max(
            0,
            own.findIndex((_, node) => isIt(node)),
          ))
      : 0;
  }

  /** The topmost nodes under this one whose names match, so that no byte counts twice. */
  search(node: number, matches: (name: string) => boolean): number[] {
    return this.children(node).flatMap((child) => (matches(this.name(child)) ? child : this.search(child, matches)));
  }
}

export const sizeTree = memoized((data: Sizes) => new SizeTree(data));
