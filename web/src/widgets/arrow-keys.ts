/** Makes a chart's buttons one stop for Tab. The arrow keys move to the nearest one in their direction. */
export function addArrowKeys(chart: HTMLElement): HTMLElement {
  const directions: Partial<Record<string, [number, number]>> = {
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
    ArrowUp: [0, -1],
    ArrowDown: [0, 1],
  };
  const buttons = [...chart.querySelectorAll("button")];
  buttons.forEach((each, index) => (each.tabIndex = index ? -1 : 0));
  buttons.at(0)?.setAttribute("data-focus-fallback", "");
  chart.addEventListener("keydown", (event) => {
    const direction = directions[event.key];
    if (!direction || !(event.target instanceof HTMLElement)) return;
    event.preventDefault();
    const from = event.target.getBoundingClientRect();
    let nearest: HTMLElement | undefined;
    let least = Infinity;
    for (const each of buttons) {
      const { left, top } = each.getBoundingClientRect();
      const [x, y] = [left - from.left, top - from.top];
      const ahead = x * direction[0] + y * direction[1];
      const distance = ahead + 3 * Math.abs(direction[0] ? y : x);
      if (ahead > 0.5 && distance < least) [nearest, least] = [each, distance];
    }
    nearest?.focus();
  });
  return chart;
}
