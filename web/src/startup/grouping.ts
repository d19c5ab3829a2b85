// How the compiles are grouped, and which of them are open: those of a group, or of a call in the waterfall.
import { textsOf } from "../columns";
import type { Index, Source, Waterfall } from "../data";
import { formatValue, sentence } from "../format";
import { loadData, sourceOfInput } from "../load";
import { get, getChoice, getIndex } from "../state";
import { groupTest, type Startup } from "./compiles";

export interface OpenGroup {
  name: string;
  /** The title of what closing it shows. */
  parent: string;
  explanation: string;
  isMember: (index: number) => boolean;
}

export interface Grouping {
  by: string;
  choices: string[];
  opened?: OpenGroup;
}

function groupNamed(data: Startup, by: string, name: string): OpenGroup {
  const { table } = data.run.groups[by];
  const row = textsOf(table, "name").indexOf(name);
  const explanation = table.columns
    .filter(({ key }) => row >= 0 && ["meaning", "remedy"].includes(key))
    .map((column) => sentence(formatValue(column, column.values[row])))
    .join(" ");
  return { name, parent: `Compiles by ${by}`, explanation, isMember: groupTest(data, by, name) };
}

function groupOfLane({ run }: Startup, { lanes, compiles }: Waterfall): OpenGroup | undefined {
  const lane = getIndex("lane", lanes.length, -1);
  if (lane < 0) return undefined;
  const starts = new Set(compiles.from.filter((_, i) => compiles.lane[i] === lane));
  return {
    name: [lanes[lane].label, lanes[lane].work].filter(Boolean).join(" in "),
    parent: "All compiles",
    explanation:
      "These compiles are in that lane of the waterfall. Here their times include what each had to load, and tracing's overhead.",
    // The two clocks may round a tick differently.
    isMember: (i) => starts.has(run.compiles.start[i]) || starts.has(run.compiles.start[i] - 1),
  };
}

export async function groupingOf(index: Index, source: Source, data: Startup): Promise<Grouping> {
  const { groups } = data.run;
  const choices = ["method", "compile", ...Object.keys(groups)];
  // A finding names a group, and not its kind.
  const holding = Object.keys(groups).findLast((each) => textsOf(groups[each].table, "name").includes(get("group")));
  const by = holding && !get("by") ? holding : getChoice("by", choices);
  if (get("group") && by in groups) return { by, choices, opened: groupNamed(data, by, get("group")) };
  const wall = get("lane") ? sourceOfInput(index, "wall", source.input) : undefined;
  const waterfall = wall && (await loadData(wall)).waterfall;
  return { by, choices, opened: waterfall && groupOfLane(data, waterfall) };
}
