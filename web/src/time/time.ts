import type { Index, Samples } from "../data";
import { type Child, h } from "../dom";
import { count, duration, matcher, share } from "../format";
import { loadData, sourcesOf } from "../load";
import { get, getSearch, go } from "../state";
import { changeLegend } from "../widgets/colours";
import {
  button,
  changeFigures,
  chooser,
  chosenSource,
  figure,
  figures,
  note,
  searchBox,
  toolbar,
} from "../widgets/controls";
import { choosesMethods, tableView } from "../widgets/table";
import { type CallChoice, callTree, frameCosts, frameKey, wholeCost } from "./calls";
import { currentChoice, describeChoice, STATES } from "./choice";
import { flameView } from "./flame";
import { topTable } from "./top";

/** The selected method, or else the only one that the search finds. */
function methodInHand(run: Samples, choice: CallChoice, isMatch?: boolean[]): string | undefined {
  const { totalSamples } = frameCosts(run, choice);
  const found = run.frames.name.filter((_, frame) => isMatch?.[frame] && totalSamples[frame]);
  return get("method") && run.frames.name.includes(get("method"))
    ? get("method")
    : found.length === 1
      ? found[0]
      : undefined;
}

function controls(run: Samples, choice: CallChoice, isMatch?: boolean[]): Child {
  const unzoomed = { zoom: undefined };
  const threads = run.threads.map((label, thread): [string, string] => [String(thread), label]);
  const method = methodInHand(run, choice, isMatch);
  return [
    chooser("Thread", "thread", [["", "all"], ...threads], unzoomed),
    chooser("Samples", "samples", STATES, unzoomed),
    searchBox("Search methods and modules"),
    button(
      "Show callers",
      () => method && go({ ...unzoomed, method, callers: method }),
      !method || method === choice.callersOf,
    ),
    button("Show all", () => go({ ...unzoomed, callers: undefined }), !get("zoom") && !choice.callersOf),
  ];
}

export async function timeView(index: Index, width: number): Promise<Child> {
  const [source, sourceChooser] = chosenSource(sourcesOf(index, "time"));
  const data = await loadData(source);
  const { run } = data;
  const choice = currentChoice(run);
  const [root, whole] = [callTree(run, choice), wholeCost(run, choice)];
  // A thread of one run is not a thread of another.
  const baseline = choice.thread < 0 ? data.baseline : undefined;
  const matches = matcher(getSearch());
  const isMatch = getSearch()
    ? run.frames.name.map((_, frame) => frame > 0 && matches(frameKey(run, frame)))
    : undefined;
  const matched = choice.callersOf ? root.ns : isMatch && root.nsThrough(isMatch);
  const table = topTable(run, baseline, choice);
  return [
    figures(
      baseline && changeFigures("delta_ns", duration, wholeCost(baseline, choice).ns, whole.ns),
      figure("time_ns", "Thread time", duration(whole.ns)),
      figure("samples", "Samples", count(whole.samples)),
      matched !== undefined &&
        figure(
          "matched",
          `In ${choice.callersOf ? "this method and its" : "matching methods and their"} callees (${share(matched, whole.ns)})`,
          duration(matched),
        ),
    ),
    toolbar(sourceChooser, controls(run, choice, isMatch)),
    choice.callersOf &&
      note(
        "Callers of ",
        h("code", {}, choice.callersOf),
        `: each row calls the one above it. Shares are of all ${duration(whole.ns)} of thread time.`,
      ),
    (choice.callersOf || choice.thread >= 0) &&
      run.runs.isDeeper.includes(1) &&
      note("This page shortens the rarest stacks, so some calls are missing. 'aotkit tree' shows them all."),
    baseline
      ? [
          changeLegend(),
          note(
            "Each bar shows how its method changed over all of its calls, because inlining moves time between call paths.",
          ),
        ]
      : data.baseline && note("The change is shown only for all threads together."),
    root.samples
      ? flameView({
          root,
          baseline: baseline && callTree(baseline, choice),
          wholeNs: whole.ns,
          isOfCallers: choice.callersOf !== "",
          isMatch,
          width,
        })
      : note("No sample matches these settings. Try all samples or all threads."),
    h("h2", {}, describeChoice(run, choice)),
    tableView(table, { id: "top", search: getSearch(), ...choosesMethods(table) }),
  ];
}
