// The critical path of a start, with a lane for each costly call and a colour for each cause.
import { scaleLinear } from "d3-scale";
import type { Waterfall, WaterfallLane } from "../data";
import { breakable, type Child, h, svg } from "../dom";
import { duration, share } from "../format";
import { categoryColour, legend, tint } from "../widgets/colours";

const HEIGHT = 20;
const LEAST_HEIGHT = 4;
const LEAST_IN_LEGEND = 0.005;

// Related causes share a hue.
const HUES: [number, string[]][] = [
  [1, ["jit"]],
  [0, ["type_loading", "preparing_code", "assembly_loading"]],
  [2, ["computing", "static_constructors", "native_code"]],
  [3, ["reflection", "exceptions"]],
  [6, ["gc"]],
  [5, ["sleep", "lock", "thread_pool", "child_process"]],
  [4, ["file", "network", "client"]],
  [7, ["runtime", "host", "shutdown"]],
];

export function causeColour(cause: string): string {
  const hue = HUES.find(([, causes]) => causes.includes(cause));
  return hue ? tint(categoryColour(hue[0]), [100, 66, 44, 30][hue[1].indexOf(cause)]) : tint("var(--muted)", 26);
}

export const wallOf = ({ lanes }: Waterfall) => lanes.reduce((sum, { ns }) => sum + ns, 0);

/** Pairs of a cause and its time, the largest first. */
export const causesOf = (lanes: WaterfallLane[]) =>
  [...lanes[0].byCause.keys()]
    .map((cause) => [cause, lanes.reduce((sum, { byCause }) => sum + byCause[cause], 0)])
    .filter(([, ns]) => ns > 0)
    .sort((a, b) => b[1] - a[1]);

/** By cause. In each column, the lane's causes are stacked as high as their share of that time. */
function shapesInTime(waterfall: Waterfall, lane: number): Map<number, string> {
  const { cells, columns } = waterfall;
  const own = [...cells.lane.keys()]
    .filter((i) => cells.lane[i] === lane)
    .sort((a, b) => cells.cause[a] - cells.cause[b]);
  const [filled, stacked] = [new Array<number>(columns).fill(0), new Array<number>(columns).fill(0)];
  for (const i of own) filled[cells.column[i]] += cells.ns[i];
  const wall = wallOf(waterfall);
  const shapes = new Map<number, string>();
  for (const i of own) {
    const column = cells.column[i];
    const whole = Math.max(LEAST_HEIGHT, (HEIGHT * filled[column] * columns) / wall);
    const height = (whole * cells.ns[i]) / filled[column];
    stacked[column] += height;
    shapes.set(
      cells.cause[i],
      `${shapes.get(cells.cause[i]) ?? ""}M${column} ${HEIGHT - stacked[column]}h1v${height}h-1z`,
    );
  }
  return shapes;
}

function shapesInTurn(waterfall: Waterfall, lane: number): Map<number, string> {
  const { lanes, columns } = waterfall;
  const scale = columns / wallOf(waterfall);
  let passed = lanes.slice(0, lane).reduce((sum, { ns }) => sum + ns, 0);
  const bar = (ns: number) => `M${passed * scale} 0V${HEIGHT}H${(passed += ns) * scale}V0z`;
  return new Map(causesOf([lanes[lane]]).map(([cause, ns]) => [cause, bar(ns)]));
}

function track(waterfall: Waterfall, lane: number, ticks: number[]): SVGElement {
  const { columns, causes } = waterfall;
  const [wall, shapes] = [wallOf(waterfall), (waterfall.isInOrder ? shapesInTime : shapesInTurn)(waterfall, lane)];
  return svg(
    "svg",
    { class: "track", viewBox: `0 0 ${columns} ${HEIGHT}`, preserveAspectRatio: "none", "aria-hidden": "true" },
    svg("path", {
      class: "grid",
      d: ticks.map((ns) => `M${(ns * columns) / wall} -${2 * HEIGHT}V${3 * HEIGHT}`).join(""),
    }),
    [...shapes].map(([cause, d]) => svg("path", { d, style: `fill:${causeColour(causes[cause])}` })),
  );
}

interface WaterfallOptions {
  id: string;
  /** An index, or -1. */
  opened: number;
  toggle: (lane: number) => void;
  details: (lane: WaterfallLane) => Child;
}

export function waterfallView(waterfall: Waterfall, { id, opened, toggle, details }: WaterfallOptions): Child {
  const { lanes, causes, causeTitles } = waterfall;
  const wall = wallOf(waterfall);
  if (!wall) return undefined;
  const ticks = scaleLinear([0, wall], [0, 1]).ticks(innerWidth < 700 ? 3 : 6);
  const tickLabel = (ns: number) =>
    ns < 0.93 * wall && h("span", { style: `left:${(100 * ns) / wall}%` }, ns ? duration(ns) : "0");
  const laneView = (lane: WaterfallLane, position: number) => [
    h(
      "button",
      {
        class: "lane",
        "aria-expanded": String(position === opened),
        "data-focus": `${id}.${position}`,
        "data-ns": lane.ns,
        onclick: () => toggle(position),
      },
      h(
        "span",
        { class: "call" },
        h("b", {}, breakable(lane.label || lane.work)),
        lane.label && lane.work && h("span", {}, " in ", breakable(lane.work)),
      ),
      h("span", { class: "cost" }, duration(lane.ns), h("small", {}, share(lane.ns, wall))),
      track(waterfall, position, ticks),
    ),
    position === opened && h("div", { class: "lane-details" }, details(lane)),
  ];
  return h(
    "div",
    { class: "waterfall" },
    h("div", { class: "axis", "aria-hidden": "true" }, h("div", {}, ticks.map(tickLabel))),
    lanes.map(laneView),
    legend(
      causesOf(lanes)
        .filter(([, ns]) => ns >= LEAST_IN_LEGEND * wall)
        .map(([cause, ns]) => [causeColour(causes[cause]), `${causeTitles[cause]} ${duration(ns)}`]),
    ),
  );
}
