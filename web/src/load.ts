// Unpacks the parts of the page, each when it is first needed.
import type { Coverage, Index, Source, SourceView, ViewData, Why } from "./data";

async function unpack(base64: string): Promise<unknown> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"))).json();
}

const unpacked = new Map<string, Promise<unknown>>();

function part(id: string): Promise<unknown> {
  if (!unpacked.has(id)) {
    const base64 = document.getElementById(id)?.textContent;
    unpacked.set(id, base64 ? unpack(base64) : Promise.resolve(undefined));
  }
  return unpacked.get(id) as Promise<unknown>;
}

export const loadIndex = () => part("index-0") as Promise<Index>;
export const loadData = <View extends SourceView>(source: Source<View>) =>
  part(`data-${source.id}`) as Promise<ViewData[View]>;
export const loadWhy = (source: Source) => part(`why-${source.id}`) as Promise<Why | undefined>;
export const loadCoverage = (source: Source) => part(`coverage-${source.id}`) as Promise<Coverage | undefined>;

export const sourcesOf = <View extends SourceView>(index: Index, view: View) =>
  index.sources.filter((source): source is Source<View> => source.view === view);

/** Another view of the same file. */
export const sourceOfInput = <View extends SourceView>(index: Index, view: View, input: number) =>
  sourcesOf(index, view).find((source) => source.input === input);
