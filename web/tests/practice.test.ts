// A student does searches by hand, and has an answer checked.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { assertAccessible } from "./axe.ts";
import { address, BOTH, inspect, launch, named, type Size, search, use, visit } from "./support.ts";

const browser = await launch();
after(() => browser.close());

/** The lecture's A* on Cheikh's map: who leaves, and who then enters, with g and f. */
const LECTURE: [string, Record<string, [number, number]>][] = [
  ["P", { L: [7, 13], M: [3, 10] }],
  ["M", { C: [6, 10], F: [13, 15] }],
  ["C", { F: [9, 11] }],
  ["F", { O: [11, 11] }],
];

const asked = (page: Page, name: string | RegExp) => page.getByRole("heading", { name }).waitFor();

/** On the map with a finger, or among the buttons with the keyboard. */
const pick = (page: Page, size: Size, state: string) =>
  use(size, page.locator(size === "phone" ? `.spot[data-state=${state}]` : `.chip[value=${state}]`));

for (const size of BOTH) {
  test(`${size}: mistakes are named and retried, a reload loses nothing, and first tries are marked`, () =>
    visit(browser, size, address("practise astar cheikh --lang en"), async (page) => {
      for (const [index, [popped, entries]] of LECTURE.entries()) {
        await asked(page, `Turn ${index + 1}.`);
        if (popped === "M") {
          await pick(page, size, "L");
          assert.match(await page.getByRole("alert").innerText(), /M has a smaller priority, so it leaves before L/);
          await inspect(page, "practice-pop");
        }
        await pick(page, size, popped);
        await asked(page, /What enters/);
        if (popped === "C") {
          await use(size, named(page, "Nothing enters"));
          assert.match(await page.getByRole("alert").innerText(), /F \(g=6\+3=9, f=9\+2=11\) beats the known g=13/);
        }
        for (const [state, [g, f]] of Object.entries(entries)) {
          await pick(page, size, state);
          await page.getByLabel(`g(${state})`).fill(String(g));
          await page.getByLabel(`f(${state})`).fill(String(f));
        }
        if (popped === "M") {
          await inspect(page, "practice-enter");
          await assertAccessible(page, "main");
          await page.reload();
        }
        await use(size, named(page, "Confirm"));
      }
      await asked(page, "Turn 5.");
      await pick(page, size, "O");
      await use(size, named(page, /^It is a goal/));
      await asked(page, /Which path/);
      for (const state of "PMCFO") {
        await pick(page, size, state);
      }
      await page.getByLabel("Cost").fill("11");
      await assertAccessible(page, "main");
      await inspect(page, "practice-result");
      await use(size, named(page, "Confirm"));
      // Of 5 pops and 6 entries, one of each is lost, with half a point for each wrong cell: 8 of 11.
      await asked(page, `Your mark: ${(20 * (0.85 * (8 / 11) + 0.15)).toFixed(2)}/20`);
      await inspect(page, "practice-mark");
      await assertAccessible(page, "main");
    }));

  test(`${size}: a random map is fresh, and is kept`, () =>
    visit(browser, size, address("practise ucs senegal --lang fr"), async (page) => {
      await asked(page, "Tour 1.");
      await inspect(page, "practice-senegal");
      const titles = [await page.locator(".side h1").innerText()];
      for (let draw = 0; draw < 2; draw++) {
        await use(size, named(page, "Carte au hasard"));
        titles.push(await page.locator(".side h1", { hasNotText: titles.at(-1) }).innerText());
      }
      await inspect(page, "practice-random");
      await page.reload();
      assert.equal(await page.locator(".side h1").innerText(), titles[2]);
      assert.equal(new Set(titles).size, 3);
    }));
}

test("a space is practised by the names of its actions", () =>
  visit(browser, "phone", address("practise bfs jugs --lang en"), async (page) => {
    await page.locator(".chip").tap();
    await asked(page, /What enters/);
    await inspect(page, "practice-space");
    for (const successor of await page.locator(".chip").all()) {
      await successor.tap();
    }
    await named(page, "Confirm").tap();
    await asked(page, "Turn 2.");
  }));

