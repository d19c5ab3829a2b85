// The builds that `tune` measured: bytes against start-up time.
import { scaleLinear, scaleLog } from "d3-scale";
import type { Builds } from "../data";
import { type Child, h, svg } from "../dom";
import { bytes, duration } from "../format";
import { legend } from "../widgets/colours";
import { type Build, buildsOf, describeBuild } from "./builds";
import { type Box, CAP, type Label, labelsFor, LINE, type Mark, setApart } from "./curve-layout";

const HEIGHT = 360;
const MARGIN = { left: 62, right: 14, top: 30, bottom: 44 };
const REACH = 40;
const LEAST_TICK_GAP = 30;

const detailOf = ({ kind, build }: Mark) => `${kind === "earlier" ? "Baseline: " : ""}${describeBuild(build)}`;

/** The marks that no smaller build beats. */
function frontier(marks: Mark[], kind: string): SVGElement {
  const bySize = marks.toSorted((a, b) => a.build.bytes - b.build.bytes || a.build.ns - b.build.ns);
  const best = bySize.filter((mark, i) => bySize.slice(0, i).every(({ build }) => build.ns > mark.build.ns));
  return svg("polyline", { class: kind, points: best.map(({ x, y }) => `${x},${y}`).join(" ") });
}

// The interval is drawn over its dot, and its ends are wider, so that even a short one shows.
function markView(mark: Mark, explain: (mark: Mark) => void): SVGElement {
  const { x, y, top, bottom, kind } = mark;
  return svg(
    "g",
    { class: `point ${kind}`, tabindex: 0, role: "img", "aria-label": detailOf(mark), onfocus: () => explain(mark) },
    svg("circle", { cx: x, cy: y, r: kind === "picked" ? 5 : 4 }),
    svg("path", { d: `M${x - CAP} ${top}h${2 * CAP}M${x} ${top}V${bottom}M${x - CAP} ${bottom}h${2 * CAP}` }),
  );
}

const labelView = ({ mark, lines, top, end: [x, y] }: Label) =>
  svg(
    "g",
    { class: mark.kind === "picked" ? "label chosen-label" : "label" },
    svg("path", { d: `M${mark.x} ${mark.y}L${x} ${y}` }),
    svg(
      "text",
      { "text-anchor": x > mark.x ? "start" : "end" },
      lines.map((text, line) => svg("tspan", { x: x + (x > mark.x ? 2 : -2), y: top + 11 + line * LINE }, text)),
    ),
  );

const extent = (values: number[]) => [Math.min(...values), Math.max(...values)];

function sizeScale(builds: Build[], { left, right }: Box) {
  const [least, most] = extent(builds.map((build) => build.bytes));
  // A narrower range would make a few bytes look like a lot, and give every tick the same text.
  const room = Math.max((most - least) / 10, most / 15);
  return scaleLinear([Math.max(0, least - room), most + room], [left, right]);
}

// The scale is logarithmic, so that the slow original does not press the close rivals together.
function timeScale(builds: Build[], { top, bottom }: Box) {
  const [least, most] = extent(builds.flatMap(({ low, high }) => [Math.max(low, 1), Math.max(high, 1)]));
  const room = Math.max((most / least) ** 0.08, 1.02);
  const y = scaleLog([least / room, most * room], [bottom, top]);
  const isRound = (ns: number) => (most / least < 10 ? /^[12357]/ : /^[125]/).test(String(ns));
  const ticks: number[] = [];
  for (const ns of most / least < 3 ? scaleLinear(y.domain(), y.range()).ticks(6) : y.ticks().filter(isRound))
    if (!ticks.length || y(ticks[ticks.length - 1]) - y(ns) > LEAST_TICK_GAP) ticks.push(ns);
  return { y, ticks };
}

export function curveView({ builds, baseline }: Builds, width: number): Child {
  const [current, earlier] = [buildsOf(builds), baseline ? buildsOf(baseline) : []];
  if (!current.length) return undefined;
  const all = [...current, ...earlier];
  const area = { left: MARGIN.left, right: width - MARGIN.right, top: MARGIN.top, bottom: HEIGHT - MARGIN.bottom };
  const [x, { y, ticks }] = [sizeScale(all, area), timeScale(all, area)];
  const markOf = (build: Build, kind: Mark["kind"]): Mark => ({
    build,
    kind,
    x: x(build.bytes),
    y: y(build.ns),
    top: y(build.high),
    bottom: y(build.low),
  });
  const marks = setApart(
    [
      ...current
        .toSorted((a, b) => Number(b.isChosen) - Number(a.isChosen))
        .map((build) => markOf(build, build.isChosen ? "picked" : "current")),
      ...earlier.map((build) => markOf(build, "earlier")),
    ],
    area,
  );
  const [named, old] = [marks.slice(0, current.length), marks.slice(current.length)];
  const readout = h(
    "p",
    { class: "readout" },
    "Lower and further left is better. Bars are 95% intervals. Point at a build to see its figures.",
  );
  const explain = (mark: Mark) => {
    readout.textContent = detailOf(mark);
    points.forEach((point, i) => point.classList.toggle("pointed", marks[i] === mark));
  };
  const points = marks.map((mark) => markView(mark, explain));
  const explainNearest = ({ clientX, clientY }: PointerEvent) => {
    const { left, top } = chart.getBoundingClientRect();
    const distance = (mark: Mark) => Math.hypot(left + mark.x - clientX, top + mark.y - clientY);
    const nearest = marks.reduce((a, b) => (distance(b) < distance(a) ? b : a));
    if (distance(nearest) < REACH) explain(nearest);
  };
  const chart = svg(
    "svg",
    {
      class: "chart curve",
      width,
      height: HEIGHT,
      role: "group",
      "aria-label": "Size against start-up time",
      onpointermove: explainNearest,
      onpointerdown: explainNearest,
    },
    ticks.map((ns) => [
      svg("path", { class: "grid", d: `M${MARGIN.left} ${y(ns)}H${area.right}` }),
      svg("text", { x: MARGIN.left - 8, y: y(ns) + 4, "text-anchor": "end" }, duration(ns)),
    ]),
    x
      .ticks(width / 130)
      .map((size) => svg("text", { x: x(size), y: area.bottom + 17, "text-anchor": "middle" }, bytes(size))),
    svg("text", { x: 8, y: 17 }, "Start-up time, on a logarithmic scale"),
    svg("text", { x: area.right, y: HEIGHT - 8, "text-anchor": "end" }, "Size of the app"),
    frontier(old, "earlier"),
    frontier(named, "current"),
    labelsFor(named, marks, area).map(labelView),
    points,
  );
  const entries: [string, string][] = [
    ["var(--more)", "chosen"],
    ["var(--less)", "measured; the line joins the fastest builds for their size"],
  ];
  if (baseline) entries.push(["var(--muted)", "baseline (hollow, dashed)"]);
  return [legend(entries), chart, readout];
}
