import { pathToFileURL } from "node:url";
import { type Browser, chromium, firefox, type Page } from "playwright-core";

const executablePath = process.env.BROWSER_PATH ?? "";
export const isFirefox = executablePath.includes("firefox");

// The channel says that this is Mozilla's own Firefox, and not Playwright's build of it.
// Playwright 1.66 sends a command that Firefox ESR 153 lacks, so run tests/acceptance/firefox.sh after an upgrade.
export const launch = () =>
  isFirefox
    ? firefox.launch({ executablePath, channel: "moz-firefox" })
    : chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });

// Firefox cannot be told to imitate these preferences.
const SYSTEM_PREFERENCES = { colorScheme: null, contrast: null, forcedColors: null, reducedMotion: null };

export const newPage = (browser: Browser) =>
  browser.newPage({ viewport: { width: 1280, height: 800 }, ...SYSTEM_PREFERENCES });

/** Waits until the page shows the state in its URL. */
export const settled = (page: Page) =>
  page.waitForFunction(() => document.body.dataset.drawn === location.hash && document.body.ariaBusy === "false");

export async function visit(page: Page, file: string, state: Record<string, string> = {}): Promise<void> {
  await page.goto(`${pathToFileURL(file).href}#${new URLSearchParams(state).toString()}`);
  await settled(page);
}
