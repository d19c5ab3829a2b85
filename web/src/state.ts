// The view's state lives in the URL's fragment, so a link shows what its sender saw.

export type Changes = Record<string, string | number | undefined>;

const current = () => new URLSearchParams(location.hash.slice(1));

export const get = (key: string) => current().get(key) ?? "";

/** Pasted names often come with a space at one end. */
export const getSearch = (key = "q") => get(key).trim();

/** An index below `limit`; anything else gives the fallback. */
export function getIndex(key: string, limit: number, fallback = 0): number {
  return /^\d+$/.test(get(key)) && Number(get(key)) < limit ? Number(get(key)) : fallback;
}

/** One of the choices; the first by default. */
export const getChoice = <Choice extends string>(key: string, choices: Choice[]) =>
  choices.find((choice) => choice === get(key)) ?? choices[0];

function fragment(state: URLSearchParams, changes: Changes): string {
  for (const [key, value] of Object.entries(changes)) {
    if (value === undefined || value === "") state.delete(key);
    else state.set(key, String(value));
  }
  return `#${state.toString()}`;
}

/** A link to another view. Only the selected method goes along. */
export const linkTo = (changes: Changes) => fragment(new URLSearchParams(), { method: get("method"), ...changes });

/** A step that Back undoes. */
export function go(changes: Changes): void {
  location.hash = fragment(current(), changes);
}

/** For typing and dragging, which would flood the history. */
export function amend(changes: Changes): void {
  location.replace(fragment(current(), changes));
}
