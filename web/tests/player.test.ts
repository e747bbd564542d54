// The player, in the page and as the file that `--format html` writes.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { address, BOTH, folder, inspect, launch, named, search, use, visit } from "./support.ts";

const browser = await launch();
after(() => browser.close());

const written = (html: string) => String(pathToFileURL(join(folder({ "page.html": html }), "page.html")));
const standalone = (line: string) => written(search(`${line} --format html`));

/** What a user sees of the current frame. */
const look = (page: Page) =>
  page.evaluate(() => {
    const one = (selector: string) => document.querySelector(selector) as HTMLElement;
    const box = (selector: string) => one(selector).getBoundingClientRect();
    const screen = new DOMRect(0, 0, innerWidth, innerHeight);
    const isIn = (a: DOMRect, b: DOMRect) =>
      a.left >= b.left - 1 && a.right <= b.right + 1 && a.top >= b.top - 1 && a.bottom <= b.bottom + 1;
    const labels = [...document.querySelectorAll<SVGTextElement>(".stage text")]
      .filter((text) => !text.closest("[display=none]"))
      .map((text) => {
        const size = Number(text.getAttribute("font-size")) * (text.getScreenCTM()?.a ?? 0);
        const { left, right, top, bottom } = text.getBoundingClientRect();
        // The box of a line is taller than its letters.
        return { text: text.textContent, size, left, right, top: top + 0.15 * size, bottom: bottom - 0.15 * size };
      });
    const overlaps = labels.flatMap((a, index) =>
      labels
        .slice(0, index)
        .filter((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
        .map((b) => `${a.text} and ${b.text}`),
    );
    const pane = box(".stage");
    return {
      turn: one("tr.now td").textContent,
      caption: one(".captions .now").textContent ?? "",
      labels: labels.map(({ text }) => text),
      inView: labels
        .filter(({ left, right, top, bottom }) => isIn(new DOMRect(left, top, right - left, bottom - top), pane))
        .map(({ text }) => text),
      shapes: [...document.querySelectorAll(".stage g[display=inline]")].map((group) => group.innerHTML).join(""),
      smallest: Math.min(...labels.map(({ size }) => size)),
      overlaps,
      next: [box("[value='1']").x, box("[value='1']").y].map(Math.round),
      outOfView: [
        ...[".stage", ".captions", ".rows", ".player nav"].filter((part) => !isIn(box(part), screen)),
        ...(isIn(box("tr.now"), box(".rows")) ? [] : ["the row"]),
        ...(isIn(box(".captions .now"), box(".captions")) ? [] : ["the caption"]),
      ],
    };
  });

for (const size of BOTH) {
  for (const [host, open] of Object.entries({ page: address, file: standalone })) {
    test(`${size}, ${host}: A* in Senegal is legible and in view at each turn, and Next stays put`, () =>
      visit(browser, size, open("astar senegal --lang en"), async (page) => {
        await named(page, "First").waitFor();
        await inspect(page, `${host}-opening`);
        const { next } = await look(page);
        await use(size, named(page, "First"));
        // The order in which the lecture's A* pops them.
        for (const [index, town] of ["Dakar", "Rufisque", "Thiès", "Diourbel", "Tivaouane", "Touba"].entries()) {
          await use(size, named(page, "Next"));
          const seen = await look(page);
          assert.deepEqual([seen.turn, seen.next, seen.outOfView, seen.overlaps], [`${index + 1}`, next, [], []]);
          assert.ok(seen.caption.includes(`${town} leaves`) && seen.inView.includes(town), town);
          assert.ok(seen.labels.includes(`${index + 1}`) && !seen.labels.includes(`${index + 2}`));
          assert.ok(seen.smallest >= 11, `${seen.smallest} px`);
          if (town === "Thiès") {
            await inspect(page, `${host}-player`);
          }
        }
      }));
  }

  for (const line of ["ucs cheikh --tree", "lpastar corridor", "dstar-lite robot", "annealing queens8", "bfs taquin"]) {
    test(`${size}: ${line} has a player`, () =>
      visit(browser, size, standalone(`${line} --lang en`), async (page) => {
        const last = await look(page);
        await use(size, named(page, "First"));
        await use(size, named(page, "Next"));
        await use(size, named(page, "Next"));
        const seen = await look(page);
        await inspect(page, line.split(" ")[0] ?? "");
        assert.deepEqual([seen.turn, seen.outOfView, seen.overlaps], ["2", [], []]);
        assert.ok(seen.smallest >= 11, `${seen.smallest} px`);
        assert.ok(seen.shapes !== last.shapes);
      }));
  }
}

test("keys and the slider go to the same frames as the buttons", () =>
  visit(browser, "laptop", standalone("astar senegal --lang en"), async (page) => {
    const turns = [];
    for (const key of ["Home", "ArrowRight", "End", "ArrowRight", "ArrowLeft"]) {
      await page.keyboard.press(key);
      turns.push((await look(page)).turn);
    }
    await page.getByRole("slider").fill("3");
    assert.deepEqual([...turns, (await look(page)).turn], ["0", "1", "6", "6", "5", "3"]);
  }));

test("a phone shows why each cell of an answer is wrong", () => {
  const answer = search("ucs cheikh --duplicates reached --format markdown");
  const feedback = search("check ucs cheikh answer.md --format html --lang en", folder({ "answer.md": answer }));
  return visit(browser, "phone", written(feedback), async (page) => {
    const why = page.locator("td[data-label=Why]").first();
    await why.scrollIntoViewIfNeeded();
    await inspect(page, "feedback");
    const box = await why.boundingBox();
    assert.ok(box && box.x >= 0 && box.x + box.width <= 360 && box.width > 200);
  });
});
