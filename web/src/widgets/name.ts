import { breakable, type Child, h } from "../dom";
import { methodPieces } from "../names";

const SHORT = 12;

/** A name for a narrow place. Of a method, the type and its own name always show, and the rest as far as there is room. */
export function nameView(name: string): Child {
  const pieces = methodPieces(name).map(({ text, kind }) =>
    h("span", { class: text.length > SHORT ? `${kind} long` : kind }, kind === "major" ? breakable(text) : text),
  );
  return h(
    "span",
    { class: pieces.length ? "method" : "clamped", title: name },
    pieces.length ? pieces : breakable(name),
  );
}
