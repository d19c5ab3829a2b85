// Figures as the command line writes them.
import type { Field, Value } from "./data";

function scaled(amount: number, units: string[]): string {
  let size = Math.abs(amount);
  let unit = 0;
  for (; unit < units.length - 1 && size >= 999.5; unit++) size /= 1000;
  const decimals = unit === 0 || size >= 99.95 ? 0 : size >= 9.995 ? 1 : 2;
  return `${amount < 0 ? "-" : ""}${size.toFixed(decimals)} ${units[unit]}`;
}

export const bytes = (amount: number) => scaled(amount, ["B", "kB", "MB", "GB"]);
export const duration = (ns: number) => scaled(ns, ["ns", "us", "ms", "s"]);
export const count = (amount: number) => amount.toLocaleString("en-US");
export const plural = (amount: number, noun: string) => `${count(amount)} ${noun}${amount === 1 ? "" : "s"}`;
export const share = (part: number, whole: number) => `${(whole ? (100 * part) / whole : 0).toFixed(1)}%`;
export const signed = (format: (amount: number) => string, amount: number) => (amount > 0 ? "+" : "") + format(amount);
/** For a command that people paste: a name may be any string literal of the app. */
export const shellWord = (text: string) => `'${text.replaceAll("'", "'\\''")}'`;
export const sentence = (text: string) => text.charAt(0).toUpperCase() + text.slice(1) + ".";

const formats = {
  number: String,
  count,
  bytes,
  ns: duration,
  percent: (amount: number) => share(amount, 100),
  real: (amount: number) => amount.toFixed(2),
};

export function formatValue(field: Field, value: Value): string {
  if (value === null) return "";
  if (field.unit === "text") return String(value);
  if (field.unit === "bool") return value ? "yes" : "no";
  return field.signed ? signed(formats[field.unit], Number(value)) : formats[field.unit](Number(value));
}

/** A test for whether any of some names holds the text, in any case. */
export function matcher(text: string): (...names: (string | null | undefined)[]) => boolean {
  const pattern = new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "i");
  return (...names) => names.some((name) => pattern.test(name ?? ""));
}
