// What `shrink` says would make the app smaller.
import { textsOf } from "../columns";
import type { Index, Source } from "../data";
import { type Child, h } from "../dom";
import { loadData, sourceOfInput } from "../load";
import { get } from "../state";
import { note, revealedHeading, summaryOf } from "../widgets/controls";
import { tableView } from "../widgets/table";

export async function savingsView(index: Index, { input }: Source): Promise<Child> {
  const source = sourceOfInput(index, "shrink", input);
  if (!source) return undefined;
  const { savings } = await loadData(source);
  const isChosen = (row: number) => textsOf(savings, "name")[row] === get("saving");
  return h(
    "section",
    { id: "savings" },
    revealedHeading("savings", "What would make it smaller"),
    summaryOf(savings),
    tableView(savings, { id: "savings", isChosen, overlaps: true }),
    note(
      "The savings overlap. Paste a property into a PropertyGroup of the project, and a PackageReference into an ItemGroup.",
    ),
    source.notes.map((text) => note(text)),
  );
}
