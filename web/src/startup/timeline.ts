// Compiles and assembly loads by thread, on a canvas: there may be hundreds of thousands.
import { scaleLinear } from "d3-scale";
import { textsOf } from "../columns";
import type { Run } from "../data";
import { h } from "../dom";
import { duration, matcher, plural } from "../format";
import { get, getSearch } from "../state";
import { categoryColour } from "../widgets/colours";
import { type Compile, methodNames, selectedCompile, type Startup } from "./compiles";
import { DEEPEST, type Lane, lanesOf, type Range, wholeRange, zoomedRange } from "./lanes";

const [AXIS, LABEL, LOADS, LEVEL, GAP] = [22, 16, 9, 20, 4];
const LEAST_HEIGHT = 4;

export interface TimelineOptions {
  data: Startup;
  /** Leaves out the other compiles of the current run. */
  isMember?: (index: number) => boolean;
  colourBy: "tier" | "reason";
  /** What the numbers of `colourBy` stand for, and their colours. */
  categories: string[];
  colourOf: (category: number) => number;
  width: number;
}

interface Row {
  lane: Lane;
  top: number;
  shown: number[];
}

export class Timeline {
  readonly canvas = h("canvas", {
    tabindex: 0,
    role: "img",
    "data-focus": "timeline",
    "aria-label": "Compiles and assembly loads by thread. Plus and minus zoom, the arrow keys move, and 0 shows all.",
  });
  readonly readout = h(
    "p",
    { class: "readout" },
    "Drag to zoom, and click to select a compile. Compiles narrower than a pixel are added together, and a taller bar means more JIT time.",
  );
  readonly whole: Range;
  readonly x = scaleLinear();
  private readonly rows: Row[] = [];
  private height = AXIS;

  constructor(readonly options: TimelineOptions) {
    const { run, baseline } = options.data;
    const runs = baseline ? [run, baseline] : [run];
    this.whole = wholeRange(runs);
    this.x.domain(zoomedRange() ?? this.whole).range([0, options.width]);
    const tests = runs.map((each) => this.shownIn(each));
    for (const lane of runs.flatMap(lanesOf)) {
      this.rows.push({ lane, top: this.height, shown: lane.compiles.filter(tests[runs.indexOf(lane.run)]) });
      this.height += LABEL + LOADS + lane.levels * LEVEL + GAP;
    }
  }

  /** A test for the compiles that the search and the open group leave. */
  private shownIn(run: Run): (index: number) => boolean {
    const isMember = run === this.options.data.run ? this.options.isMember : undefined;
    const [assemblies, matches] = [textsOf(run.methods, "assembly"), matcher(getSearch())];
    const found = getSearch() ? methodNames(run).map((name, row) => matches(name, assemblies[row])) : undefined;
    return (i) => (!found || found[run.compiles.row[i]]) && (!isMember || isMember(i));
  }

  private extent({ compiles }: Run, i: number): Range {
    const left = this.x(compiles.start[i]);
    return [left, Math.max(this.x(compiles.start[i] + compiles.total[i]), left + 1)];
  }

