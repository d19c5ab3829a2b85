import assert from "node:assert/strict";
import { test } from "node:test";
import { bytes, count, duration, plural } from "../src/format";
import { cli, HOT, run } from "./command";
import { act, choose, click, column, figure, isInView, key, open, page, press, search, state, texts } from "./tab";

void test("the table of compiles sorts, groups, and sums what it does not show", async () => {
  await open("app.html", { view: "startup" });
  const jit = cli("jit", "after.nettrace");
  // The very text of the command line, to check this page's own formatting.
  assert.match(run("jit", "after.nettrace"), new RegExp(`delayed the app +${await figure("foreground_ns")}\n`));
  assert.deepEqual(
    await column("compiles", "name"),
    jit.rows.slice(0, 25).map(({ name }) => name),
  );
  const rest = jit.rows.slice(25).reduce((sum, row) => sum + row.foreground_ns, 0);
  assert.deepEqual(await texts("#table-compiles tfoot [data-key=foreground_ns]"), [duration(rest)]);
  await press("Native");
  const largest = cli("jit", "after.nettrace", "--sort", "native", "-n", "25").rows;
  assert.deepEqual(
    await column("compiles", "native_bytes"),
    largest.map((row) => bytes(row.native_bytes)),
  );
  await choose("Group by", "tier");
  const tiers = cli("jit", "after.nettrace", "--by", "tier", "--sort", "native").rows;
  assert.deepEqual(
    await column("compiles", "count"),
    tiers.map((row) => count(row.count)),
  );
});

void test("the timeline zooms by dragging and by keys, and a click selects a compile", async () => {
  await open("app.html", { view: "startup" });
  const box = (await page.locator("canvas").boundingBox()) ?? assert.fail();
  await page.mouse.move(box.x + 100, box.y + 50);
  await page.mouse.down();
  await page.mouse.move(box.x + 300, box.y + 50);
  await act(() => page.mouse.up());
  const span = () => Number(state("to")) - Number(state("from"));
  const dragged = span();
  await key("+");
  assert.ok(dragged > 0 && Math.abs(span() - dragged / 2) <= 1);
  const [main] = cli("jit", "after.nettrace", "--by", "compile", "--include", "^Program.<Main>\\$\\(").rows;
  await open("app.html", { view: "startup", from: `${main.start_ns}`, to: `${main.start_ns + main.total_ns}` });
  await page.locator("canvas").hover({ position: { x: 1, y: 42 } });
  await act(() => page.locator("canvas").click({ position: { x: 600, y: 55 } }));
  assert.equal(state("method"), main.name);
  await open("app.html", { view: "startup", from: "0", to: "1e12" });
  await page.locator("canvas").hover({ position: { x: 1, y: 42 } });
  assert.match((await texts(".readout"))[0], /^Loaded at .*PageSubject/);
  assert.ok((await column("loads", "name")).includes("PageSubject"));
});

void test("a reason's time leads to its compiles, and so does every other group", async () => {
  await open("app.html");
  const [reason] = cli("jit", "after.nettrace", "--by", "reason").rows;
  await click("[data-topic=startup] .findings:not(.headline) a");
  const own = cli("jit", "after.nettrace", "--by", "compile", "--reason", reason.name).rows;
  assert.deepEqual(
    [await figure("listed"), await figure("listed_ns")],
    [plural(own.length, "compile"), duration(reason.foreground_ns)],
  );
  assert.deepEqual(
    await column("compiles", "name"),
    own.slice(0, 25).map(({ name }) => name),
  );
  assert.ok(await isInView("#table-compiles tbody button"));
  for (const by of ["type", "namespace", "assembly", "tier", "thread"]) {
    await choose("Group by", by);
    const [group] = cli("jit", "after.nettrace", "--by", by).rows;
    await click("#table-compiles tbody button");
    assert.deepEqual(
      [await figure("listed"), await figure("listed_ns")],
      [plural(group.count, "compile"), duration(group.foreground_ns)],
    );
  }
});

void test("a later compile of a method has its own reason and time, and Zoom in goes to it", async () => {
  const compiles = cli(
    "jit",
    "after.nettrace",
    "--by",
    "compile",
    "--reason",
    "all",
    "--include",
    "^Work\\.Hot\\(",
  ).rows;
  const later = compiles.find(({ reason }) => reason === "promotion") ?? assert.fail();
  await open("app.html", {
    view: "startup",
    q: HOT,
    from: `${later.start_ns}`,
    to: `${later.start_ns + later.total_ns}`,
  });
  const { height } = (await page.locator("canvas").boundingBox()) ?? assert.fail();
  // Either thread may have asked for it.
  for (let y = 55; y < height && !state("method"); y += 10) {
    await page.locator("canvas").hover({ position: { x: 600, y } });
    if ((await texts(".readout"))[0].includes("promotion"))
      await act(() => page.locator("canvas").click({ position: { x: 600, y } }));
  }
  const own = await texts("aside .compile dd");
  assert.deepEqual(own.slice(0, 2), [duration(later.self_ns), "promotion"]);
  assert.equal(await page.locator("aside .compiles li").count(), compiles.length);
  await press("Show all");
  for (let times = 0; times < 6; times++) await press("Zoom in");
  assert.ok(Number(state("from")) < later.start_ns && later.start_ns < Number(state("to")));
});

void test("tables name the thread, and search finds assemblies and ignores spaces at its ends", async () => {
  await open("app.html", { view: "startup" });
  const own = cli("jit", "after.nettrace").rows.filter(({ assembly }) => assembly === "PageSubject");
  await search("pagesubject ");
  assert.deepEqual(
    await column("compiles", "name"),
    own.map(({ name }) => name),
  );
  await search(" <Main>$(");
  const main = own.find(({ name }) => name.startsWith("Program.<Main>$(")) ?? assert.fail();
  assert.deepEqual(await column("compiles", "thread"), [`${main.thread} (main)`]);
});
