// The player, in the page and as the file that `--format html` writes.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { assertAccessible } from "./axe.ts";
import { address, BOTH, folder, inspect, launch, named, search, use, visit } from "./support.ts";

const browser = await launch();
after(() => browser.close());

const written = (html: string) => String(pathToFileURL(join(folder({ "page.html": html }), "page.html")));
const standalone = (line: string) => written(search(`${line} --format html`));

/** The lecture's A* pops the first six, in this order. */
const TOWNS = "Dakar Rufisque Thiès Diourbel Tivaouane Touba Mbour Kébémer Louga Saint-Louis".split(" ");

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
        const { next, turn } = await look(page);
        assert.equal(turn, host === "page" ? "0" : "6");
        await assertAccessible(page, "main");
        await use(size, named(page, "First"));
        for (const [index, town] of TOWNS.slice(0, 6).entries()) {
          await use(size, named(page, "Next"));
          const seen = await look(page);
          assert.deepEqual([seen.turn, seen.next, seen.outOfView, seen.overlaps], [`${index + 1}`, next, [], []]);
          assert.ok(seen.caption.includes(`${town} leaves`), town);
          const wanted = TOWNS.filter((other) => size === "laptop" || seen.caption.includes(other));
          assert.deepEqual(
            wanted.filter((other) => !seen.inView.includes(other)),
            [],
            town,
          );
          assert.ok(seen.labels.includes(`${index + 1}`) && !seen.labels.includes(`${index + 2}`));
          assert.ok(seen.smallest >= (size === "laptop" ? 10 : 8), `${seen.smallest} px`);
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
        assert.ok(seen.smallest >= 7.99, `${seen.smallest} px`);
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

test("it plays by itself to the end, and any other control pauses it", () =>
  visit(browser, "laptop", address("astar senegal --lang en"), async (page) => {
    const play = named(page, "Play");
    const after = async (milliseconds: number) => {
      await page.clock.runFor(milliseconds);
      return [(await look(page)).turn, await play.getAttribute("aria-pressed")];
    };
    await play.waitFor();
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(60_000);
    await play.press("Enter");
    assert.deepEqual(await after(4100), ["3", "true"]);
    await page.keyboard.press("ArrowLeft");
    assert.deepEqual(await after(9000), ["2", "false"]);
    await play.press("Enter");
    assert.deepEqual(await after(30_000), ["6", "false"]);
    await play.press("Enter");
    assert.deepEqual(await after(0), ["0", "true"]);
  }));

test("a phone keeps a puzzle's board whole", async () => {
  const board = "[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 0, 11], [13, 14, 15, 12]]";
  const goal = "[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12], [13, 14, 15, 0]]";
  const work = folder({ "15.toml": `kind = "puzzle"\nstart = ${board}\ngoal = ${goal}\nheuristic = "manhattan"` });
  for (const [problem, tiles] of Object.entries({ taquin: 8, "15.toml": 15 })) {
    await visit(browser, "phone", written(search(`astar ${problem} --lang en --format html`, work)), async (page) => {
      // The captions of the first turns are the longest, and leave it the least room.
      for (const turn of ["0", "1", "2"]) {
        await page.getByRole("slider").fill(turn);
        const { labels, inView, smallest } = await look(page);
        assert.deepEqual(inView, labels);
        assert.ok(labels.length > tiles && smallest >= 8, `${smallest} px`);
      }
      await inspect(page, `puzzle-${tiles}`);
    });
  }
});

test("a grid's coordinates stay in view, far from its corner", () =>
  visit(browser, "phone", standalone("astar corridor --lang en"), async (page) => {
    const { inView } = await look(page);
    await inspect(page, "grid");
    // The goal is in column 22 and row 14.
    assert.deepEqual(
      ["G", "S", "22", "14"].map((label) => inView.includes(label)),
      [true, false, true, true],
    );
    assert.ok(inView.includes("10"), "a row's number, since column 10 is out of view");
  }));

test("the headings stay over the last row of a long table", () =>
  visit(browser, "laptop", address("bfs romania --to Neamt --lang en"), async (page) => {
    await named(page, "Last").click();
    await inspect(page, "headings");
    const [pane, heading] = [await page.locator(".rows").boundingBox(), await page.locator("th").first().boundingBox()];
    assert.ok((await page.$eval(".rows", (rows) => rows.scrollTop)) > 100);
    assert.ok(pane && heading && Math.abs(heading.y - pane.y) < 3);
  }));

for (const size of BOTH) {
  test(`${size}: skipped turns are said, and can be asked for`, () =>
    visit(browser, size, address("bfs taquin --lang en"), async (page) => {
      await page.locator("[data-notice]", { hasText: /^Turns 11 to [\d,]+ are skipped/ }).waitFor();
      await inspect(page, "skipped");
      await assertAccessible(page, "main");
      await page.getByRole("slider").fill("11");
      assert.match((await look(page)).caption, /^Turns 11 to [\d,]+ are skipped/);
      await page.getByLabel("Turns").fill("40..42");
      await use(size, named(page, "Show"));
      await page.locator("[data-notice]", { hasText: "Turns 0 to 39 are skipped" }).waitFor();
      assert.equal((await look(page)).turn, "40");
    }));
}

test("a tree that is too large is said, and its beginning can be asked for", () =>
  visit(browser, "laptop", address("bfs taquin --tree --lang en"), async (page) => {
    await page.getByText("The tree has more than 300 nodes").waitFor();
    await inspect(page, "tree-too-large");
    await named(page, "Show").click();
    await page.locator(".playing .stage svg").waitFor();
  }));

test("Copy gives the result too, whatever the command", () =>
  visit(browser, "laptop", address("ucs cheikh --lang en"), async (page) => {
    await page.context().grantPermissions(["clipboard-read"]);
    const cases: [string, string, RegExp][] = [
      ["ucs cheikh --lang en", "text/html", /<table.*Popped.*Cost: 11/s],
      ["ucs cheikh --summary --lang en", "text/html", /Cost: 11/],
      ["ucs cheikh --tree --lang en", "text/plain", /Popped.*Cost: 11/s],
      ["example cheikh --lang en", "text/plain", /kind = "graph"/],
    ];
    for (const [line, type, wanted] of cases) {
      await page.goto(address(line));
      await page.reload();
      await named(page, "Copy").click();
      await page.getByRole("dialog").getByRole("button", { name: "Copy" }).click();
      const read = async (type: string) => (await (await navigator.clipboard.read())[0]?.getType(type))?.text();
      const copied = (await page.evaluate(read, type)) ?? "";
      assert.match(copied, wanted, line);
      assert.doesNotMatch(copied, /<svg|<button/);
      await assertAccessible(page, "dialog");
      await named(page, "Close").click();
    }
  }));

test("a long run is stopped from under a dialog, and waits to be asked again", () =>
  visit(browser, "phone", address("annealing queens8 --runs 1000000 --lang en"), async (page) => {
    await named(page, "Copy").tap();
    await page.getByRole("dialog").getByRole("button", { name: "Stop" }).tap();
    await named(page, "Close").tap();
    await named(page, "Run it again").waitFor();
    await page.reload();
    await page.getByText("did not finish last time").waitFor();
    await inspect(page, "unfinished");
    assert.equal(await page.locator("progress:visible").count(), 0);
    await named(page, "Run it again").tap();
    await named(page, "Stop").tap();
    await page.getByText("You stopped this run.").waitFor();
  }));

test("a French page answers in French a command that names no language", () =>
  visit(browser, "laptop", address("bfs jugs --lang fr"), async (page) => {
    await page.getByRole("heading", { name: /Les deux cruches/ }).waitFor();
    await named(page, "Options").click();
    assert.equal(await page.getByLabel("(--from)").getAttribute("placeholder"), "ÉTAT");
    await named(page, "Fermer").click();
    await page.locator("dialog").waitFor({ state: "detached" });
    const answers = {
      "bfs vacuum": "aspirer, droite, aspirer",
      "bfz romania": "commande inconnue",
      example: "Les tours de Hanoï",
    };
    for (const [line, answer] of Object.entries(answers)) {
      await page.goto(address(line));
      await page.locator(".result", { hasText: answer }).waitFor();
    }
  }));
