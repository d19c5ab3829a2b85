// The timeline with its pointer, keys and buttons.
import { h } from "../dom";
import { get, go } from "../state";
import { button, toolbar } from "../widgets/controls";
import { selecting } from "./compiles";
import { Timeline, type TimelineOptions } from "./timeline";
import { move, rangeState, zoomToSelection } from "./zoom";

function followPointer(timeline: Timeline): void {
  const { canvas } = timeline;
  let pressedAt: number | undefined;
  const isDrag = (x: number) => pressedAt !== undefined && Math.abs(x - pressedAt) > 4;
  const explain = (event: PointerEvent) => {
    const found = timeline.describe(event.offsetX, event.offsetY);
    if (found) timeline.readout.textContent = found.text;
    return found;
  };
  canvas.onpointerdown = (event) => {
    pressedAt = event.offsetX;
    canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointercancel = () => {
    pressedAt = undefined;
    timeline.draw();
  };
  canvas.onpointermove = (event) => {
    if (pressedAt !== undefined && isDrag(event.offsetX)) timeline.draw([pressedAt, event.offsetX]);
    else explain(event);
  };
  canvas.onpointerup = (event) => {
    if (pressedAt !== undefined && isDrag(event.offsetX)) {
      const ends = [pressedAt, event.offsetX].map((x) => timeline.x.invert(x));
      timeline.draw();
      go(rangeState(timeline, Math.min(...ends), Math.max(...ends)));
    } else {
      const compile = explain(event)?.compile;
      if (compile) go(selecting(timeline.options.data, compile));
    }
    pressedAt = undefined;
  };
}

export function timelineView(options: TimelineOptions): HTMLElement {
  const timeline = new Timeline(options);
  const zoomIn = () => zoomToSelection(timeline);
  const zoomOut = () => move(timeline, 2);
  const earlier = () => move(timeline, 1, -0.25);
  const later = () => move(timeline, 1, 0.25);
  const showAll = () => go({ from: undefined, to: undefined });
  const keys: Partial<Record<string, () => void>> = {
    "+": zoomIn,
    "=": zoomIn,
    "-": zoomOut,
    "0": showAll,
    ArrowLeft: earlier,
    ArrowRight: later,
  };
  timeline.canvas.onkeydown = (event) => {
    if (!event.ctrlKey && !event.metaKey && !event.altKey) keys[event.key]?.();
  };
  followPointer(timeline);
  timeline.draw();
  const isWhole = !get("to");
  return h(
    "div",
    {},
    h("div", { class: "chart" }, timeline.canvas),
    toolbar(
      button("Zoom in", zoomIn),
      button("Zoom out", zoomOut, isWhole),
      button("Earlier", earlier, isWhole),
      button("Later", later, isWhole),
      button("Show all", showAll, isWhole),
    ),
    timeline.readout,
  );
}
