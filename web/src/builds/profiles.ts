import type { Index, Source, Table } from "../data";
import { type Child, h } from "../dom";
import { loadData, sourcesOf } from "../load";
import { getSearch } from "../state";
import { searchBox, summaryOf, toolbar } from "../widgets/controls";
import { choosesMethods, tableView } from "../widgets/table";
import { coverageSections } from "./coverage";
import { tuningSection } from "./tuning";

async function profileSection(index: Index, source: Source<"profile">): Promise<Child> {
  const { assemblies, methods, assemblyChanges, methodChanges } = await loadData(source);
  const searchKey = `q${source.id}`;
  const methodTable = (table: Table, id: string) =>
    tableView(table, { id: id + String(source.id), search: getSearch(searchKey), ...choosesMethods(table) });
  return [
    h("h2", {}, source.file),
    summaryOf(assemblies),
    assemblyChanges && [
      h("h3", {}, `Change from ${source.baseline}`),
      summaryOf(assemblyChanges),
      tableView(assemblyChanges, { id: `changes${source.id}` }),
    ],
    await coverageSections(index, source),
    h("h3", {}, "The profile by assembly"),
    tableView(assemblies, { id: `assemblies${source.id}` }),
    toolbar(h("h3", {}, methodChanges ? "Changed methods" : "Methods"), searchBox("Search methods", searchKey)),
    methodChanges && [methodTable(methodChanges, "changed"), h("h3", {}, "Methods")],
    methodTable(methods, "methods"),
  ];
}

export const profilesView = (index: Index, width: number): Promise<Child> =>
  Promise.all([
    ...sourcesOf(index, "tuning").map((source) => tuningSection(source, width)),
    ...sourcesOf(index, "profile").map((source) => profileSection(index, source)),
  ]);
