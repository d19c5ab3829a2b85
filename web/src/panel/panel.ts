// The panel beside the view, or on a phone below it, which explains the selection.
import type { Index } from "../data";
import { breakable, type Child, h } from "../dom";
import { bytes, signed } from "../format";
import { shortName } from "../names";
import { currentSelection, hasNodeForPanel } from "../size/selection";
import { whyView } from "../size/why";
import { get, go } from "../state";
import { button, note } from "../widgets/controls";
import { methodSections } from "./method";

export const hasPanel = (view: string) => get("method") !== "" || (view === "size" && hasNodeForPanel());

export const closePanel = (view: string) =>
  go({ method: undefined, compile: undefined, ...(view === "size" && hasNodeForPanel() ? { panel: "closed" } : {}) });

const heading = (view: string, title: string, name: string): Child => [
  h(
    "header",
    {},
    h("h2", { tabindex: -1, "data-focus-fallback": "" }, breakable(title)),
    button("Close", () => closePanel(view)),
  ),
  name && name !== title && h("code", { id: "method-name", title: name }, breakable(name)),
];

export async function panelView(index: Index, view: string): Promise<Child> {
  const selection = view === "size" && hasNodeForPanel() ? await currentSelection(index) : undefined;
  if (!selection?.selected) {
    const method = get("method");
    return method
      ? [heading(view, shortName(method), method), await methodSections(index, method)]
      : heading(view, "Nothing is selected", "");
  }
  const { source, tree, selected } = selection;
  const [name, isMethod] = [tree.name(selected), tree.kind(selected) === "method"];
  return [
    heading(view, isMethod ? shortName(name) : tree.label(selected), name),
    note(
      `${bytes(tree.bytes(selected))}${tree.change(selected) ? ` (${signed(bytes, tree.change(selected))})` : ""} · ${tree.kind(selected)}`,
    ),
    await whyView(source, tree, selected),
    isMethod && (await methodSections(index, name)),
  ];
}
