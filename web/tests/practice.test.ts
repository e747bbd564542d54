// A student does searches by hand.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { address, BOTH, inspect, launch, named, type Size, use, visit } from "./support.ts";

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
      await inspect(page, "practice-result");
      await use(size, named(page, "Confirm"));
      // Of 5 pops and 6 entries, one of each is lost, with half a point for each wrong cell: 8 of 11.
      await asked(page, `Your mark: ${(20 * (0.85 * (8 / 11) + 0.15)).toFixed(2)}/20`);
      await inspect(page, "practice-mark");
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
