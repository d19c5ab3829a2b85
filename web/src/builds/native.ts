// What `native` measured, what stands in its way, and how much of the app its recordings ran.
import { summaryValue, textsOf } from "../columns";
import type { Index, Source } from "../data";
import { type Child, h } from "../dom";
import { bytes, duration } from "../format";
import { loadData, sourcesOf } from "../load";
import { getChoice, getSearch } from "../state";
import { chooser, note, revealedHeading, searchBox, summaryOf, toolbar } from "../widgets/controls";
import { choosesMethods, tableView } from "../widgets/table";
import { type Build, buildsOf, buildsSummary, buildsTable } from "./builds";

const STATES = {
  blocks: "A recording shows that the app depends on it, so the app is refused.",
  ran: "The method with the call ran, and the app worked all the same.",
  reachable: "No recording ran the method, so the native program may fail if it gets there.",
};

/** The last build is the native program. */
function bars(
  builds: Build[],
  title: string,
  value: (build: Build) => number,
  format: (amount: number) => string,
): Child {
  const most = Math.max(...builds.map((build) => value(build) || 0));
  const bar = (build: Build) =>
    value(build) > 0 &&
    h(
      "li",
      { class: build === builds.at(-1) && "picked" },
      h("span", {}, build.name),
      h("b", {}, format(value(build))),
      h("i", { style: `width:${(100 * value(build)) / most}%` }),
    );
  return most > 0 && h("figure", {}, h("figcaption", {}, title), h("ul", {}, builds.map(bar)));
}

async function buildsSection(source: Source<"native">): Promise<Child> {
  const data = await loadData(source);
  const builds = buildsOf(data.builds);
  return [
    h("h2", {}, "The native program beside the original"),
    note(source.file, source.baseline && ` against ${source.baseline}`),
    buildsSummary(data),
    h(
      "div",
      { class: "bars" },
      bars(builds, "Start-up", ({ ns }) => ns, duration),
      bars(builds, "Memory", ({ memory }) => memory, bytes),
      bars(builds, "Size (the native program holds its own runtime)", (build) => build.bytes, bytes),
    ),
    buildsTable(data, `builds${source.id}`),
  ];
}

async function obstaclesSection(source: Source<"obstacles">, hasSizes: boolean): Promise<Child> {
  const { list } = await loadData(source);
  const states = textsOf(list, "state");
  const present = Object.entries(STATES).filter(([state]) => states.includes(state));
  const choices = ["", ...present.map(([state]) => state)];
  const chosen = getChoice("state", choices);
  const coverage = summaryValue(list, "coverage");
  return [
    revealedHeading("obstacles", "Obstacles"),
    note(
      source.file,
      ": calls to what Native AOT lacks.",
      coverage !== null && ` The recordings ran ${String(coverage)}.`,
    ),
    summaryOf(list),
    toolbar(
      chooser(
        "State",
        "state",
        choices.map((state) => [state, state || "all"]),
      ),
      searchBox("Search methods and packages"),
    ),
    tableView(list, {
      id: `obstacles${source.id}`,
      search: getSearch(),
      only: (row) => !chosen || states[row] === chosen,
      ...(hasSizes ? choosesMethods(list) : {}),
    }),
    present.map(([state, meaning]) => note(h("b", {}, state), `: ${meaning}`)),
  ];
}

async function reachSection(source: Source<"reach">): Promise<Child> {
  const { list } = await loadData(source);
  return [
    revealedHeading("reach", "Coverage"),
    note(source.file, ": only the methods that ran were compared with the original. More scenarios cover more."),
    summaryOf(list),
    tableView(list, { id: `reach${source.id}` }),
  ];
}

export const nativeView = (index: Index): Promise<Child> =>
  Promise.all([
    ...sourcesOf(index, "native").map(buildsSection),
    ...sourcesOf(index, "obstacles").map((source) => obstaclesSection(source, sourcesOf(index, "size").length > 0)),
    ...sourcesOf(index, "reach").map(reachSection),
  ]);
