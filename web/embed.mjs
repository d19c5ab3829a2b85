// node embed.mjs FOLDER: bundles the page with the packages in FOLDER, and writes FOLDER/page_assets.c.
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { argv } from "node:process";
import { fileURLToPath } from "node:url";

const folder = resolve(argv[2]);
const packages = join(folder, "node_modules");
const esbuild = createRequire(join(folder, "package.json"))("esbuild");

function bundle(entry) {
  const result = esbuild.buildSync({
    entryPoints: [fileURLToPath(new URL(`src/${entry}`, import.meta.url))],
    nodePaths: [packages],
    bundle: true,
    minify: true,
    format: "iife",
    target: "es2022",
    write: false,
  });
  return result.outputFiles[0].text;
}

function cArray(name, text) {
  const bytes = [...Buffer.from(text), 0].join(",").replace(/(\d+,){32}/g, "$&\n");
  return `const unsigned char ${name}[] = {\n${bytes}};\n`;
}

// Every page carries d3's code, and so its licence.
const notice = `/* Includes d3 modules.\n${readFileSync(join(packages, "d3-hierarchy", "LICENSE"), "utf8")}*/\n`;
writeFileSync(
  join(folder, "page_assets.c"),
  '#include "render/page.h"\n' +
    cArray("page_script", notice + bundle("main.ts")) +
    cArray("page_style", bundle("style.css")),
);
