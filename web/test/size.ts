import assert from "node:assert/strict";
import { test } from "node:test";
import { bytes } from "../src/format";
import { AFTER, APP, BEFORE, cli, FOLDED, HOT, named, type Report, run } from "./command";
import { act, click, column, figure, isInView, key, open, page, press, search, state, texts, usePhone } from "./tab";

const tileBytes = () =>
  page
    .locator(".tiles [data-depth='1']")
    .evaluateAll((all) => all.reduce((sum, tile) => sum + Number(tile.dataset.bytes), 0));

async function expectChain(rows: Report["rows"]): Promise<void> {
  const steps = rows.filter(({ role }) => role === "root" || role === "step");
  assert.deepEqual(
    await texts("#why .chain code"),
    steps.map((step) => step.name),
  );
  assert.deepEqual(
    await texts("#why .chain .reason"),
    steps.map((step) => step.reason),
  );
  assert.equal((await texts("#why .chain .note")).length, rows.length - steps.length - 1);
}

void test("the treemap loses no byte at any level, and says why as the command line does", async () => {
  await open("native.html", { view: "size" });
  const assemblies = cli("size", AFTER);
  assert.equal(await tileBytes(), assemblies.summary.total_bytes);
  assert.deepEqual(
    await column("sizes", "bytes"),
    assemblies.rows.map((row) => bytes(row.bytes)),
  );
  await act(() => page.locator(".tiles .group[title$='· System.Private.CoreLib']").click({ position: { x: 9, y: 9 } }));
  assert.equal(await tileBytes(), named(assemblies, "System.Private.CoreLib").bytes);
  assert.match((await texts(".tiles .rest")).join(), /\d smaller items/);
  await press("All");
  for (const name of ["Hello.Audit.Mix(int)", "Hello.Shop.Price(string)", "System.IO.StreamReader.ReadLine()"]) {
    await search(name);
    await click("#table-sizes tbody button");
    const { rows } = cli("why", AFTER, name, "-n", "1");
    assert.equal(await figure("selected_bytes"), bytes(rows[0].bytes));
    await expectChain(rows);
    await press("All");
  }
});

void test("what grew names the call that diff says pulled it in", async () => {
  const rows = ["assembly", "method"].flatMap((by) => cli("diff", BEFORE, AFTER, "--by", by).rows);
  const explained = rows.filter(({ name, through }) => through && !name.startsWith('"'));
  assert.ok(explained.length > 5);
  for (const { name, pulled_in_by, through } of explained) {
    await open("change.html", { view: "size", open: name });
    assert.deepEqual((await texts("#pulled-in dd")).slice(0, 2), [pulled_in_by, through], name);
  }
  await open("change.html");
  await click("[data-topic=size] li:has-text('pulled in by') a");
  await click("[data-cause=pulled_in_by] button");
  assert.equal(state("method"), explained[0].pulled_in_by);
});

void test("a folded method has the chain that why gives", async () => {
  run("report", FOLDED, "-o", "folded.html");
  // Some methods are folded into their namesakes in other assemblies, and a name would find those.
  const folded = cli("size", FOLDED, "--by", "method", "--kind", "folded").rows.filter(
    (row) => row.name !== row.folded_into,
  );
  assert.ok(folded.length > 20);
  for (const { name } of folded.filter((_, row) => row % Math.ceil(folded.length / 3) === 0)) {
    await open("folded.html", { view: "size", open: name });
    const steps = cli("why", FOLDED, name, "-n", "1").rows.filter(({ role }) => role === "root" || role === "step");
    assert.ok(steps.length > 1);
    assert.deepEqual(
      await texts("#why .reason"),
      steps.map(({ reason }) => reason),
      name,
    );
    assert.match((await texts("#why > .note"))[0], /^It is folded.*shares the code of \w/);
  }
});

void test("a deployment shows every byte, what refers to each part, and shrink's advice", async () => {
  run("report", APP, "--on-disk", "-o", "disk.html");
  await open("disk.html");
  const savings = cli("shrink", APP);
  await click("[data-topic=shrink] .findings:not(.headline) a");
  assert.ok(await isInView("#savings tr.chosen button, #savings tr.chosen td"));
  assert.deepEqual(
    await column("savings", "name"),
    savings.rows.map(({ name }) => name),
  );
  assert.deepEqual(
    await column("savings", "bytes"),
    savings.rows.map((row) => bytes(row.bytes)),
  );
  assert.equal(await tileBytes(), cli("size", APP, "--on-disk").summary.total_bytes);
  await open("disk.html", { view: "size", open: HOT });
  await expectChain(cli("why", APP, HOT, "-n", "1").rows);
});

void test("why is in view after a click far down the table, and so is the focus after Enter", async () => {
  for (const isPhone of [false, true]) {
    if (isPhone) await usePhone();
    await open("native.html", { view: "size", open: "System.Private.CoreLib" });
    await page.keyboard.press("Tab");
    await page.locator("#table-sizes tbody button").nth(20).focus();
    await key("Enter");
    assert.ok(await isInView(":focus"));
    await open("native.html", { view: "size", open: "System.String" });
    await act(() => page.locator("#table-sizes tbody button").last().click());
    assert.ok(await isInView("#why h3"));
    assert.ok(await isInView("#why li"));
  }
});
