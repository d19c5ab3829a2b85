// Puts a new drawing in place without losing the reader's place in it.

/** Each state is drawn afresh, so the focus goes back to the element with the same `data-focus`. */
export function replaceKeepingFocus(parent: Element, ...children: Node[]): void {
  const active = document.activeElement;
  const key = active instanceof HTMLElement || active instanceof SVGElement ? active.dataset.focus : undefined;
  const typing = active instanceof HTMLInputElement && active;
  const caret = typing ? ([typing.selectionStart, typing.selectionEnd] as const) : undefined;
  const hadFocus = parent.contains(active);
  parent.replaceChildren(...children);
  if (!key || !hadFocus) return;
  const next =
    parent.querySelector<HTMLElement>(`[data-focus="${CSS.escape(key)}"]`) ??
    // A row that opened a group gives way to the first row of its table.
    parent.querySelector<HTMLElement>(`tbody [data-focus^="${CSS.escape(key.replace(/\d+$/, ""))}"]`) ??
    parent.querySelector<HTMLElement>("[data-focus-fallback]");
  next?.focus({ preventScroll: true });
  if (typing && caret && next instanceof HTMLInputElement) {
    if ("unsent" in typing.dataset) next.value = typing.value;
    next.setSelectionRange(...caret);
  }
}

/** An element that has the keyboard's focus must be seen, wherever the new drawing has put it. */
export function revealFocus(): void {
  const active = document.activeElement;
  if (active?.matches(":focus-visible:not(input, canvas)")) active.scrollIntoView({ block: "nearest" });
}

const ROOM_ABOVE = 60;

/**
 * Replaces the content, and scrolls to each element whose `data-reveal` is new. One in a chart scrolls that chart, and
 * moves the window only for a reader who has just arrived.
 */
export function replaceAndReveal(content: HTMLElement, drawing: Node, hasArrived: boolean): void {
  const marked = () => [...content.querySelectorAll<HTMLElement>("[data-reveal]")];
  const known = hasArrived ? [] : marked().map(({ dataset }) => dataset.reveal);
  const chartScroll = hasArrived ? 0 : (content.querySelector(".tall")?.scrollTop ?? 0);
  replaceKeepingFocus(content, drawing);
  content.querySelector(".tall")?.scrollTo(0, chartScroll);
  if (hasArrived) scrollTo(0, 0);
  const target = marked().find(({ dataset }) => !known.includes(dataset.reveal));
  const chart = target?.closest(".tall");
  if (!target) return;
  chart?.scrollTo(0, target.offsetTop - ROOM_ABOVE);
  const { top } = target.getBoundingClientRect();
  if (chart) {
    if (hasArrived) target.scrollIntoView({ block: "nearest" });
  } else if (top < 0 || top > 0.4 * innerHeight) {
    target.scrollIntoView({ block: "start" });
  }
}
