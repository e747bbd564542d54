// A browser on the built page, and the binary to compare it with.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import {
  type Browser,
  type BrowserContext,
  type BrowserContextOptions,
  chromium,
  firefox,
  type Locator,
  type Page,
} from "playwright-core";
import { violations } from "./axe.ts";

const ROOT = resolve(import.meta.dirname, "../..");
export const PAGE = join(ROOT, "dist/search.html");
const BINARY = process.env.SEARCH ?? join(ROOT, "target/debug/search");

export const SIZES = {
  phone: { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true },
  laptop: { viewport: { width: 1366, height: 680 } },
} satisfies Record<string, BrowserContextOptions>;
export type Size = keyof typeof SIZES;
export const BOTH: Size[] = ["phone", "laptop"];

const scratch = mkdtempSync(join(tmpdir(), "search-page-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** A new folder, with these files in it. */
export function folder(files: Record<string, string | Buffer> = {}): string {
  const path = mkdtempSync(join(scratch, "work-"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(path, name)), { recursive: true });
    writeFileSync(join(path, name), content);
  }
  return path;
}

/** What the binary prints. */
export function search(line: string, cwd = scratch): string {
  const { stdout, error } = spawnSync(BINARY, line.split(" "), { cwd, encoding: "utf8", maxBuffer: 1 << 26 });
  assert.ifError(error);
  return stdout;
}

/** `BROWSER=firefox` drives a stock Firefox through WebDriver BiDi. Later Playwrights need a later Firefox for that. */
export const IS_FIREFOX = process.env.BROWSER === "firefox";

export function launch(): Promise<Browser> {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = (name: string) => folders.map((folder) => join(folder, name)).find(existsSync);
  return IS_FIREFOX
    ? firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX ?? onPath("firefox-esr") })
    : chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath("chromium") });
}

export const address = (line: string) => `${pathToFileURL(PAGE)}#${encodeURIComponent(line)}`;

const faultsOf = new WeakMap<BrowserContext, string[]>();

/** Runs `steps` in a new profile. Any request, script error, breach of the policy or finding of axe-core fails the test. */
export async function visit(browser: Browser, size: Size, url: string, steps: (page: Page) => Promise<void>) {
  const context = await browser.newContext({ ...SIZES[size], offline: true, reducedMotion: "reduce" });
  context.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 30_000));
  const faults: string[] = [];
  faultsOf.set(context, faults);
  const isOwn = (other: string) => /^(blob|data):/.test(other) || other.split("#")[0] === url.split("#")[0];
  context.on("request", (request) => isOwn(request.url()) || faults.push(request.url()));
  context.on("weberror", (error) => faults.push(String(error.error())));
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  try {
    const page = await context.newPage();
    // The transpiler wraps named functions in this, those sent to the browser too.
    await page.addInitScript("globalThis.__name = (named) => named");
    await page.goto(url);
    await steps(page);
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}

export const named = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true }).first();

/** The driver has no touch in Firefox. */
export const hasFinger = (size: Size) => size === "phone" && !IS_FIREFOX;

/** With a finger on a phone, and with the keyboard on a laptop. */
export const use = (size: Size, control: Locator) => (hasFinger(size) ? control.tap() : control.press("Enter"));

/** Presses a button of the banner that a phone keeps in its menu. */
export async function fromMenu(page: Page, id: string): Promise<void> {
  await page.locator(".banner").waitFor();
  if (await page.locator("#menu").isVisible()) {
    await page.locator("#menu").click();
  }
  await page.locator(`#${id}`).click();
}

export function upload(page: Page, label: string | RegExp, files: Record<string, string | Buffer>): Promise<void> {
  const file = ([name, content]: [string, string | Buffer]) => ({ name, mimeType: "", buffer: Buffer.from(content) });
  return page.locator("input[type=file]").and(page.getByLabel(label)).setInputFiles(Object.entries(files).map(file));
}

/** The driver hears of no download in Firefox, so this takes the bytes as the page hands them over. */
async function handedOver(page: Page, control: Locator): Promise<Buffer> {
  const caught = await page.evaluateHandle(() => ({
    blob: new Promise<Blob>((resolve) => {
      const { createObjectURL } = URL;
      const { click } = HTMLAnchorElement.prototype;
      let last: Blob;
      URL.createObjectURL = (blob) => {
        last = blob as Blob;
        return createObjectURL(blob);
      };
      HTMLAnchorElement.prototype.click = () => {
        URL.createObjectURL = createObjectURL;
        HTMLAnchorElement.prototype.click = click;
        resolve(last);
      };
    }),
  }));
  await control.click();
  const bytes = await caught.evaluate(async ({ blob }) => new Uint8Array(await (await blob).arrayBuffer()).join());
  return Buffer.from(bytes.split(",").filter(Boolean).map(Number));
}

export async function downloaded(page: Page, control: Locator): Promise<Buffer> {
  if (IS_FIREFOX) {
    return handedOver(page, control);
  }
  // Chromium drops a page's eleventh download in a second.
  await page.waitForTimeout(120);
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return readFileSync(await download.path());
}

/** Checks what holds on every screen. With SHOTS set, keeps a picture of it in that folder. */
export async function inspect(page: Page, name: string): Promise<void> {
  const width = page.viewportSize()?.width ?? 0;
  // A sheet or a saved player has no themes, and checks of its own.
  const isThemed = (await page.locator(".banner").count()) > 0;
  for (const theme of isThemed ? ["dark", "light"] : ["light"]) {
    await page.evaluate((theme) => document.documentElement.setAttribute("data-theme", theme), theme);
    if (process.env.SHOTS) {
      await page.screenshot({ path: join(process.env.SHOTS, `${name}-${width}-${theme}.png`) });
    }
    if (isThemed && !IS_FIREFOX) {
      const found = await violations(page, "body");
      faultsOf.get(page.context())?.push(...found.map((fault) => `${name}, ${theme}: ${fault}`));
    }
  }
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= width, `${name} is too wide`);
  const unlabelled = await page.$$eval("button, input, select, textarea", (controls) =>
    controls
      .filter((control) => !control.ariaLabel && !(control.closest("label, button")?.textContent ?? "").trim())
      .map((control) => control.outerHTML),
  );
  assert.deepEqual(unlabelled, []);
}
