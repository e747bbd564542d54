// No work is lost or silently replaced, and the published page needs no second visit.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { address, fromMenu, inspect, launch, named, PAGE, upload, visit } from "./support.ts";

const browser = await launch();
after(() => browser.close());

const roads = (cost: number) => `start A\ngoal B\nA B ${cost}\n`;

async function edit(page: Page, name: string) {
  await fromMenu(page, "problems");
  await named(page, `Edit: ${name}`).click();
  await named(page, "Text").click();
  return page.locator("textarea");
}

async function secondTab(page: Page, line: string): Promise<Page> {
  const other = await page.context().newPage();
  await other.goto(address(line));
  return other;
}

const withRoads = (steps: (page: Page) => Promise<void>) =>
  visit(browser, "laptop", address("ucs cheikh --lang en"), async (page) => {
    await upload(page, /Problem/, { "roads.txt": roads(1) });
    await page.getByRole("heading", { name: /from A to B/ }).waitFor();
    await steps(page);
  });

test("what another tab wrote in a problem is kept, and said", () =>
  withRoads(async (page) => {
    const other = await secondTab(page, "problems");
    const [mine, theirs] = [await edit(page, "roads.txt"), await edit(other, "roads.txt")];
    await theirs.fill(roads(2));
    await other.locator(".picture").getByText("2", { exact: true }).waitFor();
    await mine.fill(roads(3));
    await page.getByText("had changed in another tab").waitFor();
    await inspect(page, "toast");
    await named(page, "Restore").click();
    await page.locator(".picture").getByText("2", { exact: true }).waitFor();
    await fromMenu(page, "problems");
    await page.getByText(/^Earlier versions/).click();
    await inspect(page, "earlier");
    assert.deepEqual(await page.locator(".earlier pre").allTextContents(), [roads(3), roads(1)]);
  }));

test("a file of the same name, an emptied text and a deletion can each be undone", () =>
  withRoads(async (page) => {
    await upload(page, /Problem/, { "roads.txt": "start A\ngoal Z\nA Z 1" });
    await page.getByRole("heading", { name: /from A to Z/ }).waitFor();
    await named(page, "Undo").click();
    await page.getByRole("heading", { name: /from A to B/ }).waitFor();

    const area = await edit(page, "roads.txt");
    await area.fill(roads(4));
    await area.fill("");
    await fromMenu(page, "problems");
    await page.locator(".earlier").waitFor();
    await page.reload();
    await page.getByText(/^Earlier versions/).click();
    await named(page, /^Restore/).click();
    await page.locator(".earlier:not([open])").waitFor();
    await named(page, "Delete: roads.txt").click();
    await page.getByText("will be listed here").waitFor();
    await named(page, "Undo").click();
    assert.equal(await (await edit(page, "roads.txt")).inputValue(), roads(4));
  }));

test("two tabs keep each other's practices, and their own problem", () =>
  visit(browser, "laptop", address("practise ucs cheikh --lang en"), async (page) => {
    const other = await secondTab(page, "practise bfs senegal");
    for (const tab of [page, other]) {
      await tab.locator(".board").waitFor();
    }
    for (const tab of [page, other]) {
      await tab.bringToFront();
      await tab.locator(".panel .chip").first().click();
      await tab.locator(".board.begun").waitFor();
    }
    for (const [tab, problem] of [[page, "cheikh"] as const, [other, "senegal"] as const]) {
      await tab.reload();
      await tab.locator(".board.begun").waitFor();
      assert.equal(await tab.getByLabel("Problem", { exact: true }).inputValue(), problem);
    }
  }));

test("a student's problem, practice and answer, as the released page stored them, still open", () =>
  visit(browser, "laptop", address("--lang en"), async (page) => {
    await page.locator(".hero").waitFor();
    const stored = JSON.parse(readFileSync(join(import.meta.dirname, "released/student.json"), "utf8"));
    await page.evaluate(async ({ values, files }) => {
      const opening = indexedDB.open("search", 1);
      await new Promise((done) => opening.addEventListener("success", done));
      const transaction = opening.result.transaction("files", "readwrite");
      for (const [path, text] of Object.entries<string>(files)) {
        transaction.objectStore("files").put(new TextEncoder().encode(text), path);
      }
      await new Promise((done) => transaction.addEventListener("complete", done));
      Object.assign(localStorage, values);
    }, stored);
    const tab = await secondTab(page, "");
    await named(tab, "Practise").click();
    await tab.locator(".board.begun").waitFor();
    await named(tab, "Check").click();
    assert.equal(await tab.getByLabel("Paste your table").inputValue(), "Path: A, B");
    assert.equal(await (await edit(tab, "roads.txt")).inputValue(), roads(1));
  }));

test("from an address, it opens again once the server is gone", async () => {
  const served = new Map([
    ["/course/", ["index.html", "text/html"]],
    ["/course/keeper.js", ["keeper.js", "text/javascript"]],
  ]);
  const server = createServer(({ url }, response) => {
    const [name, type] = served.get(url ?? "") ?? [];
    response.writeHead(name ? 200 : 404, { "content-type": type ?? "text/plain", "cache-control": "no-store" });
    response.end(name && readFileSync(join(dirname(PAGE), "site", name)));
  });
  await new Promise<void>((done) => server.listen(0, "127.0.0.1", done));
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/course/`;
  const context = await browser.newContext();
  try {
    const page = await context.newPage();
    await page.goto(url);
    await page.evaluate("navigator.serviceWorker.ready.then(() => true)");
    server.close().closeAllConnections();
    const later = await context.newPage();
    await later.goto(`${url}#bfs+cheikh+--lang+en`);
    await later.getByRole("heading", { name: /BFS/ }).waitFor();
  } finally {
    server.close();
    await context.close();
  }
});
