import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync } from "node:fs";
import { test } from "node:test";
import { bytes, count, duration, signed } from "../src/format";
import { AFTER, AOTKIT, APP, BEFORE, cli, DATA, named, needsData, type Report, run } from "./command";
import { click, column, isInView, open, page, press, state, texts } from "./tab";

void test("it opens on findings that have the command line's figures", async () => {
  await open("app.html");
  const reasons = cli("jit", "after.nettrace", "--by", "reason");
  const [whole, largest] = await texts("[data-topic=startup] .figure");
  assert.deepEqual([whole, largest], [reasons.summary.foreground_ns, reasons.rows[0].foreground_ns].map(duration));
  const advice = (await texts("[data-topic=startup] .advice"))[0];
  assert.equal(advice.toLowerCase(), `${reasons.rows[0].remedy}.`.toLowerCase());
  assert.equal((await texts("[data-topic=time] .figure"))[1], duration(cli("top", "after.nettrace").rows[0].self_ns));
  assert.equal((await texts("[data-topic=size] .figure"))[0], bytes(cli("size", APP).summary.total_bytes));
});

const laneTimes = () => page.locator(".lane").evaluateAll((all) => all.map(({ dataset }) => Number(dataset.ns)));
const remediesOf = ({ summary }: Report) =>
  [summary.remedy_1, summary.remedy_2, summary.remedy_3].filter(Boolean).map(String);
const shownRemedies = async () =>
  (await texts("[data-topic=wall] .findings:not(.headline) :is(.figure, p)")).flatMap((text, i, all) =>
    i % 2 ? `${all[i - 1]}: ${text}` : [],
  );

void test("the first finding is startup's account of the wall time, and a call leads to its causes", async () => {
  const start = cli("startup", "after.nettrace");
  run("report", "after.nettrace", "-o", "trace.html");
  await open("trace.html");
  assert.equal((await texts(".card .figure"))[0], duration(start.summary.wall_ns));
  assert.equal(
    (await laneTimes()).reduce((sum, ns) => sum + ns),
    start.summary.wall_ns,
  );
  assert.ok(remediesOf(start).length > 0);
  assert.deepEqual(await shownRemedies(), remediesOf(start));
  const jit =
    cli("startup", "after.nettrace", "--by", "cause").rows.find(({ cause }) => cause === "jit") ?? assert.fail();
  assert.ok((await texts(".waterfall .legend li")).includes(`JIT ${duration(jit.wall_ns)}`));
  assert.match((await texts(".waterfall + .note"))[0], /^Time runs along the critical path/);
  const hot = named(cli("startup", "after.nettrace", "--by", "call"), "Work.Hot");
  await click(`.lane[data-ns='${hot.wall_ns}']`);
  assert.match((await texts(".lane-details li"))[0], /^Computing/);
  await press("Show every cause and call");
  assert.deepEqual(
    await column("wall", "wall_ns"),
    start.rows.slice(0, 25).map((row) => duration(row.wall_ns)),
  );
  assert.deepEqual(await texts(".lane-details a[href*='view=time']"), ["All samples of Work.Hot"]);
  await click(".lane-details a[href*='view=time']");
  assert.ok(await isInView(".flames .match"));
});

void test("a call of the waterfall leads to its own compiles, and to no others", async () => {
  await open("trace.html");
  const lanes = await page.locator(".lane").count();
  const listed: string[][] = [];
  for (let lane = 0; lane < lanes; lane++) {
    await open("trace.html", { lane0: `${lane}`, view: "findings" });
    const hasJit = (await texts(".lane-details li")).some((text) => text.startsWith("JIT"));
    if (!hasJit) continue;
    await click(".lane-details a:text('Its compiles')");
    assert.ok(await isInView("#table-compiles tbody button"));
    await open("trace.html", { view: "startup", lane: state("lane") ?? "", "compiles.rows": "9999" });
    const [names, starts] = [await column("compiles", "name"), await column("compiles", "start_ns")];
    listed.push(names.map((name, row) => `${name} at ${starts[row]}`));
  }
  const all = listed.flat();
  assert.ok(all.some((text) => text.startsWith("Program.<Main>$(")));
  assert.equal(new Set(all).size, all.length);
  // Tracing compiles most of this app's methods before its start, and those are in no lane.
  assert.ok(all.length < cli("jit", "after.nettrace").summary.foreground_compilations);
});

