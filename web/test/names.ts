import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { shellWord } from "../src/format";
import { looseKey, methodPieces, shortName } from "../src/names";
import { APP, AWKWARD, run } from "./command";
import { click, open, page, search, texts } from "./tab";

void test("names stay text", async () => {
  await open("app.html", { view: "startup" });
  assert.deepEqual(await texts("h1"), [AWKWARD]);
  for (const part of [AWKWARD, "<Main>$(", "List<Point>.Add("]) {
    await search(part);
    await click("#table-compiles tbody button");
    assert.ok((await texts("#method-name"))[0].includes(part));
  }
  assert.equal(await page.locator("img").count(), 0);
});

void test("names stay text in the waterfall, a deployment, and the reports of tune and native", async () => {
  const name = `<img src=x onerror=alert(1)>&amp;"'%s#`;
  const renamed = (file: string, json: string, pattern: RegExp) => {
    writeFileSync(
      file + name,
      json.replace(pattern, () => JSON.stringify(name).slice(1, -1)),
    );
    return file + name;
  };
  const files = [
    renamed("start", run("startup", "after.nettrace", "--format", "json"), /Work\.Hot/g),
    renamed("tune", readFileSync("tune.json", "utf8"), /full ReadyToRun|the same platforms/g),
    renamed("obstacles", readFileSync("obstacles.json", "utf8"), /PageSubject|Program/g),
  ];
  cpSync(APP, name, { recursive: true });
  writeFileSync(`${name}/${name}.txt`, Buffer.alloc(1e6));
  run("report", ...files, name, "--on-disk", "--baseline", files[1], "-o", "awkward.html");
  const expectIn = async (...selectors: string[]) => {
    for (const selector of selectors)
      assert.ok(
        (await texts(selector)).some((text) => text.includes(name)),
        selector,
      );
    assert.equal(await page.locator("img").count(), 0);
  };
  await open("awkward.html", { view: "native" });
  await expectIn("h1", ".note", "td.name", "td.package");
  await open("awkward.html", { view: "profiles" });
  await expectIn(".figures dd", ".curve .label", "td.name", ".remarks dd");
  await open("awkward.html");
  await expectIn(
    ".lane",
    ".comparisons .note",
    ...["tuning", "obstacles", "size"].map((topic) => `[data-topic=${topic}] li`),
  );
  await click("[data-topic=size] .findings:not(.headline) a");
  await expectIn(".tiles button, .crumbs button", "aside h2");
});

void test("a name in a command to paste stays one word", () => {
  const name = `"it's $(echo run) \`too\`"`;
  assert.equal(execFileSync("sh", ["-c", `printf %s ${shellWord(name)}`], { encoding: "utf8" }), name);
});

void test("the spellings of one method have one loose key", () => {
  const spellings = [
    "Ns.List`1+Inner[System.__Canon].Add(class Ns.Pair`2<!0,int32>,int32[,])",
    "void Ns.List`1/Inner<string, int>:Add (Ns.Pair`2<string, int>,int[,])",
    "Ns.List+Inner<Ns.Program+<>c>.Add<int>(Pair<__Canon, int>, int[,])",
  ];
  assert.deepEqual(new Set(spellings.map(looseKey)), new Set(["Ns.List+Inner.Add/2"]));
  const names = ["Ns.Program.<Main>$(string[])", "Ns.Task..ctor()", "Ns.Task+<>c.<.cctor>b__1()", "[unknown]"];
  assert.deepEqual(names.map(shortName), ["Program.<Main>$", "Task..ctor", "Task+<>c.<.cctor>b__1", "[unknown]"]);
  const major = (name: string) =>
    methodPieces(name)
      .flatMap(({ text, kind }) => (kind === "major" ? text : []))
      .join("");
  assert.deepEqual([...spellings, ...names].map(major), [
    "List`1+Inner.Add",
    "List`1/Inner:Add",
    "List+Inner.Add",
    ...names.slice(0, 3).map(shortName),
    "",
  ]);
});
