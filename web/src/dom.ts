// Builds elements. Strings become text nodes or attribute values, and are never parsed as markup.

export type Child = Node | string | false | undefined | Child[];
type Attributes = Record<string, string | number | boolean | undefined | ((event: never) => void)>;

function append(element: Element, child: Child): void {
  if (Array.isArray(child)) for (const each of child) append(element, each);
  else if (child) element.append(child);
}

function fill<Built extends Element>(element: Built, attributes: Attributes, children: Child[]): Built {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value as EventListener);
    else if (value !== undefined && value !== false) element.setAttribute(name, String(value));
  }
  append(element, children);
  return element;
}

export const h = <Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
) => fill(document.createElement(tag), attributes, children);

export const svg = (tag: string, attributes: Attributes = {}, ...children: Child[]) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** A name that wraps between its parts. */
export const breakable = (name: string): Child => name.split(/(?<=\w[.+(<])(?![\d.])/).map((part) => [part, h("wbr")]);
