// What the first page stored still opens. Each file of `released/` is that page's storage, after the steps in its test.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { ready, reopen, savedFile, toList, totals, unzipped } from "./exams.ts";
import { address, downloaded, launch, named, visit } from "./support.ts";

const browser = await launch();
after(() => browser.close());

interface Storage {
  values: Record<string, string>;
  files: Record<string, string>;
}

function released(name: string, steps: (page: Page, stored: Storage) => Promise<void>) {
  const stored: Storage = JSON.parse(readFileSync(join(import.meta.dirname, `released/${name}.json`), "utf8"));
  return visit(browser, "laptop", address("exams --lang en"), async (page) => {
    await ready(page);
    await page.evaluate(async ({ values, files }) => {
      const opening = indexedDB.open("search", 1);
      await new Promise((done) => opening.addEventListener("success", done));
      const transaction = opening.result.transaction("files", "readwrite");
      for (const [path, text] of Object.entries(files)) {
        transaction.objectStore("files").put(new TextEncoder().encode(text), path);
      }
      await new Promise((done) => transaction.addEventListener("complete", done));
      Object.assign(localStorage, values);
      // That page kept nothing for the tab alone.
      sessionStorage.clear();
      history.replaceState({ screen: "marking" }, "", "#check");
    }, stored);
    await page.reload();
    await ready(page);
    await steps(page, stored);
  });
}

test("an exam that was made there keeps its sheets, its class, its worksheet and its marks", () =>
  released("made", async (page, { files }) => {
    await reopen(page, "Made here");
    assert.deepEqual(await totals(page), { "Student One (11)": "12.5", "Student Two (12)": "?" });
    assert.match(String(await downloaded(page, named(page, "Filled worksheet"))), /Student One,"?12\.5/);
    // The mark that was given on another exam does not count, and is not lost.
    assert.match(String(await downloaded(page, named(page, "Download"))), /"Student One","1","3"/);
    const saved = unzipped(await savedFile(page));
    for (const [path, text] of Object.entries(files).filter(([path]) => path.startsWith("exam/"))) {
      assert.equal(readFileSync(join(saved, path), "utf8"), text);
    }
    await named(page, "Student One (11)").click();
    assert.equal(await page.getByLabel("Comment").inputValue(), "Read on the photo");
    await toList(page);
    await page.reload();
    await ready(page);
    assert.deepEqual(await page.locator(".shelf strong").allInnerTexts(), ["Opened", "Made here"]);
  }));

test("the class goes to the exam that it was being marked against", () =>
  released("opened", async (page) => {
    await reopen(page, "Opened");
    assert.deepEqual(await totals(page), { "Student One": "3", "Student Two": "?" });
    await toList(page);
    await reopen(page, "Made here");
    assert.deepEqual(Object.values(await totals(page)), ["–", "–"]);
  }));

test("one algorithm on one problem becomes an exam, with its options", () =>
  released("problem", async (page) => {
    await reopen(page, "ucs – cheikh");
    assert.deepEqual(await totals(page), { "Student One": "7", "Student Three": "20", "Student Two": "?" });
  }));