  draw(selection?: Range) {
    const { canvas, height } = this;
    const { width } = this.options;
    [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
    canvas.style.cssText = `width:${width}px;height:${height}px`;
    const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = "12px system-ui, sans-serif";
    const style = getComputedStyle(document.documentElement);
    const paint = (colour: string) => style.getPropertyValue(colour.slice("var(".length, -1));
    for (const tick of this.x.ticks(width / 110)) {
      pen.fillStyle = paint("var(--line)");
      pen.fillRect(Math.round(this.x(tick)), 0, 1, height);
      pen.fillStyle = paint("var(--muted)");
      if (this.x(tick) < width - 40) pen.fillText(this.tickText(tick), this.x(tick) + 4, 13);
    }
    for (const row of this.rows) this.drawLane(pen, paint, row);
    pen.globalAlpha = 0.25;
    pen.fillStyle = paint("var(--accent)");
    if (selection) pen.fillRect(selection[0], 0, selection[1] - selection[0], height);
  }

  // Three digits would not tell the ticks apart once zoomed in.
  private tickText(ns: number): string {
    const [scale, unit] = this.x.domain()[1] >= 2e9 ? [1e9, "s"] : [1e6, "ms"];
    return `${ns / scale} ${unit}`;
  }

  private drawLane(pen: CanvasRenderingContext2D, paint: (colour: string) => string, { lane, top, shown }: Row) {
    const { run } = lane;
    const { width, colourBy, categories, colourOf, data } = this.options;
    const colours = categories.map((_, category) => paint(categoryColour(colourOf(category))));
    const ink = paint("var(--text)");
    pen.fillStyle = paint("var(--line)");
    pen.fillRect(0, top - 2, width, 1);
    pen.fillStyle = ink;
    const work = `${plural(lane.compiles.length, "compile")}, ${duration(lane.ns)}`;
    pen.fillText(`${run === data.baseline ? "Baseline · " : ""}${lane.label} · ${work}`, 4, top + 12);
    for (const load of lane.loads) {
      const x = this.x(run.loads.start[load]);
      pen.fill(new Path2D(`M${x - 4} ${top + LABEL + 1}h8l-4 7z`));
    }
    // By level and pixel: the width that each category's thin compiles fill there.
    const crowds = new Map<number, number[]>();
    const levelTop = (level: number) => top + LABEL + LOADS + level * LEVEL;
    for (const i of shown) {
      const [left, right] = this.extent(run, i);
      if (right < 0 || left > width) continue;
      const [level, category] = [Math.min(run.compiles.depth[i], lane.levels - 1), run.compiles[colourBy][i]];
      if (right - left > 1.001) {
        pen.fillStyle = colours[category];
        pen.fillRect(left, levelTop(level), right - left - Number(right - left > 4), LEVEL - 1);
        continue;
      }
      const place = Math.max(0, Math.floor(left)) * DEEPEST + level;
      const crowd = crowds.get(place) ?? colours.map(() => 0);
      crowd[category] += Math.max(this.x(run.compiles.total[i]) - this.x(0), 1e-6);
      crowds.set(place, crowd);
    }
    for (const [place, crowd] of crowds) {
      const filled = crowd.reduce((sum, each) => sum + each);
      const scale = Math.max(LEAST_HEIGHT, Math.min(filled, 1) * (LEVEL - 1)) / filled;
      let bottom = levelTop(place % DEEPEST) + LEVEL - 1;
      crowd.forEach((each, category) => {
        bottom -= each * scale;
        pen.fillStyle = colours[category];
        pen.fillRect(Math.floor(place / DEEPEST), bottom, 1, each * scale);
      });
    }
    pen.strokeStyle = ink;
    const [method, compile] = [methodNames(run).indexOf(get("method")), selectedCompile(data)];
    for (const i of lane.compiles) {
      if (run.compiles.row[i] !== method) continue;
      pen.lineWidth = !compile || (compile.run === run && compile.index === i) ? 2 : 0.5;
      const [left, right] = this.extent(run, i);
      pen.strokeRect(left - 1, top + LABEL + LOADS - 1, right - left + 2, lane.levels * LEVEL + 1);
    }
  }

  /** What is under the pointer, and the longest compile there. */
  describe(x: number, y: number): { text: string; compile?: Compile } | undefined {
    const row = this.rows.findLast(({ top }) => top <= y);
    if (!row) return undefined;
    const { run, loads, levels } = row.lane;
    const level = Math.floor((y - row.top - LABEL - LOADS) / LEVEL);
    if (level < 0) {
      const near = loads.filter((load) => Math.abs(this.x(run.loads.start[load]) - x) <= 4);
      const names = near.map((load) => run.loads.name[load]).join(", ");
      return near.length ? { text: `Loaded at ${duration(run.loads.start[near[0]])}: ${names}` } : undefined;
    }
    const under = row.shown.filter((i) => {
      const [left, right] = this.extent(run, i);
      return left <= x + 1 && right >= x - 1 && Math.min(run.compiles.depth[i], levels - 1) === level;
    });
    if (!under.length) return undefined;
    const { total, start, self } = run.compiles;
    const longest = under.reduce((a, b) => (total[b] > total[a] ? b : a));
    const method = methodNames(run)[run.compiles.row[longest]];
    const category = this.options.categories[run.compiles[this.options.colourBy][longest]];
    const sum = under.reduce((ns, i) => ns + self[i], 0);
    const crowd = under.length > 1 ? `${under.length} compiles here, ${duration(sum)} in all. The longest: ` : "";
    return {
      text: `${crowd}${duration(total[longest])} at ${duration(start[longest])} · ${category} · ${method}`,
      compile: { run, index: longest },
    };
  }
}
