// How much of each trace a profile covers. An assembly opens to list the methods that the profile misses.
import { summaryValue, textsOf } from "../columns";
import type { Coverage, Index, Source } from "../data";
import { type Child, h } from "../dom";
import { plural } from "../format";
import { loadCoverage, sourcesOf } from "../load";
import { get, go } from "../state";
import { linkButton, note, revealedHeading, summaryOf } from "../widgets/controls";
import { choosesMethods, tableView } from "../widgets/table";

function tables({ assemblies, missed }: Coverage["profiles"][number], id: string): Child {
  if (!assemblies.rows) return note("The trace has no compile that a profile could list.");
  const [names, homes, key] = [textsOf(assemblies, "name"), textsOf(missed, "assembly"), `missed${id}`];
  const opened = get(key);
  const unchecked = Number(summaryValue(assemblies, "unchecked_methods"));
  const only = opened ? (row: number) => (homes[row] || "(unknown)") === opened : undefined;
  return [
    note(
      "Coverage is the share of JIT-compiled methods that this profile lists. Methods that no profile can list do not count.",
    ),
    summaryOf(assemblies),
    unchecked > 0 &&
      note(
        `The assemblies of ${plural(unchecked, "method")} were not found as they were traced. Make the page with -r to name them.`,
      ),
    tableView(assemblies, {
      id: `coverage${id}`,
      onChoose: (row) => go({ [key]: names[row] }),
      isChosen: (row) => names[row] === opened,
    }),
    (opened !== "" || missed.rows > 0) && [
      h(
        "h3",
        { "data-reveal": opened && `${key}.${opened}` },
        opened ? [linkButton(key, { [key]: undefined }, "Missed methods"), ` › ${opened}`] : "Missed methods",
      ),
      tableView(missed, { id: key, only, rows: opened ? undefined : 10, ...choosesMethods(missed) }),
    ],
  ];
}

export const coverageSections = (index: Index, profile: Source): Promise<Child> =>
  Promise.all(
    sourcesOf(index, "startup").map(async (trace) => {
      const coverage = await loadCoverage(trace);
      const own = coverage?.profiles.find(({ input }) => input === profile.input);
      return h(
        "section",
        { class: "coverage" },
        revealedHeading(`coverage${trace.id}`, `Coverage of ${trace.file}`, "h3"),
        own
          ? tables(own, `${profile.id}.${trace.id}`)
          : trace.notes.length
            ? [note("The coverage is unknown, because it needs the assemblies as they were traced."), note(trace.notes)]
            : note("Coverage needs a .mibc profile and a trace of CoreCLR."),
      );
    }),
  );
