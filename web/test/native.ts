// The page in the output of `native`, beside the reports that tests/e2e/test_native.sh copies with it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { bytes, count, duration, share } from "../src/format";
import { saved } from "./command";
import { click, column, open, page, texts, usePhone } from "./tab";

void test("it shows the builds, the obstacles and the coverage, and an obstacle leads to its bytes", async () => {
  const [builds, obstacles, coverage] = ["native", "obstacles", "coverage"].map((name) => saved(`${name}.json`));
  const { median_ns, covered_methods, methods } = builds.summary;
  await open("native.html");
  assert.deepEqual(await texts("h1"), ["Reflective"]);
  assert.deepEqual((await texts(".headline .figure")).slice(0, 3), [
    duration(median_ns),
    "No blockers",
    share(covered_methods, methods),
  ]);
  await click("[data-topic=native] .headline a");
  assert.deepEqual(
    await column("builds", "peak_memory_bytes"),
    builds.rows.map((row) => bytes(row.peak_memory_bytes)),
  );
  assert.deepEqual(
    await column("obstacles", "name"),
    obstacles.rows.map(({ name }) => name),
  );
  assert.equal(
    coverage.rows.reduce((sum, row) => sum + row.covered_methods, 0),
    covered_methods,
  );
  assert.deepEqual(
    await column("reach", "covered_methods"),
    coverage.rows.map((row) => count(row.covered_methods)),
  );
  await click("[aria-label='Modes.Emits()']");
  assert.match((await texts("aside [data-topic=size] dd"))[0], /^[1-9].* k?B$/);
  await usePhone();
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
});
