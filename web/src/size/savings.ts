// What `shrink` says would make the app smaller.
import { textsOf } from "../columns";
import type { Index, Source } from "../data";
import { type Child, h } from "../dom";
import { loadData, sourcesOf } from "../load";
import { get } from "../state";
import { note, summaryOf } from "../widgets/controls";
import { tableView } from "../widgets/table";

export async function savingsView(index: Index, { input }: Source): Promise<Child> {
  const source = sourcesOf(index, "shrink").find((each) => each.input === input);
  if (!source) return undefined;
  const { savings } = await loadData(source);
  const isChosen = (row: number) => textsOf(savings, "name")[row] === get("saving");
  return h(
    "section",
    { id: "savings" },
    h("h2", { "data-reveal": get("at") === "savings" && "savings" }, "What would make it smaller"),
    summaryOf(savings),
    tableView(savings, { id: "savings", isChosen, overlaps: true }),
    note(
      "The savings overlap. Paste a property into a PropertyGroup of the project, and a PackageReference into an ItemGroup.",
    ),
    source.notes.map((text) => note(text)),
  );
}
