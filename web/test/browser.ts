import { pathToFileURL } from "node:url";
import { chromium, type Page } from "playwright-core";

export const launch = () =>
  chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });

/** Waits until the page shows the state in its URL. */
export const settled = (page: Page) =>
  page.waitForFunction(() => document.body.dataset.drawn === location.hash && document.body.ariaBusy === "false");

export async function visit(page: Page, file: string, state: Record<string, string> = {}): Promise<void> {
  await page.goto(`${pathToFileURL(file).href}#${new URLSearchParams(state).toString()}`);
  await settled(page);
}
