// A teacher's moves on the page, and the files of a made-up class.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { downloaded, folder, named, search, upload } from "./support.ts";

export const fixedExam = (title: string) =>
  `kind = "exam"\ntitle = "${title}"\nlang = "en"\n[[questions]]\nalgorithm = "ucs"\nproblem = "cheikh"\npoints = 20\n`;

export const worksheet = (first: number) =>
  `Identifier,Full name,Grade,Maximum Grade,Last modified (grade)\n${["One", "Two", "Three"]
    .map((name, index) => `Participant ${first + index},Student ${name},,20.00,-\n`)
    .join("")}`;

export function zipped(files: Record<string, string | Buffer>): Buffer {
  const archive = join(folder(), "files.zip");
  execFileSync("zip", ["-qr", archive, "."], { cwd: folder(files) });
  return readFileSync(archive);
}

/** The folder that an archive unpacks to. */
export function unzipped(archive: Buffer): string {
  const path = folder({ "archive.zip": archive });
  execFileSync("unzip", ["-q", "archive.zip"], { cwd: path });
  return path;
}

/** Waits until the screen is drawn, and takes presses again. */
export const ready = (page: Page) => page.locator("main:not([inert]) :is(.step, .shelf)").waitFor();

export async function step(page: Page, name: "setting" | "papers" | "desk" | "results"): Promise<void> {
  await page.locator(`#step-${name}`).click();
  await ready(page);
}

export async function toList(page: Page): Promise<void> {
  await named(page, "All my exams").click();
  await page.getByRole("heading", { name: "My exams" }).waitFor();
}

export async function reopen(page: Page, title: string): Promise<void> {
  await named(page, new RegExp(`^${title}`)).click();
  await page.getByRole("heading", { name: title, exact: true }).waitFor();
}

export async function openExam(page: Page, files: Record<string, string | Buffer>): Promise<void> {
  await upload(page, "Open a saved exam", files);
  await page.locator(".exam-bar").waitFor();
}

export async function addPapers(page: Page, files: Record<string, string | Buffer>): Promise<void> {
  await step(page, "papers");
  const count = await page.locator(".deliveries li").count();
  await upload(page, "Add papers", files);
  await page.locator(".deliveries li").nth(count).waitFor();
}

export const left = (page: Page, count: number) =>
  page.getByText(count === 0 ? "Nothing to settle" : new RegExp(`^${count} marks? to settle`)).waitFor();

export async function choose(page: Page, student: string): Promise<void> {
  const chooser = page.getByLabel("Student", { exact: true });
  const value = await chooser.locator("option", { hasText: student }).getAttribute("value");
  await chooser.selectOption(value);
  await ready(page);
}

export const markField = (page: Page) => page.locator("#mark");

/** Waits until the mark's field holds this. */
export const markIs = (page: Page, mark: string) =>
  page.waitForFunction((mark) => document.querySelector<HTMLInputElement>("#mark")?.value === mark, mark);

/** Presses Enter, and waits for the next answer. */
export async function save(page: Page): Promise<void> {
  const form = await page.locator(".settling").elementHandle();
  await page.keyboard.press("Enter");
  await form?.waitForElementState("hidden");
  await ready(page);
}

export async function give(page: Page, mark: string): Promise<void> {
  await markField(page).fill(mark);
  await save(page);
}

/** Each student's total, as the results show it. */
export async function totals(page: Page): Promise<Record<string, string>> {
  await step(page, "results");
  const rows = await page.$$eval(".marks tbody tr", (rows) =>
    rows.map((row) => [row.querySelector("button")?.textContent, row.querySelector("td")?.textContent]),
  );
  return Object.fromEntries(rows);
}

export const savedFile = (page: Page) => downloaded(page, named(page, "Save as a file"));

/** The binary's mark for an answer, out of 20. */
export function markOf(question: string, answer: string): string {
  const [{ points }] = JSON.parse(search(`check ${question} a.md --format json`, folder({ "a.md": answer }))).answers;
  return String(Math.round(points * 100) / 100);
}
