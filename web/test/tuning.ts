import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { bytes, duration } from "../src/format";
import { run, saved } from "./command";
import { click, column, figure, isInView, open, page, texts, usePhone } from "./tab";

void test("tune's curve, table and remarks have the figures of its JSON", async () => {
  await open("app.html", { view: "profiles" });
  const tuning = saved("tune.json");
  assert.equal(await figure("median_ns"), duration(tuning.summary.median_ns));
  assert.equal(await page.locator(".curve .point").count(), tuning.rows.filter((build) => build.median_ns).length);
  const chosen = tuning.rows.find((build) => build.chosen) ?? assert.fail();
  const label = `${chosen.name} · ${bytes(chosen.bytes)} · ${duration(chosen.median_ns)} (`;
  assert.ok((await page.locator(".curve .picked").getAttribute("aria-label"))?.startsWith(label));
  assert.deepEqual(
    [await column("builds", "processor_ns"), await column("builds", "peak_memory_bytes")],
    [tuning.rows.map((row) => duration(row.processor_ns)), tuning.rows.map((row) => bytes(row.peak_memory_bytes))],
  );
  const settings = Object.keys(tuning.summary).filter((key) => key.startsWith("with_"));
  assert.ok(settings.length > 3);
  for (const key of [...settings, "runs_on", "against_original"])
    assert.deepEqual(await texts(`[data-remark=${key}]`), [tuning.summary[key]]);
  // This app's builds differ by a few bytes at most.
  const ticks = (await texts(".curve > text")).filter((text) => text.endsWith("B"));
  assert.ok(ticks.length > 2 && new Set(ticks).size === ticks.length, ticks.join());
});

void test("a setting is a finding only if its gain is more than noise", async () => {
  const tuning = saved("tune.json");
  const cost = "hot code is optimized less well";
  const summary = {
    ...Object.fromEntries(Object.entries(tuning.summary).filter(([key]) => !key.startsWith("with_"))),
    with_no_tiered_pgo: `5% faster, by 14.5 ms (4.75 ms to 34.7 ms); but ${cost}`,
    no_tiered_pgo_gain_ns: 14.5e6,
    with_no_event_source: "no measurable difference",
    no_event_source_gain_ns: 20e6,
  };
  writeFileSync("settings.json", JSON.stringify({ ...tuning, summary }));
  run("report", "settings.json", "-o", "settings.html");
  await usePhone();
  await open("settings.html");
  assert.deepEqual(await texts(".findings li:has-text('setting') :is(a, p)"), [
    "14.5 ms",
    "more would be saved with the setting no-tiered-pgo",
    "Hot code is optimized less well.",
  ]);
  await click(".findings li:has-text('setting') a");
  assert.ok(await isInView("[data-remark=with_no_tiered_pgo]"));
});

void test("a tune.json from before tune measured memory still opens, and can be a baseline", async () => {
  const timed = { bytes: 102837, added_bytes: 0, jitted_methods: 21, low_ns: 22e6, high_ns: 56e6, build_ns: 6900 };
  const untimed = { jitted_methods: null, median_ns: null, low_ns: null, high_ns: null };
  const rows = [
    { name: "full ReadyToRun", ...timed, median_ns: 26e6, chosen: true, verdict: "chosen" },
    { name: "profile", ...timed, ...untimed, chosen: false, verdict: "rejected: it has nothing to compile" },
  ];
  const summary = {
    chosen: rows[0].name,
    median_ns: 43e6,
    full_ns: 43e6,
    against_full: "it is that build",
    bytes: 102837,
  };
  writeFileSync("early.json", JSON.stringify({ schema: 1, command: "tune", summary, rows, warnings: [] }));
  run("report", "early.json", "-o", "early.html");
  await open("early.html", { view: "profiles" });
  assert.deepEqual(await column("builds", "median_ns"), ["26.0 ms", ""]);
  assert.deepEqual(await column("builds", "peak_memory_bytes"), []);
  assert.equal(await page.locator(".curve .point").count(), 1);
  run("report", "tune.json", "--baseline", "early.json", "-o", "since.html");
  await open("since.html", { view: "profiles" });
  assert.equal(await figure("before"), "43.0 ms");
});

/** Three builds are so alike that their dots would lie on one another. */
function writeTuning(file: string, chosenMs: number): void {
  const chosen = "full ReadyToRun + instantiations + preloading";
  const build = (name: string, size: number, ms: number) => ({
    name,
    bytes: size,
    median_ns: ms * 1e6,
    low_ns: (ms - 1) * 1e6,
    high_ns: (ms + 1) * 1e6,
    chosen: name === chosen,
  });
  const rows = [
    build("plain IL", 11e6, 1300),
    build(chosen, 23e6, chosenMs),
    build("twin", 23e6, 401),
    build("other twin", 23.01e6, 402),
  ];
  writeFileSync(file, JSON.stringify({ command: "tune", summary: { ...rows[1], chosen }, rows }));
}

void test("each dot of the curve has its own figures, interval and label", async () => {
  writeTuning("close.json", 400);
  run("report", "close.json", "-o", "close.html");
  for (const isPhone of [false, true]) {
    if (isPhone) await usePhone();
    await open("close.html", { view: "profiles" });
    await page.locator(".curve").scrollIntoViewIfNeeded();
    const boxes = [];
    for (const point of await page.locator(".curve .point").all()) {
      const [dot, interval] = await Promise.all(
        ["circle", "path"].map(async (part) => (await point.locator(part).boundingBox()) ?? assert.fail()),
      );
      const detail = (await point.getAttribute("aria-label")) ?? "";
      await page.mouse.move(dot.x + dot.width / 2, dot.y + dot.height / 2);
      assert.deepEqual(await texts(".readout"), [detail]);
      assert.ok(interval.width > dot.width);
      const [x, y] = await Promise.all(["cx", "cy"].map((name) => point.locator("circle").getAttribute(name)));
      const label = page.locator(".label", { has: page.locator(`[d^='M${x} ${y}L']`) });
      assert.equal(await label.textContent(), detail.split(" · ")[0]);
      const text = (await label.locator("text").boundingBox()) ?? assert.fail();
      // The box of a text includes its halo.
      boxes.push(dot, { x: text.x + 3, y: text.y + 4, width: text.width - 6, height: text.height - 8 });
    }
    const overlaps = boxes.flatMap((a, i, all) =>
      all
        .slice(0, i)
        .filter((b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height),
    );
    assert.deepEqual([boxes.length, overlaps], [8, []]);
  }
});

void test("a tune.json baseline shows the change", async () => {
  writeTuning("slower.json", 450);
  run("report", "close.json", "--baseline", "slower.json", "-o", "tunes.html");
  await open("tunes.html");
  assert.deepEqual(await texts(".comparisons .figure"), ["50.0 ms faster", "No change"]);
  await click(".comparisons .gain a");
  assert.equal(await figure("delta_ns"), "-50.0 ms");
  assert.deepEqual(await column("builds", "delta_ns"), ["0 ns", "-50.0 ms", "0 ns", "0 ns"]);
});
