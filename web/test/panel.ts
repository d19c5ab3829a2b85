import assert from "node:assert/strict";
import { test } from "node:test";
import { bytes, count, duration } from "../src/format";
import { AFTER, APP, BEFORE, cli, DATA, HOT, named, needsData, run } from "./command";
import { click, facts, figure, open, page, press, search, texts, usePhone } from "./tab";

void test("a selected method shows what every input knows of it", async () => {
  await open("app.html", { view: "time" });
  await press(HOT);
  const size = bytes(named(cli("size", APP, "--by", "method"), "Work.Hot(int)").bytes);
  const delay = duration(named(cli("jit", "after.nettrace"), HOT).foreground_ns);
  assert.ok((await facts("startup")).includes(delay));
  assert.ok((await facts("time")).includes(`|${count(named(cli("top", "after.nettrace"), HOT).self_samples)}|`));
  assert.deepEqual([await facts("size"), await facts("profile")], [size, "yes"]);
  await click("aside [data-topic=size] a");
  assert.equal(await figure("selected_bytes"), size);
  assert.ok((await facts("startup")).includes(delay), "the other spelling finds the same");
  await press("Hot(string)");
  assert.equal(await facts("profile"), "The profile does not list this method.");
  assert.match(await facts("startup"), /^The JIT did not compile/);
});

void test("Mono's log and profile are joined by name", needsData, async () => {
  const [log, profile] = [`${DATA}/jitlog/compiler.methods.txt`, `${DATA}/aotprofile/maui.aotprofile`];
  run("report", log, profile, "--baseline", `${DATA}/aotprofile/android-dotnet.aotprofile`, "-o", "mono.html");
  await open("mono.html", { view: "startup" });
  assert.equal(await figure("self_ns"), duration(cli("jit", log).summary.self_ns));
  await search("System.OrdinalIgnoreCaseComparer:Equals (string,string)");
  await click("#table-compiles tbody button");
  assert.match(await facts("profile"), /^These methods match only by name.*yes$/);
});

void test("with a baseline a method has its figures before and after, even if it is gone", async () => {
  const baselines = ["after.nettrace", "after.mibc"].flatMap((file) => ["--baseline", file]);
  run("report", "before.nettrace", "before.mibc", ...baselines, "-o", "undone.html");
  const method = "Work.Extra(List<Point>)";
  await open("undone.html", { view: "startup", method });
  const side = (topic: string, which: string) => texts(`aside [data-topic=${topic}] .compared .${which}`);
  const [compiled, sampled] = ["jit", "top"].map((command) => named(cli(command, "after.nettrace"), method));
  assert.deepEqual((await side("startup", "before")).slice(0, 2), ["1", duration(compiled.foreground_ns)]);
  assert.equal((await side("startup", "after"))[0], "0");
  assert.deepEqual(
    [(await side("time", "before"))[2], (await side("time", "after"))[2]],
    [duration(sampled.total_ns), "0 ns"],
  );
  assert.equal(await facts("profile"), "yes|no");
  const grown = named(cli("diff", BEFORE, AFTER, "--by", "method"), "Hello.Program.Main(string[])");
  await open("change.html", { view: "size", open: grown.name });
  assert.deepEqual(
    [(await side("size", "before"))[0], (await side("size", "after"))[0]],
    [grown.before_bytes, grown.after_bytes].map(bytes),
  );
});

void test("beside the panel and on a phone, each row shows its type and method in full", async () => {
  for (const isPhone of [false, true]) {
    if (isPhone) await usePhone();
    await open("app.html", { view: "startup", method: HOT, q: "System.Collections.Generic." });
    const cut = await page.locator("#table-compiles .major").evaluateAll((all) =>
      all.map((piece) => {
        const [own, cell] = [piece, piece.closest("td")].map((each) => each?.getBoundingClientRect() ?? new DOMRect());
        return !own.width || own.bottom > cell.bottom || own.right > Math.min(cell.right, innerWidth);
      }),
    );
    assert.ok(cut.length >= 25 && !cut.includes(true));
  }
});

void test("a link to a method far down a table shows its row", async () => {
  const { name } = cli("jit", "after.nettrace").rows[300];
  await open("app.html", { view: "startup", method: name });
  assert.deepEqual(await texts("#table-compiles tr.chosen [data-key=name]"), [name]);
});
