// What `tune` measured, and what it says of the build that it chose.
import type { Source, Table } from "../data";
import { type Child, h } from "../dom";
import { loadData } from "../load";
import { note, revealedHeading } from "../widgets/controls";
import { buildsSummary, buildsTable } from "./builds";
import { curveView } from "./curve";

const remarkList = (fields: Table["summary"]) =>
  h(
    "dl",
    { class: "remarks" },
    fields.map(({ key, title, value }) => [h("dt", {}, title), h("dd", { "data-remark": key }, String(value))]),
  );

/** The parts of the summary that are too long to be figures. */
function remarks({ summary }: Table): Child {
  const fields = summary.filter(({ title, shown, value }) => title && !shown && value !== null);
  const settings = fields.filter(({ key }) => key.startsWith("with_"));
  const others = fields.filter((field) => !settings.includes(field));
  return [
    others.length > 0 && [h("h2", {}, "The chosen build"), remarkList(others)],
    settings.length > 0 && [
      revealedHeading("settings", "Settings of the runtime"),
      note(
        "Each is timed by itself, on top of the chosen build. 'aotkit tune --setting NAME' applies any that is not an environment variable.",
      ),
      remarkList(settings),
    ],
  ];
}

export async function tuningSection(source: Source<"tuning">, width: number): Promise<Child> {
  const data = await loadData(source);
  return [
    h("h2", {}, "Size against start-up time"),
    note(source.file, source.baseline && ` against ${source.baseline}`),
    buildsSummary(data),
    curveView(data, width),
    buildsTable(data, `builds${source.id}`),
    remarks(data.builds),
  ];
}