void test("a call in a trace of a whole machine leads to its compiles", needsData, async () => {
  run("report", `${DATA}/etl/perfview-net.4.5.2.x64.etl.zip`, "-o", "machine.html");
  await open("machine.html");
  await click(".lane:has-text('DateTime.get_Now')");
  await click(".lane-details a:text('Its compiles')");
  assert.match((await column("compiles", "name")).join(), /System\.TimeZoneInfo\./);
});

void test("advice does not say to make unknown code cheaper", needsData, async () => {
  run("report", `${DATA}/nettrace/sentry-sample.nettrace`, "-o", "unknown.html");
  await open("unknown.html");
  assert.match((await texts("[data-topic=time] li:has-text('[unknown]') .advice"))[0], /^The trace has no names/);
  assert.doesNotMatch((await texts("[data-topic=time]"))[0], /cheaper/);
  assert.match((await texts("#warnings li"))[0], /^sentry-sample.nettrace: /);
});

void test("a saved report of a start keeps its remedies, and is compared as diff does", async () => {
  for (const name of ["before", "after"])
    run("startup", `${name}.nettrace`, "--format", "json", "-o", `${name}.start.json`);
  run("report", "after.start.json", "--baseline", "before.start.json", "-o", "saved.html");
  await open("saved.html");
  const [start, change] = [cli("startup", "after.nettrace"), cli("diff", "before.start.json", "after.start.json")];
  assert.equal(
    (await laneTimes()).reduce((sum, ns) => sum + ns),
    start.summary.wall_ns,
  );
  assert.deepEqual(await shownRemedies(), remediesOf(start));
  const { delta_ns } = change.summary;
  const largest = change.rows.map((row) => row.delta_ns).reduce((a, b) => (Math.abs(b) > Math.abs(a) ? b : a));
  assert.equal((await texts(".figure"))[0], `${duration(Math.abs(delta_ns))} ${delta_ns > 0 ? "slower" : "faster"}`);
  assert.equal((await column("wallChanges", "delta_ns"))[0], signed(duration, largest));
  run("report", "before.start.json", "--baseline", "after.start.json", "-o", "gain.html");
  await open("gain.html");
  assert.equal((await column("wallChanges", "delta_ns"))[0], signed(duration, -largest), "a gain comes first too");
});

void test("a comparison leads with the gain or loss, in each view", async () => {
  await open("change.html");
  const { delta_bytes } = cli("diff", BEFORE, AFTER).summary;
  assert.deepEqual(await texts(".comparisons h2"), ["Wall time", "JIT", "Size", "Time", "Profile"]);
  assert.deepEqual(await texts(".loss[data-compared=size] .figure"), [`${bytes(delta_bytes)} larger`]);
  assert.ok(await isInView(".comparisons .figure"));
  for (const view of ["startup", "time", "size"]) {
    await open("change.html", { view });
    assert.match((await texts(".figures dt"))[0], /^Change \(/);
  }
});

void test("a folder is called after its app, and files of one name are told apart", async () => {
  execFileSync(AOTKIT, ["report", ".", "-o", `${process.cwd()}/here.html`], { cwd: APP, stdio: "pipe" });
  await open("here.html");
  assert.deepEqual(await texts("h1"), ["PageSubject"]);
  for (const name of ["before", "after"]) {
    mkdirSync(name);
    cpSync(`${name}.mibc`, `${name}/app.mibc`);
  }
  run("report", "after.nettrace", "before/app.mibc", "after/app.mibc", "-o", "twins.html");
  await open("twins.html", { view: "profiles", method: "Work.Extra(List<Point>)" });
  assert.deepEqual(await texts("aside [data-topic=profile] small"), ["before/app.mibc", "after/app.mibc"]);
  const missed = ["before", "after"].map(
    (name) => cli("mibc", "coverage", `${name}.mibc`, "after.nettrace").summary.missed_methods,
  );
  assert.deepEqual(await texts("[data-figure=missed_methods]"), missed.map(count));
});
