import assert from "node:assert/strict";
import { test } from "node:test";
import { count, duration, share, signed } from "../src/format";
import { settled } from "./browser";
import { cli, HOT, named, run } from "./command";
import {
  choose,
  click,
  column,
  facts,
  figure,
  isInView,
  open,
  page,
  press,
  search,
  state,
  texts,
  usePhone,
} from "./tab";

void test("the flame graph zooms, searches, and shows threads and callers", async () => {
  await open("app.html", { view: "time" });
  const top = cli("top", "after.nettrace");
  assert.equal(await figure("samples"), count(top.summary.samples));
  assert.equal((await column("top", "self_ns"))[0], duration(top.rows[0].self_ns));
  await search("work.hot");
  assert.equal(await figure("matched"), duration(named(top, HOT).total_ns));
  await click(".flames .match");
  const zoomed = page.locator(".flames .chosen");
  assert.equal(
    (await zoomed.boundingBox())?.width,
    (await page.locator(".flames button").first().boundingBox())?.width,
  );
  await page.reload();
  await settled(page);
  assert.equal(await zoomed.count(), 1, "the URL holds the zoom and the selection");
  await press("Show callers");
  const callers = cli("tree", "after.nettrace", "--callers", "Work\\.Hot").rows.filter(({ depth }) => depth === 1);
  assert.equal(callers.length, 3);
  for (const { name, total_samples, total_percent } of callers) {
    const bar = page.locator(".flames").getByLabel(name).and(page.locator("[style^='top:20px']"));
    assert.equal(await bar.getAttribute("data-samples"), `${total_samples}`);
    assert.ok((await bar.getAttribute("title"))?.includes(` ${share(total_percent, 100)} of thread time`));
  }
  assert.equal(await page.locator(".flames .dim").count(), 0);
  await press("Show all");
  await choose("Samples", "all");
  assert.equal(await figure("samples"), count(cli("top", "after.nettrace", "--samples", "all").summary.samples));
  await choose("Thread", "0");
  const thread = /\d+/.exec((await texts("[aria-label=Thread] option[value='0']"))[0])?.[0] ?? "";
  const alone = cli("top", "after.nettrace", "--samples", "all", "--thread", thread);
  assert.equal(await figure("samples"), count(alone.summary.samples));
  assert.deepEqual(await column("top", "self_ns"), [duration(named(alone, HOT).self_ns)], "the search still holds");
});

void test("a faster build that inlines less has no call of the app marked as slower", async () => {
  run("report", "relayed.nettrace", "--baseline", "inlined.nettrace", "-o", "inlining.html");
  const [slow, fast] = ["inlined", "relayed"].map((name) => cli("top", `${name}.nettrace`));
  const relays = ({ name }: { name: string }) => name.startsWith("Work.Relay");
  assert.deepEqual([slow.rows.some(relays), fast.rows.some(relays)], [false, true]);
  await open("inlining.html", { view: "time" });
  const gain = signed(duration, named(fast, HOT).total_ns - named(slow, HOT).total_ns);
  assert.ok((await page.locator(".flames").getByLabel(HOT).getAttribute("title"))?.startsWith(gain));
  assert.equal(await page.locator(".flames [title*='Work.Relay']").count(), 1);
  assert.deepEqual(await texts(".flames [title*='!Work.'][style*='--more']"), []);
});

void test("the table and the panel follow the choice of samples", async () => {
  await open("app.html", { view: "time" });
  await choose("Samples", "external");
  const waiting = cli("top", "after.nettrace", "--samples", "external").rows;
  assert.deepEqual(
    await column("top", "self_ns"),
    waiting.slice(0, 25).map((row) => duration(row.self_ns)),
  );
  const row = waiting.find(({ name }) => name.startsWith("Program.<Main>$(")) ?? assert.fail();
  await search("<Main>$(");
  await press("Show callers");
  assert.equal(
    await facts("time"),
    [duration(row.self_ns), row.self_samples, duration(row.total_ns), row.total_samples].join("|"),
  );
  await press("Show all");
  await search("pagesubject");
  assert.ok((await page.locator(".flames .match").count()) > 0);
  assert.deepEqual(new Set(await column("top", "module")), new Set(["PageSubject"]));
});

void test("a link to a deep call shows that call", async () => {
  run("report", "deep.nettrace", "-o", "deep.html");
  await open("deep.html", { view: "time", method: HOT });
  assert.ok(await isInView(".flames .chosen"));
  await click(".flames .chosen");
  assert.ok((state("zoom") ?? "").split(".").length > 40);
  const link = page.url();
  await usePhone();
  await page.goto("about:blank");
  await page.goto(link);
  await settled(page);
  assert.ok(await isInView(".flames .chosen"));
});

void test("a search fades the callers of a match, and not its callees", async () => {
  await open("deep.html", { view: "time", q: "Work.Descend" });
  const faded = (name: string) => page.locator(`.flames .dim[title*='${name}']`).count();
  assert.deepEqual([await faded("<Main>$("), await faded(HOT)], [1, 0]);
});