test("a stack's wrong order is put right in the order of picking", () =>
  visit(browser, "phone", address("practise dfs cheikh --lang fr"), async (page) => {
    const enter = async (entries: Record<string, string>) => {
      for (const [state, g] of Object.entries(entries)) {
        await page.locator(`.chip[value=${state}]`).tap();
        await page.getByLabel(`g(${state})`).fill(g);
      }
      await named(page, "Valider").tap();
    };
    await page.locator(".chip").tap();
    await asked(page, /entre dans la frontière/);
    await enter({ M: "3", L: "7" });
    await page.getByRole("alert").waitFor();
    await named(page, "Valider").tap();
    await page.getByText(/dans cet ordre\s:\sL, M/).waitFor();
    await inspect(page, "practice-order");
    await named(page, /^Retirer.*M/).tap();
    await enter({ M: "3" });
    await asked(page, "Tour 2.");
  }));

test("the second half of a double tap lands on nothing", () =>
  visit(browser, "phone", address("practise bfs cheikh --lang en"), async (page) => {
    await page.locator(".chip").waitFor();
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(60_000);
    await page.locator(".chip").tap();
    await asked(page, /What enters/);
    const box = await named(page, "Nothing enters").boundingBox();
    assert.ok(box);
    await page.clock.runFor(250);
    await page.evaluate("var answers = 0; addEventListener('submit', () => answers++, true)");
    await page.touchscreen.tap(box.x + 10, box.y + 10);
    await page.clock.runFor(250);
    await page.touchscreen.tap(box.x + 10, box.y + 10);
    await page.getByRole("alert").waitFor();
    assert.equal(await page.evaluate("answers"), 1, "the later tap alone");
  }));

test("a phone shows the bound of IDS beside each question", () =>
  visit(browser, "phone", address("practise ids cheikh --lang en"), async (page) => {
    const bound = async () => {
      const box = await page.locator(".bound").boundingBox();
      assert.ok(box && box.y >= 0 && box.y + box.height <= 640);
      return page.locator(".bound").innerText();
    };
    await page.locator(".chip").tap();
    await asked(page, /What enters/);
    assert.match(await bound(), /0/);
    await named(page, "Nothing enters").tap();
    await page.getByLabel("Limit").fill("1");
    await named(page, "Confirm").tap();
    await asked(page, "Turn 1.");
    assert.match(await bound(), /1/);
    await inspect(page, "practice-bound");
  }));

for (const size of BOTH) {
  test(`${size}: starting again can be undone, even after a reload and another move`, () =>
    visit(browser, size, address("practise bfs cheikh --lang en"), async (page) => {
      await pick(page, size, "P");
      await asked(page, /What enters/);
      await pick(page, size, "L");
      await use(size, named(page, "Start again"));
      await asked(page, "Turn 1.");
      await inspect(page, "practice-undo");
      await page.reload();
      await use(size, named(page, "Undo"));
      await page.locator(".entries", { hasText: "L" }).waitFor();
      await use(size, named(page, "Start again"));
      await asked(page, "Turn 1.");
      await pick(page, size, "P");
      await asked(page, /What enters/);
      assert.equal(await page.locator(".entries li").count(), 0);
      await use(size, named(page, "Back to my other attempt"));
      await page.locator(".entries", { hasText: "L" }).waitFor();
    }));
}

const RIGHT = search("ucs cheikh --lang en --format markdown");

test("Check speaks to a student, and only of the text that is in the box", () =>
  visit(browser, "phone", address("ucs cheikh --lang en"), async (page) => {
    const [box, feedback] = [page.getByLabel("Paste your table"), page.locator(".feedback")];
    await named(page, "Check").tap();
    await box.fill(`${RIGHT}\nPerhaps L comes at 42.`);
    await named(page, "Check my answer").tap();
    await feedback.getByText(/only proposed/).waitFor();
    await inspect(page, "answer-doubted");
    await assertAccessible(page, "main");
    assert.doesNotMatch(await feedback.innerText(), /decisions|--marks/);
    await box.fill("");
    assert.equal(await feedback.innerText(), "");
    await named(page, "Check my answer").tap();
    await page.getByText("Paste your table first").waitFor();
  }));

test("a file that is dropped on the box is checked", () =>
  visit(browser, "laptop", address("ucs cheikh --lang en"), async (page) => {
    await named(page, "Check").click();
    const dataTransfer = await page.evaluateHandle((text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "mine.md"));
      return transfer;
    }, RIGHT);
    await page.getByLabel("Paste your table").dispatchEvent("drop", { dataTransfer });
    await asked(page, /UCS: correct/);
  }));
