// What all the inputs know of one method.
import type { Index, Source } from "../data";
import { type Child, h } from "../dom";
import { count } from "../format";
import { loadData, sourcesOf } from "../load";
import { lastWord, looseKey } from "../names";
import { methodNames } from "../startup/compiles";
import { get, linkTo } from "../state";
import { currentSource, note } from "../widgets/controls";
import { compileListing } from "./compile-listing";
import type { Listing } from "./listing";
import { profileListing, sampleListing, sizeListing } from "./listings";

const MOST_MATCHES = 4;

/** The method's names in both spellings, and the traces' names that are known to be of some identity. */
async function aliasesOf(index: Index, method: string) {
  const [aliases, resolved] = [new Set([method]), new Set<string>()];
  let hasIdentity = false;
  const traces = await Promise.all(sourcesOf(index, "startup").map(loadData));
  for (const run of traces.flatMap(({ run, baseline }) => (baseline ? [run, baseline] : [run]))) {
    const [names, { identities }] = [methodNames(run), run];
    identities.name.forEach((identity, i) => {
      const name = names[identities.row[i]];
      resolved.add(name);
      if (identity !== method && name !== method) return;
      aliases.add(identity).add(name);
      hasIdentity = true;
    });
  }
  return { aliases, resolved, hasIdentity };
}

function section(listing: Listing, rows: number[], isExact: boolean): HTMLElement {
  const { source, name } = listing;
  const entry = (row: number) => [
    (!isExact || rows.length > 1) && h("code", {}, name(row)),
    listing.facts(row),
    h("a", { href: linkTo({ source: source.id, method: name(row), ...listing.link(row) }) }, "Show"),
  ];
  return h(
    "section",
    { "data-topic": source.view },
    h("h3", {}, listing.title, h("small", {}, source.file)),
    rows.length === 0 && note(listing.absence),
    rows.length > 0 && !isExact && note("These methods match only by name and number of parameters:"),
    rows.slice(0, MOST_MATCHES).map(entry),
    rows.length > MOST_MATCHES && note(`And ${count(rows.length - MOST_MATCHES)} more.`),
  );
}

export async function methodSections(index: Index, method: string): Promise<Child> {
  const isShown = (source: Source) =>
    get("view") === source.view && currentSource(sourcesOf(index, source.view)) === source;
  const listings = await Promise.all([
    ...sourcesOf(index, "startup").map((source) => compileListing(source, isShown(source))),
    ...sourcesOf(index, "time").map((source) => sampleListing(source, isShown(source))),
    ...sourcesOf(index, "size").map(sizeListing),
    ...sourcesOf(index, "profile").map(profileListing),
  ]);
  const { aliases, resolved, hasIdentity } = await aliasesOf(index, method);
  const [word, key] = [lastWord(method), looseKey(method)];
  const near = listings.map(({ hints }) => [...hints.keys()].filter((row) => hints[row].includes(word)));
  const exact = listings.map(({ name }, i) => near[i].filter((row) => aliases.has(name(row))));
  // Where the method's name is known in an input's spelling, a near miss is another method.
  const known = new Set(listings.filter((_, i) => exact[i].length).map(({ spelling }) => spelling));
  if (hasIdentity) known.add("identity");
  const mayBeIt = (name: string) => looseKey(name) === key && !(known.has("identity") && resolved.has(name));
  const sections = listings.map((listing, i) =>
    known.has(listing.spelling)
      ? section(listing, exact[i], true)
      : section(
          listing,
          near[i].filter((row) => mayBeIt(listing.name(row))),
          false,
        ),
  );
  // The view's own input comes first, so that a phone shows it without scrolling.
  return [
    ...sections.filter((_, i) => isShown(listings[i].source)),
    ...sections.filter((_, i) => !isShown(listings[i].source)),
  ];
}
