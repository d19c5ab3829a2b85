// The command line, and the inputs that tests/e2e/page_inputs.sh names.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

export const { AOTKIT, APP, BEFORE, AFTER, FOLDED, DATA } = process.env as Record<string, string>;
/** The options of a test that reads the public files in DATA. */
export const needsData = { skip: !existsSync(`${DATA}/expected.json`) };
export const HOT = "Work.Hot(int)";
export const AWKWARD = "</script><img src=x onerror=alert(1)>&amp;";

export type Row = Record<string, number> &
  Record<
    | "name"
    | "role"
    | "reason"
    | "remedy"
    | "cause"
    | "work"
    | "pulled_in_by"
    | "through"
    | "assembly"
    | "state"
    | "folded_into",
    string
  >;
export interface Report {
  summary: Record<string, number>;
  rows: Row[];
}

export const run = (...words: string[]) =>
  execFileSync(AOTKIT, words, { encoding: "utf8", stdio: "pipe", maxBuffer: 1e9 });
export const cli = (...words: string[]) => JSON.parse(run(...words, "--format", "json")) as Report;
export const named = (report: Report, name: string) =>
  report.rows.find((row) => row.name === name) ?? assert.fail(name);
export const saved = (file: string) => JSON.parse(readFileSync(file, "utf8")) as Report;
