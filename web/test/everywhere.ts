import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { bytes, count, duration, signed } from "../src/format";
import { isFirefox } from "./browser";
import { AFTER, BEFORE, cli, run } from "./command";
import { choose, column, figure, key, open, page, search, state, texts, usePhone } from "./tab";

void test("with a baseline each view shows the change that diff does", async () => {
  await open("change.html", { view: "startup" });
  const compiles = cli("diff", "before.nettrace", "after.nettrace", "--by", "method");
  assert.equal(await figure("delta_ns"), signed(duration, compiles.summary.delta_ns));
  await search("Work.Extra");
  assert.deepEqual(await column("changes", "change"), ["new"]);
  await open("change.html", { view: "time" });
  const [earlier, later] = ["before", "after"].map((name) => cli("top", `${name}.nettrace`));
  assert.equal(await figure("delta_ns"), signed(duration, later.summary.time_ns - earlier.summary.time_ns));
  const extra = later.rows.find(({ name }) => name.startsWith("Work.Extra")) ?? assert.fail();
  assert.ok(
    (await page.locator(".flames").getByLabel(extra.name).getAttribute("title"))?.startsWith(
      `+${duration(extra.total_ns)}`,
    ),
  );
  await open("change.html", { view: "size" });
  const sizes = cli("diff", BEFORE, AFTER);
  assert.equal(await figure("delta_bytes"), signed(bytes, sizes.summary.delta_bytes));
  const changes = (await column("sizes", "delta_bytes")).filter((text) => text !== "0 B");
  assert.deepEqual(changes.sort(), sizes.rows.map((row) => signed(bytes, row.delta_bytes)).sort());
  await choose("Area shows", "change");
  assert.equal(await page.locator(".tiles [data-depth='1']").count(), sizes.rows.length);
  await open("change.html", { view: "profiles" });
  assert.equal(await figure("added_methods"), count(cli("diff", "before.mibc", "after.mibc").summary.added_methods));
});

void test("the keyboard reaches the charts, and keeps its place", async () => {
  await open("native.html");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  await key("Enter");
  assert.equal(state("view"), "size");
  for (let stops = 0; !(await page.locator(".tiles :focus").count()); stops++) {
    assert.ok(stops < 10);
    await page.keyboard.press("Tab");
  }
  const first = await page.locator(":focus").getAttribute("title");
  await page.keyboard.press("ArrowDown");
  assert.notEqual(await page.locator(":focus").getAttribute("title"), first);
  await key("Enter");
  assert.equal(await page.locator(".tiles :focus").count(), 1);
});

void test("every view fits a phone, in the dark, whatever the URL says", async () => {
  await usePhone();
  if (!isFirefox) await page.emulateMedia({ colorScheme: "dark" });
  const nonsense = { node: "1e9", zoom: "x.-1", thread: "99", from: "NaN", by: "__proto__", source: "77", method: ")" };
  const more = { compile: "b1e3", group: "constructor", open: "?", input: "9", lane0: "99", lane1: "0", state: "x" };
  for (const file of ["app.html", "change.html"]) {
    for (const view of ["findings", "startup", "time", "size", "profiles"]) {
      await open(file, { view, ...nonsense, ...more });
      assert.equal(await page.locator(`#${view} :is(table, .card)`).first().isVisible(), true);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), view);
    }
  }
  if (isFirefox) await page.getByRole("button", { name: "Light / dark" }).click();
  assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");
});

void test("a cut trace is shown with its warning", async () => {
  const whole = readFileSync("after.nettrace");
  writeFileSync("cut.nettrace", whole.subarray(0, whole.length / 2));
  run("report", "cut.nettrace", "-o", "cut.html");
  await open("cut.html", { view: "startup" });
  const { warnings } = JSON.parse(run("info", "cut.nettrace", "--format", "json")) as {
    warnings: { message: string }[];
  };
  assert.ok((await texts("#warnings li")).includes(warnings[0].message));
  assert.equal(await figure("foreground_ns"), duration(cli("jit", "cut.nettrace").summary.foreground_ns));
});
