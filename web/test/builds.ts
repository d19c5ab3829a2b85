import assert from "node:assert/strict";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { bytes, count, duration, plural } from "../src/format";
import { APP, cli, named, run, saved } from "./command";
import { click, column, figure, isInView, open, page, texts, usePhone } from "./tab";

void test("profiles show their coverage and tune's curve", async () => {
  await open("app.html", { view: "profiles" });
  assert.equal(await figure("methods"), count(cli("info", "before.mibc").summary.methods));
  const added = cli("diff", "before.mibc", "after.mibc", "--by", "assembly");
  const own = named(added, "PageSubject");
  const row = (await column("coverage", "name")).indexOf("PageSubject");
  assert.equal((await column("coverage", "methods"))[row], count(own.after_methods));
  assert.equal((await column("coverage", "covered_methods"))[row], count(own.before_methods));
  const tuning = saved("tune.json");
  assert.equal(await figure("median_ns"), duration(tuning.summary.median_ns));
  assert.equal(await page.locator(".curve .point").count(), tuning.rows.filter((build) => build.median_ns).length);
  const chosen = tuning.rows.find((build) => build.chosen) ?? assert.fail();
  const label = `${chosen.name} · ${bytes(chosen.bytes)} · ${duration(chosen.median_ns)} (`;
  assert.ok((await page.locator(".curve .picked").getAttribute("aria-label"))?.startsWith(label));
});

void test("coverage is not claimed for methods whose assemblies have gone", async () => {
  cpSync(APP, "gone", { recursive: true });
  run("record", "-o", "gone.nettrace", "--", "env", "DOTNET_ReadyToRun=0", "gone/PageSubject");
  run("mibc", "create", "gone.nettrace", "-o", "gone.mibc");
  rmSync("gone", { recursive: true });
  run("report", "gone.nettrace", "gone.mibc", "-o", "gone.html");
  await open("gone.html");
  const { unchecked_methods } = cli("mibc", "coverage", "gone.mibc", "gone.nettrace").summary;
  const figures = await texts("[data-topic=startup] .figure");
  assert.ok(figures.includes(`${count(unchecked_methods)} methods`) && !figures.includes("100.0%"), figures.join("|"));
});

void test("a row of coverage opens to the methods that the profile misses", async () => {
  await open("app.html");
  await click("[data-topic=startup] li:has-text('before.mibc') a");
  await click("[id^=table-coverage] [aria-label=PageSubject]");
  const missed = cli("mibc", "coverage", "before.mibc", "after.nettrace").rows.filter(
    ({ assembly }) => assembly === "PageSubject",
  );
  assert.ok(missed.length > 0);
  assert.deepEqual(
    await column("missed", "name"),
    missed.map(({ name }) => name),
  );
  assert.ok(await isInView("[id^=table-missed] tbody button"));
});

void test("coverage says why it is unknown when an assembly has changed", async () => {
  cpSync(APP, "changed", { recursive: true });
  run("record", "-o", "changed.nettrace", "--", "env", "DOTNET_ReadyToRun=0", "changed/PageSubject", "idle");
  // The identity of the build follows this mark.
  const assembly = readFileSync("changed/PageSubject.dll");
  assembly[assembly.indexOf("RSDS") + 4] ^= 1;
  writeFileSync("changed/PageSubject.dll", assembly);
  run("report", "changed.nettrace", "after.mibc", "-o", "changed.html");
  await open("changed.html");
  await click("[data-topic=startup] li:has-text('after.mibc') a");
  assert.match((await texts(".coverage"))[0], /The coverage is unknown.*PageSubject/);
});

/** Three builds are so alike that their dots would lie on one another. */
function writeTuning(file: string, chosenMs: number): void {
  const build = (name: string, size: number, ms: number) => ({
    name,
    bytes: size,
    median_ns: ms * 1e6,
    low_ns: (ms - 1) * 1e6,
    high_ns: (ms + 1) * 1e6,
    chosen: name === "tuned",
  });
  const rows = [
    build("plain IL", 11e6, 1300),
    build("tuned", 23e6, chosenMs),
    build("twin", 23e6, 401),
    build("other twin", 23.01e6, 402),
  ];
  writeFileSync(file, JSON.stringify({ command: "tune", summary: { ...rows[1], chosen: "tuned" }, rows }));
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

void test("an app that native refuses shows what blocks it", async () => {
  const { rows, summary } = saved("obstacles.json");
  const blockers = rows.filter((row) => row.state === "blocks").map(({ name }) => name);
  assert.ok(blockers.length > 0);
  run("report", "obstacles.json", "-o", "refused.html");
  await open("refused.html");
  assert.equal((await texts(".figure"))[0], plural(summary.blockers, "blocker"));
  await click(".headline a");
  assert.deepEqual(await column("obstacles", "name"), blockers);
  assert.ok((await texts("#native"))[0].includes(String(summary.coverage)));
});
