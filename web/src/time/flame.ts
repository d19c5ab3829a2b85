import { h } from "../dom";
import { duration, plural, share, signed } from "../format";
import { shortName } from "../names";
import { get, getSearch, go } from "../state";
import { addArrowKeys } from "../widgets/arrow-keys";
import { categoryColour, changeColour, tint } from "../widgets/colours";
import { callChange } from "./call-changes";
import type { Call } from "./calls";

const ROW = 20;
const NARROWEST = 4;

function lineage(call: Call): Call[] {
  const calls = [];
  for (let at: Call | undefined = call; at; at = at.parent) calls.push(at);
  return calls.reverse();
}

const zoomTo = (call: Call) =>
  lineage(call)
    .slice(1)
    .map(({ frame }) => frame)
    .join(".");

function zoomed(root: Call): Call {
  let call = root;
  for (const frame of get("zoom").split(".")) {
    const next = call.children.find((child) => String(child.frame) === frame);
    if (!next) break;
    call = next;
  }
  return call;
}

function moduleColour(module: string): string {
  let hash = 0;
  for (let i = 0; i < module.length; i++) hash = (hash * 31 + module.charCodeAt(i)) >>> 0;
  return module ? tint(categoryColour(hash % 7), 42) : "var(--neutral)";
}

interface FlameOptions {
  root: Call;
  /** The root of the same tree in another trace. */
  baseline?: Call;
  /** The base of the shares. */
  wholeNs: number;
  /** The root then stands for one method's samples, and has no bar of its own. */
  isOfCallers: boolean;
  /** By frame. */
  isMatch?: boolean[];
  width: number;
}

/** The bar to scroll to: the call that was zoomed to, or the widest of the selected method or of the search. */
function markForReveal(drawn: Map<Call, HTMLElement>, top: Call, isMatch?: boolean[]): void {
  const calls = [...drawn.keys()]
    .filter(({ depth }) => depth >= top.depth)
    .sort((a, b) => b.ns - a.ns || a.depth - b.depth);
  const call = calls.find(({ name }) => name === get("method")) ?? calls.find(({ frame }) => isMatch?.[frame]) ?? top;
  drawn.get(call)?.setAttribute("data-reveal", [get("zoom"), get("method"), get("callers"), getSearch()].join());
}

/** Calls grow downwards. */
export function flameView({ root, baseline, wholeNs, isOfCallers, isMatch, width }: FlameOptions): HTMLElement {
  const readout = h(
    "p",
    { class: "readout" },
    "Click a call to select it and zoom in. Click a call above it to zoom out.",
  );
  const bars: HTMLElement[] = [];
  const drawn = new Map<Call, HTMLElement>();
  const [selected, top, firstDepth] = [get("method"), zoomed(root), Number(isOfCallers)];
  const scale = width / Math.max(top.ns, 1);
  let deepest = 0;

  function addBar(text: string, detail: string, style: string, depth: number, attributes: object) {
    const explain = () => (readout.textContent = detail);
    deepest = Math.max(deepest, depth);
    const common = { style: `top:${(depth - firstDepth) * ROW}px;${style}`, title: detail, "aria-label": detail };
    bars.push(h("button", { ...common, onpointerenter: explain, onfocus: explain, ...attributes }, text));
  }

  function addCall(call: Call, left: number, span: number) {
    const change = baseline && callChange(call, root, baseline);
    const cost = `${duration(call.ns)} · ${share(call.ns, wholeNs)} of thread time · ${plural(call.samples, "sample")}`;
    const colour = change ? changeColour(change.ns, change.wholeNs) : moduleColour(call.module);
    const mark = call.name === selected ? "chosen " : "";
    // The callers or callees of what was searched for are the answer, so they are not faded.
    const isFaded = isMatch && !isOfCallers && !lineage(call).some(({ frame }) => isMatch[frame]);
    const emphasis = isMatch?.[call.frame] ? "match" : isFaded ? "dim" : "";
    const figure = change?.ns ? signed(duration, change.ns) : isOfCallers && share(call.ns, wholeNs);
    addBar(
      span > 30 ? (figure ? `${figure} · ` : "") + shortName(call.name) : "",
      `${change ? `${change.text} · ` : ""}${cost} · ${call.module ? call.key : call.name}`,
      `left:${left}px;width:${span}px;background:${colour}`,
      call.depth,
      {
        class: mark + emphasis,
        "data-samples": call.samples,
        "data-focus": `call.${call.depth}.${span >= width - 0.5 ? "whole" : String(left)}`,
        onclick: (event: MouseEvent) => {
          // It is about to fill the width, and the focus follows it.
          (event.currentTarget as HTMLElement).dataset.focus = `call.${call.depth}.whole`;
          go({ zoom: zoomTo(call), method: call.frame ? call.name : undefined });
        },
      },
    );
    drawn.set(call, bars[bars.length - 1]);
  }

  function addChildren(call: Call, start: number) {
    let left = start;
    const small = { calls: 0, ns: 0, samples: 0 };
    for (const child of call.children) {
      const span = child.ns * scale;
      if (span < NARROWEST) {
        small.calls++;
        small.ns += child.ns;
        small.samples += child.samples;
        continue;
      }
      addCall(child, left, span);
      addChildren(child, left);
      left += span;
    }
    if (!small.calls) return;
    const text = `${plural(small.calls, "smaller call")} · ${duration(small.ns)}`;
    const span = small.ns * scale;
    addBar(span > 30 ? text : "", text, `left:${left}px;width:${span}px`, call.depth + 1, {
      class: "rest",
      "data-samples": small.samples,
      onclick: () => go({ zoom: zoomTo(call) }),
    });
  }

  for (const call of lineage(top).slice(firstDepth)) addCall(call, 0, width);
  addChildren(top, 0);
  markForReveal(drawn, top, isMatch);
  const flames = addArrowKeys(
    h("div", { class: "flames", style: `height:${(deepest + 1 - firstDepth) * ROW}px` }, bars),
  );
  const chart = h("div", { class: "chart tall", role: "group", "aria-label": "Flame graph" }, flames);
  return h("div", {}, chart, readout);
}
