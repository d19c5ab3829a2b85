// Compares the spellings of a method. These are aotkit's, Mono's, and CoreCLR's, which aotkit shows only for overloads
// that its own spelling cannot tell apart:
//   Ns.List+Inner<__Canon>.Add(__Canon, int)
//   void Ns.List`1/Inner<string>:Add (string,int)
//   Ns.List`1+Inner[System.__Canon].Add(!0,int32)

/** The name before its parameter list, and the number of parameters. */
function splitParameters(name: string): [string, number] {
  let [depth, commas] = [0, 0];
  for (let at = name.length - 1; at >= 0 && name.endsWith(")"); at--) {
    if (")]>".includes(name[at])) depth++;
    else if ("([<".includes(name[at])) depth--;
    else if (name[at] === "," && depth === 1) commas++;
    if (depth === 0) return [name.slice(0, at).trimEnd(), at === name.length - 2 ? 0 : commas + 1];
  }
  return [name, 0];
}

/** The name in pieces, of which every second is a list of type arguments. */
function splitArguments(name: string): string[] {
  const pieces = [];
  let [start, depth] = [0, 0];
  for (let at = 0; at < name.length; at++) {
    // The brackets of a compiler's name, as in Program.<Main>$, follow no letter.
    const opens = name[at] === "[" || (name[at] === "<" && (depth > 0 || /[^.+/:< ]/.test(name.charAt(at - 1))));
    const closes = depth > 0 && "]>".includes(name[at]);
    depth += Number(opens) - Number(closes);
    if (opens ? depth > 1 : !closes || depth > 0) continue;
    pieces.push(name.slice(start, at + Number(closes)));
    start = at + Number(closes);
  }
  return [...pieces, name.slice(start)];
}

const withoutArguments = (name: string) =>
  splitArguments(name)
    .filter((_, index) => index % 2 === 0)
    .join("")
    .replace(/`\d+/g, "");

function barePath(name: string): string {
  const path = withoutArguments(splitParameters(name)[0]);
  return path.includes(":") ? path.replace(/^.* /, "").replaceAll("/", "+").replace(":", ".") : path;
}

/** Equal for all spellings of a method, but also for its instantiations, and overloads with as many parameters. */
export const looseKey = (name: string) => `${barePath(name)}/${splitParameters(name)[1]}`;

/** A word that every spelling holds, to pass over most names quickly. */
export const lastWord = (name: string) => barePath(name).match(/\w+/g)?.at(-1) ?? "";

/** Type.Method */
export function shortName(name: string): string {
  const parts = name.endsWith(")") ? barePath(name).split(/(?<![.<])\./) : [name];
  return parts.slice(-2).join(".");
}

/** A method's name in pieces. Type arguments and parameters are minor ones. Other names give none. */
export function methodPieces(name: string): { text: string; kind: "space" | "major" | "minor" }[] {
  const [path] = splitParameters(name);
  const isMono = withoutArguments(path).includes(":");
  if (!path || path === name || (name[path.length] === " " && !isMono)) return [];
  const [first, ...rest] = splitArguments(path);
  const hasMethodName = !isMono && !rest.some((piece, index) => index % 2 === 1 && piece.includes("."));
  const space = first
    .split(/(?<=[^.<]\.)/)
    .slice(0, hasMethodName ? -2 : -1)
    .join("");
  return [
    { text: space, kind: "space" as const },
    ...[first.slice(space.length), ...rest].map((text, index) => ({
      text,
      kind: index % 2 ? ("minor" as const) : ("major" as const),
    })),
    { text: name.slice(path.length), kind: "minor" as const },
  ].filter(({ text }) => text);
}
