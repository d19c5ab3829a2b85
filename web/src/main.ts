import { nativeView } from "./builds/native";
import { profilesView } from "./builds/profiles";
import type { Index, SourceView } from "./data";
import { type Child, h } from "./dom";
import { findingsView } from "./findings/findings";
import { plural } from "./format";
import { loadIndex } from "./load";
import { closePanel, hasPanel, panelView } from "./panel/panel";
import { replaceAndReveal, replaceKeepingFocus, revealFocus } from "./redraw";
import { sizeView } from "./size/size";
import { startupView } from "./startup/startup";
import { get, linkTo } from "./state";
import { timeView } from "./time/time";
import { button } from "./widgets/controls";

interface View {
  key: string;
  title: string;
  /** It is offered if there is a source of one of these kinds. */
  needs?: SourceView[];
  draw: (index: Index, width: number) => Child | Promise<Child>;
}

const allViews: View[] = [
  { key: "findings", title: "Findings", draw: findingsView },
  { key: "native", title: "Native AOT", needs: ["native", "obstacles", "reach"], draw: nativeView },
  { key: "startup", title: "Start-up", needs: ["startup"], draw: startupView },
  { key: "time", title: "Time", needs: ["time"], draw: timeView },
  { key: "size", title: "Size", needs: ["size"], draw: sizeView },
  { key: "profiles", title: "Profiles", needs: ["profile", "tuning"], draw: profilesView },
];

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;

const warningsBox = ({ warnings }: Index) =>
  warnings.length > 0 &&
  h(
    "details",
    { id: "warnings" },
    h("summary", {}, `${plural(warnings.length, "warning")} about the inputs`),
    h(
      "ul",
      {},
      warnings.map((warning) => h("li", {}, warning)),
    ),
  );

function start(index: Index): void {
  const views = allViews.filter(({ needs }) => !needs || index.sources.some(({ view }) => needs.includes(view)));
  const tabs = h("nav", { class: "tabs", "aria-label": "Views" });
  const content = h("div");
  const panel = h("aside", { "aria-label": "Selection" });
  const warnings = warningsBox(index);
  const switchTheme = button("Light / dark", () => {
    root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark";
    void draw();
  });
  let [drawings, drawnWidth, drawnView] = [0, 0, ""];

  async function draw() {
    const drawing = ++drawings;
    const view = views.find(({ key }) => key === get("view")) ?? views[0];
    document.body.setAttribute("aria-busy", "true");
    panel.hidden = !hasPanel(view.key);
    drawnWidth = content.clientWidth;
    const built = await Promise.all([view.draw(index, drawnWidth), !panel.hidden && panelView(index, view.key)]).catch(
      (error: unknown) => [h("p", { role: "alert" }, `This view cannot be shown: ${String(error)}`), ""],
    );
    if (drawing !== drawings) return;
    const tab = ({ key, title }: View) =>
      h("a", { href: linkTo({ view: key }), "aria-current": key === view.key && "page", "data-focus": key }, title);
    replaceKeepingFocus(tabs, ...views.map(tab));
    const subject = panel.querySelector("h2")?.textContent;
    replaceKeepingFocus(panel, h("div", {}, built[1]));
    if (panel.querySelector("h2")?.textContent !== subject) panel.scrollTo(0, 0);
    replaceAndReveal(content, h("div", { id: view.key }, built[0]), view.key !== drawnView);
    if (view.key === drawnView) revealFocus();
    drawnView = view.key;
    document.body.dataset.drawn = location.hash;
    document.body.setAttribute("aria-busy", "false");
  }

  function followSystemTheme() {
    root.dataset.theme = prefersDark.matches ? "dark" : "light";
    void draw();
  }

  document.title = `${index.title} · aotkit report`;
  document.body.append(
    h("header", { class: "top" }, h("h1", {}, index.title), tabs, switchTheme),
    h("div", { class: "columns" }, h("main", {}, warnings, content, h("footer", {}, `aotkit ${index.version}`)), panel),
  );
  addEventListener("hashchange", () => void draw());
  addEventListener("resize", () => content.clientWidth !== drawnWidth && void draw());
  addEventListener("keydown", ({ key, target }) => {
    if (key === "Escape" && !(target instanceof HTMLInputElement)) closePanel(drawnView);
  });
  prefersDark.addEventListener("change", followSystemTheme);
  followSystemTheme();
}

loadIndex().then(start, (error: unknown) => {
  document.body.append(`This report is damaged, or this browser is too old for it: ${String(error)}`);
});
