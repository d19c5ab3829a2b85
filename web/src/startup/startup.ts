import { summaryValue } from "../columns";
import type { Index } from "../data";
import { type Child, h } from "../dom";
import { duration, plural } from "../format";
import { loadData, sourcesOf } from "../load";
import { getChoice } from "../state";
import { categoryColour, legend } from "../widgets/colours";
import { changeFigures, chooser, chosenSource, note, searchBox, summaryOf, toolbar } from "../widgets/controls";
import { isMonoLog, type Startup } from "./compiles";
import { type Grouping, groupingOf } from "./grouping";
import { compileTables, loadsTable } from "./tables";
import { timelineView } from "./timeline-view";

// By the numbers in model/compiles.h. The commonest get the colours that are easiest to tell apart; 7 is grey.
const COLOURS = { tier: [7, 4, 3, 0, 1, 5, 2, 6], reason: [7, 1, 3, 0, 5, 6, 2, 4, 7] };

function timeline(data: Startup, { opened }: Grouping, width: number): [Child, Child] {
  const { run, baseline } = data;
  const colourings: ("reason" | "tier")[] =
    run.hasReasons && run.compiles.reason.some(Boolean) ? ["reason", "tier"] : ["tier"];
  const colourBy = getChoice("colour", colourings);
  const isMono = isMonoLog(data);
  const categories = isMono ? ["compile"] : colourBy === "tier" ? data.tiers : data.reasons;
  const colourOf = (category: number) => (isMono ? 0 : COLOURS[colourBy][category]);
  const used = [...new Set(run.compiles[colourBy].concat(baseline?.compiles[colourBy] ?? []))].sort();
  const entries = used.map((each): [string, string] => [
    categoryColour(colourOf(each)),
    categories[each].replaceAll("_", " "),
  ]);
  const options = colourings.map((each): [string, string] => [each, each]);
  return [
    chooser("Colour by", "colour", options),
    [
      legend(entries, run.loads.start.length > 0 && h("li", {}, "▼ assembly load")),
      timelineView({ data, isMember: opened?.isMember, colourBy, categories, colourOf, width }),
      run.undrawn > 0 &&
        note(`The timeline leaves out ${plural(run.undrawn, "compile")}, ${duration(run.undrawnNs)} in all.`),
    ],
  ];
}

export async function startupView(index: Index, width: number): Promise<Child> {
  const [source, sourceChooser] = chosenSource(sourcesOf(index, "startup"));
  const data = await loadData(source);
  const grouping = await groupingOf(index, source, data);
  const [colourChooser, chart] = timeline(data, grouping, width);
  const [before, after] = ["before_ns", "after_ns"].map(
    (key) => data.changes?.method && summaryValue(data.changes.method, key),
  );
  return [
    summaryOf(
      data.run.methods,
      typeof before === "number" && changeFigures("delta_ns", duration, before, Number(after)),
    ),
    toolbar(sourceChooser, colourChooser, searchBox("Search names and assemblies")),
    chart,
    compileTables(data, grouping),
    loadsTable(data.run),
  ];
}
