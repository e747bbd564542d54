// The first screen and Back, and making a problem: drawn, typed or painted.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import type { Locator, Page } from "playwright-core";
import {
  address,
  BOTH,
  downloaded,
  folder,
  fromMenu,
  hasFinger,
  inspect,
  launch,
  named,
  search,
  use,
  visit,
} from "./support.ts";

const browser = await launch();
after(() => browser.close());

/** Each state's place, as shares of the canvas, and its h. */
const STATES = {
  A: [0.1, 0.5, "11"],
  B: [0.3, 0.15, "10"],
  C: [0.3, 0.85, "8"],
  D: [0.5, 0.5, "6"],
  E: [0.7, 0.15, "4"],
  F: [0.7, 0.85, "3"],
  G: [0.9, 0.5, "0"],
} as const;
const EDGES = ["A B 2", "A C 4", "B D 5", "C D 2", "B E 12", "C F 7", "D E 3", "D F 4", "E G 4", "F G 10"];

const state = (page: Page, name: string) => page.locator(".node").nth(name.charCodeAt(0) - 65);
const saved = async (page: Page) => folder({ mine: await downloaded(page, named(page, "Download")) });

async function within(part: Locator, x: number, y: number): Promise<[number, number]> {
  const box = await part.boundingBox();
  assert.ok(box);
  return [box.x + x * box.width, box.y + y * box.height];
}

for (const size of BOTH) {
  test(`${size}: Back returns through the screens, and a link opens its own`, () =>
    visit(browser, size, address("--lang en"), async (page) => {
      await page.locator(".hero svg").waitFor({ state: "attached" });
      await inspect(page, "home");
      assert.ok(await page.getByLabel("Command").isHidden());
      await use(size, named(page, /^Watch a search/));
      await page.getByLabel("Problem", { exact: true }).selectOption("cheikh");
      await page.getByRole("heading", { name: /Cheikh/ }).waitFor();
      await inspect(page, "watch");
      for (const screen of ["practice", "answer", "exams"]) {
        await use(size, page.locator(`#${screen}`));
        await page.locator(`main.${screen}`).waitFor();
      }
      await named(page, "New exam").click();
      await page.locator(".exam-bar").waitFor();
      for (const shown of [".shelf", "main.answer", "main.practice", "main.trace .playing", "main.home"]) {
        await page.evaluate(() => history.back());
        await page.locator(shown).waitFor();
      }
      await page.evaluate("location.hash = 'practise+ucs+romania'");
      await page.locator("main.practice .board").waitFor();
      assert.equal(await page.getByLabel("Problem", { exact: true }).inputValue(), "romania");
      await fromMenu(page, "theme");
      await page.reload();
      await page.locator("[data-theme=dark] main.practice").waitFor();
    }));

  test(`${size}: seven states with their h take under 80 taps and keys`, (context) =>
    visit(browser, size, address("--lang en"), async (page) => {
      await page.evaluate(() => {
        const count = () => sessionStorage.setItem("presses", String(Number(sessionStorage.presses ?? 0) + 1));
        addEventListener("pointerdown", count, true);
        addEventListener("keydown", count, true);
      });
      const press = (control: Locator) => (hasFinger(size) ? control.tap() : control.click());
      await press(named(page, /^Make my own problem/));
      await press(named(page, /^Draw a graph/));
      for (const [x, y, h] of Object.values(STATES)) {
        const at = await within(page.locator(".canvas svg"), size === "phone" ? x : 0.2 + 0.6 * x, y);
        await (hasFinger(size) ? page.touchscreen.tap(...at) : page.mouse.click(...at));
        await page.keyboard.type(h);
      }
      for (const [from = "", to = "", cost = ""] of EDGES.map((edge) => edge.split(" "))) {
        await press(state(page, from));
        await press(state(page, to));
        await page.keyboard.type(cost);
      }
      await page.getByText("There is no goal yet").waitFor();
      await press(state(page, "G"));
      await press(named(page, "Goal"));
      await page.getByText("No fault found.").waitFor();
      const presses = Number(await page.evaluate(() => sessionStorage.presses));
      context.diagnostic(`${presses} taps and keys`);
      assert.ok(presses > 40 && presses < 80, String(presses));
      await inspect(page, "drawing");

      const estimates = Object.entries(STATES).map(([name, [, , h]]) => `h(${name}) = ${h}`);
      const typed = folder({ mine: ["start A", "goal G", ...EDGES, ...estimates].join("\n") });
      const line = "astar mine --only table --format markdown";
      assert.match(search(line, typed), /G/);
      assert.equal(search(line, await saved(page)), search(line, typed));
      await press(named(page, "Run the search"));
      await page.getByRole("heading", { name: /A\* from A to G/ }).waitFor();
    }));

  test(`${size}: a typed graph is shown as it comes, and can be named`, () =>
    visit(browser, size, address("problems --lang en"), async (page) => {
      await use(size, named(page, /^Type or paste/));
      await page.locator("textarea").fill("digraph { Fann -> Yoff [label=3] }");
      await page.locator(".picture").getByText("Yoff").waitFor();
      await page.locator("textarea").fill("start A\nA B 2\nB C 3\ngoal C");
      await page.getByText("No fault found.").waitFor();
      await inspect(page, "typing");
      const rename = async (name: string) => {
        await page.getByLabel("Name of the problem").fill(name);
        await page.keyboard.press("Enter");
      };
      await rename("senegal");
      await page.getByText("Another problem has that name.").waitFor();
      await rename("Week 2");
      await use(size, named(page, "Run the search"));
      await page.getByRole("heading", { name: /UCS from A to C/ }).waitFor();
      await fromMenu(page, "problems");
      await named(page, "Edit: Week 2").waitFor();
      await inspect(page, "problems");
      assert.deepEqual(await page.locator("main > .listed b").allInnerTexts(), ["Week 2"]);
    }));

  test(`${size}: a painted wall is one that the search goes round`, () =>
    visit(browser, size, address("problems --lang en"), async (page) => {
      await use(size, named(page, /^Paint a grid/));
      await page.mouse.move(...(await within(named(page, "4,0: Free"), 0.5, 0.5)));
      await page.mouse.down();
      await page.mouse.move(...(await within(named(page, "4,5: Free"), 0.5, 0.5)));
      await page.mouse.up();
      await inspect(page, "painting");
      // From 1,1 down to row 6, across to column 8, and up to 8,5.
      assert.match(search("bfs mine --summary", await saved(page)), /Cost: 13/);
      await named(page, "Undo").click();
      await named(page, "4,3: Free").waitFor();
    }));
}

test("the keyboard alone draws a graph", () =>
  visit(browser, "laptop", address("problems --lang en"), async (page) => {
    await named(page, /^Draw a graph/).press("Enter");
    for (const control of [
      named(page, "Add a state"),
      named(page, "Add a state"),
      state(page, "A"),
      state(page, "B"),
    ]) {
      await control.press("Enter");
    }
    await page.keyboard.type("2,5");
    await state(page, "B").press("Enter");
    await named(page, "Goal").press("Enter");
    assert.match(search("ucs mine --summary", await saved(page)), /Cost: 2.5/);
  }));

test("to draw on a problem changes nothing else in it", () =>
  visit(browser, "laptop", address("ucs cheikh --lang en"), async (page) => {
    await named(page, "Edit").click();
    await state(page, "A").press("ArrowDown");
    await named(page, "Text").click();
    assert.match(await page.locator("textarea").inputValue(), /x = \d/);
    assert.equal(search("astar mine", await saved(page)), search("astar cheikh"));
  }));
