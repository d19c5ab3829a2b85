// Places the dots and labels of the curve so that none hides another.
import type { Build } from "./builds";

export const CAP = 6;
const SIDE_STEP = 2 * CAP + 4;
export const LINE = 14;
const [CHARACTER, BOLD_CHARACTER] = [6.8, 7.4];

export interface Box {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

/** A build's dot, with the ends of its interval. */
export interface Mark {
  build: Build;
  kind: "picked" | "current" | "earlier";
  x: number;
  y: number;
  top: number;
  bottom: number;
}

const overlap = (a: Box, b: Box) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

const boxOf = ({ x, y, top, bottom }: Mark): Box => ({
  left: x - CAP - 1,
  right: x + CAP + 1,
  top: Math.min(top, y - CAP) - 1,
  bottom: Math.max(bottom, y + CAP) + 1,
});

/** Moves each mark sideways until it is clear of those before it. */
export function setApart(marks: Mark[], area: Box): Mark[] {
  const placed: Mark[] = [];
  for (const mark of marks) {
    const places = marks.flatMap((_, steps) =>
      [-1, 1].map((side) => ({ ...mark, x: mark.x + side * steps * SIDE_STEP })),
    );
    const isClear = (place: Mark) =>
      place.x > area.left + CAP &&
      place.x < area.right - CAP &&
      placed.every((other) => !overlap(boxOf(place), boxOf(other)));
    placed.push(places.find(isClear) ?? mark);
  }
  return placed;
}

export interface Label extends Box {
  mark: Mark;
  lines: string[];
  /** Where the line from the dot ends. */
  end: [number, number];
}

function placesFor(mark: Mark, lines: string[]): Label[] {
  const width = (mark.kind === "picked" ? BOLD_CHARACTER : CHARACTER) * Math.max(...lines.map(({ length }) => length));
  const half = (lines.length * LINE) / 2;
  const shifts = [0, -1, 1, -2, 2, -3, 3, -4, 4, -6, 6].flatMap((steps) =>
    [16, 40, 80].map((away) => [away, steps * (LINE + 2)]),
  );
  return shifts
    .sort((a, b) => Math.hypot(...a) - Math.hypot(...b))
    .flatMap(([away, down]) =>
      [1, -1].map((side): Label => {
        const [x, y] = [mark.x + side * away, mark.y + down];
        const left = side > 0 ? x + 2 : x - 2 - width;
        return { mark, lines, end: [x, y], left, right: left + width, top: y - half, bottom: y + half };
      }),
    );
}

/** Points along a label's line, which must not cross anything either. */
function lineOf({ mark, end }: Label): Box[] {
  const steps = Math.ceil(Math.hypot(end[0] - mark.x, end[1] - mark.y) / 4);
  return Array.from({ length: steps }, (_, step) => {
    const [x, y] = [mark.x + ((end[0] - mark.x) * step) / steps, mark.y + ((end[1] - mark.y) * step) / steps];
    return { left: x, right: x, top: y, bottom: y };
  });
}

/** A mark gets no label if there is no room for one. Earlier marks choose first. */
export function labelsFor(named: Mark[], all: Mark[], area: Box): Label[] {
  const labels: Label[] = [];
  const lines: Box[] = [];
  for (const mark of named) {
    const others = [...all.filter((other) => other !== mark).map(boxOf), ...labels];
    const fits = (label: Label) =>
      label.left >= area.left &&
      label.right <= area.right &&
      label.top >= area.top &&
      label.bottom <= area.bottom &&
      [...others, ...lines].every((box) => !overlap(label, box));
    // A name that is too long for one line breaks before each "+", or else at each word.
    const { name } = mark.build;
    const places = [[name], name.split(/(?= \+)/), name.split(/(?<!\+)(?= )/)]
      .flatMap((text) => placesFor(mark, text))
      .filter(fits);
    const label =
      places.find((each) => lineOf(each).every((point) => others.every((box) => !overlap(point, box)))) ?? places.at(0);
    if (!label) continue;
    labels.push(label);
    lines.push(...lineOf(label));
  }
  return labels;
}
