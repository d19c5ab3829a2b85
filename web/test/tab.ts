// The one browser tab that the tests share, and ways to read and use it.
import assert from "node:assert/strict";
import { after, afterEach } from "node:test";
import { launch, newPage, settled, visit } from "./browser";

const browser = await launch();
export const page = await newPage(browser);
const faults: string[] = [];
page.on("request", (request) => /^file:.*\.html(#|$)/.test(request.url()) || faults.push(request.url()));
page.on("pageerror", (error) => faults.push(error.message));
page.on("console", (message) => faults.push(message.text()));
page.on("dialog", (dialog) => faults.push(dialog.message()));
afterEach(async () => {
  await page.setViewportSize({ width: 1280, height: 800 });
  assert.deepEqual(faults.splice(0), [], "no request, error or dialog");
  assert.deepEqual(await texts("[role=alert]"), []);
});
after(() => browser.close());

export const texts = (selector: string) => page.locator(selector).allTextContents();
export const figure = (key: string) => page.locator(`[data-figure=${key}]`).first().textContent();
export const column = (table: string, key: string) => texts(`[id^=table-${table}] tbody [data-key=${key}]`);
export const state = (key: string) => new URLSearchParams(new URL(page.url()).hash.slice(1)).get(key);
export const facts = async (topic: string) => (await texts(`aside [data-topic=${topic}] :is(dd, .note)`)).join("|");

/** Does something that changes the URL, and waits for the result. */
export async function act(action: () => Promise<unknown>): Promise<void> {
  const before = page.url();
  await action();
  await page.waitForURL((url) => url.href !== before);
  await settled(page);
}
export const press = (name: string) => act(() => page.getByRole("button", { name, exact: true }).first().click());
export const click = (selector: string) => act(() => page.locator(selector).first().click());
export const choose = (label: string, value: string) =>
  act(() => page.getByLabel(label, { exact: true }).selectOption(value));
export const search = (text: string) => act(() => page.getByRole("searchbox").fill(text));
export const key = (name: string) => act(() => page.keyboard.press(name));
export const open = (file: string, wanted?: Record<string, string>) => visit(page, file, wanted);
export const usePhone = () => page.setViewportSize({ width: 360, height: 740 });

/** Whether the first such element is on the screen, and neither clipped nor covered. */
export const isInView = (selector: string) =>
  page
    .locator(selector)
    .first()
    .evaluate((element) => {
      const { left, top, width, height } = element.getBoundingClientRect();
      return element.contains(document.elementFromPoint(left + Math.min(width / 2, 8), top + Math.min(height / 2, 8)));
    });
