import assert from "node:assert/strict";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { count, plural } from "../src/format";
import { APP, cli, named, run, saved } from "./command";
import { click, column, figure, isInView, open, texts } from "./tab";

void test("profiles show their coverage", async () => {
  await open("app.html", { view: "profiles" });
  assert.equal(await figure("methods"), count(cli("info", "before.mibc").summary.methods));
  const added = cli("diff", "before.mibc", "after.mibc", "--by", "assembly");
  const own = named(added, "PageSubject");
  const row = (await column("coverage", "name")).indexOf("PageSubject");
  assert.equal((await column("coverage", "methods"))[row], count(own.after_methods));
  assert.equal((await column("coverage", "covered_methods"))[row], count(own.before_methods));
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

void test("a native.json baseline shows the change", async () => {
  for (const ms of [30, 40]) {
    const rows = [{ name: "Native AOT", median_ns: ms * 1e6, low_ns: ms * 1e6, high_ns: ms * 1e6, bytes: 9e6 }];
    writeFileSync(`${ms}.json`, JSON.stringify({ command: "native", summary: rows[0], rows }));
  }
  run("report", "40.json", "--baseline", "30.json", "-o", "natives.html");
  await open("natives.html");
  await click(".comparisons .loss a:text('10.0 ms slower')");
  assert.deepEqual(await column("builds", "delta_ns"), ["+10.0 ms"]);
});
