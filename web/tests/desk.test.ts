// The four ways to settle a mark, from the keyboard, and what the desk shows of a student's files.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import * as exams from "./exams.ts";
import { addPapers, fixedExam, left, markIs, markOf, openExam, save, step, totals, zipped } from "./exams.ts";
import { address, BOTH, folder, fromMenu, inspect, launch, named, search, visit } from "./support.ts";

const browser = await launch();
after(() => browser.close());

const EXAMS = address("exams --lang en");
const KEY = search("ucs cheikh --format markdown");

async function withClass(page: Page, papers: Record<string, string | Buffer>): Promise<void> {
  await openExam(page, { "test.toml": fixedExam("Test") });
  await page.getByLabel("Type or paste").fill("Student A\nStudent B\nStudent C\nStudent D");
  await addPapers(page, papers);
  await step(page, "desk");
}

for (const size of BOTH) {
  test(`${size}: each way gives the judge's mark, with the keyboard alone`, () =>
    visit(browser, size, EXAMS, async (page) => {
      const { keyboard } = page;
      const slipped = KEY.replace(/Cost: \d+/, "Cost: 99").replace(/Coût.: \d+/, "Coût : 99");
      assert.notEqual(slipped, KEY);
      await withClass(page, {
        "Student A.md": `${KEY}\nAlso K 77\n`,
        "Student B.md": `${slipped}\nAlso K 77\n`,
        "Student C.txt": "On paper.",
        "Student D.txt": "On paper too.",
      });
      await left(page, 4);
      assert.match((await page.locator(".work mark").allInnerTexts()).join(" "), /K 77/);
      await markIs(page, "20");
      await inspect(page, "desk-proposal");
      await save(page);

      await keyboard.press("t");
      await markIs(page, markOf("ucs cheikh", slipped));
      await page.getByLabel("What the student concludes").fill("");
      await markIs(page, "20");
      const rows = KEY.split("\n").filter((line) => line.startsWith("|"));
      const cells = (rows[3] ?? "").split("|");
      const blanked = KEY.replace(rows[3] ?? "", cells.with(4, " ").join("|"));
      const corrected = markOf("ucs cheikh", blanked);
      assert.notEqual(corrected, "20");
      await page.locator(".editing input").first().focus();
      for (const key of ["ArrowDown", "Tab", "Tab", "Tab", "Backspace"]) {
        await keyboard.press(key);
      }
      await markIs(page, corrected);
      await inspect(page, "desk-table");
      await keyboard.down("Control");
      await save(page);
      await keyboard.up("Control");

      // The table has 85% of the mark, shared among its points of work, and the result has the rest.
      const [{ sum }] = JSON.parse(search("check ucs cheikh a.md --format json", folder({ "a.md": KEY }))).answers;
      const ticked = String(Math.round(100 * 17 * (1 - 1 / sum.out_of)) / 100);
      await keyboard.press("r");
      // The last row only pops the goal, which is one point.
      for (const key of [...Array(rows.length - 3).fill("ArrowDown"), "Space", "ArrowDown", "Space"]) {
        await keyboard.press(key);
      }
      await markIs(page, ticked);
      await inspect(page, "desk-rows");
      await save(page);

      await keyboard.press("m");
      const cause = page.getByRole("radio", { name: /^not updating a cost/ });
      for (let presses = 0; presses < 12 && !(await cause.isChecked()); presses++) {
        await keyboard.press("ArrowDown");
      }
      const priced = markOf("ucs cheikh", search("ucs cheikh --duplicates reached --format markdown"));
      await markIs(page, priced);
      await inspect(page, "desk-misconception");
      await save(page);
      await left(page, 0);

      await keyboard.press("b");
      await page.getByRole("heading", { name: "Student C" }).waitFor();
      assert.equal(await page.locator(".ticks :checked").count(), 2);
      await step(page, "results");
      const shown = await page.locator(".marks tbody td:last-child").allInnerTexts();
      assert.deepEqual(
        shown,
        ["20", corrected, ticked, priced].map((mark) => `${mark} ✓`),
      );
    }));

  test(`${size}: a loose photo is given to a student, and a document shows its pictures`, () =>
    visit(browser, size, EXAMS, async (page) => {
      await exams.ready(page);
      const photo = await page.screenshot();
      const document = zipped({
        "[Content_Types].xml": "<Types/>",
        "word/document.xml": `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body><w:p><w:r><w:t>My table:</w:t></w:r></w:p></w:body></w:document>`,
        "word/media/image1.png": photo,
      });
      await withClass(page, { "IMG_4001.png": photo, "Student A.docx": document });
      await page.getByRole("img", { name: "IMG_4001.png" }).waitFor();
      await inspect(page, "desk-loose");
      await page.getByLabel("This file belongs to").selectOption({ label: "Student C" });
      await named(page, "Give it").click();
      await page.getByRole("heading", { name: "Student C" }).waitFor();
      await page.getByRole("img", { name: "IMG_4001.png" }).waitFor();
      await named(page, "Rotate").click();
      await inspect(page, "desk-rotated");
      await exams.give(page, "8");
      const picture = page.getByRole("img", { name: "Student A.docx" });
      await page.waitForFunction(
        (image) => (image as HTMLImageElement).naturalWidth > 0,
        await picture.elementHandle(),
      );
      assert.deepEqual(Object.values(await totals(page)), ["?", "–", "8", "–"]);

      const { students, unread } = JSON.parse(
        search("check saved.zip --format json", folder({ "saved.zip": await exams.savedFile(page) })),
      );
      assert.deepEqual([students[2].student, students[2].mark, students[2].flags], ["Student C", 8, []]);
      assert.ok(unread.some(({ file }: { file: string }) => file.endsWith("IMG_4001.png")));

      await named(page, "Student C").click();
      await page.locator("summary", { hasText: "IMG_4001.png" }).click();
      await named(page, /^Take it back/).click();
      await page.getByText("1 file to give to a student").waitFor();
    }));
}

test("the key of each kind of question is worth all its points, as a table and as rows", () =>
  visit(browser, "laptop", EXAMS, async (page) => {
    const kinds = [
      "bfs",
      "dfs",
      "astar",
      "greedy",
      "ids",
      "idastar",
      "rbfs",
      "bidirectional",
      "heuristic",
      "hill-climbing",
    ];
    const question = (kind: string) =>
      `[[questions]]\nalgorithm = "${kind}"\npoints = 2\nproblem = "${kind === "hill-climbing" ? "queens4" : "cheikh"}"\n`;
    await openExam(page, { "test.toml": `kind = "exam"\n${kinds.map(question).join("")}` });
    await page.getByLabel("Type or paste").fill("Student A");
    await step(page, "desk");
    for (const lang of ["en", "fr"]) {
      for (const [index, kind] of kinds.entries()) {
        await page.locator(".parts button").nth(index).click();
        await exams.ready(page);
        assert.equal(await page.locator("#way-table, #way-rows").count(), 2, `${kind} in ${lang}`);
        await page.locator("#way-rows").click();
        await markIs(page, "2");
        await exams.markField(page).fill("0");
        await page.locator("#way-table").click();
        await named(page, /^(Start from the key|Partir du corrigé)/).click();
        await markIs(page, "2");
      }
      await inspect(page, `desk-many-${lang}`);
      await fromMenu(page, "language");
    }
  }));

test("a reading that has lost one of the student's mistakes says so", () =>
  visit(browser, "laptop", EXAMS, async (page) => {
    const answer = search("bfs cheikh --lang en --format markdown").replace(/expanded: \d+/, "expanded: 60");
    await openExam(page, { "test.toml": fixedExam("Test").replace("ucs", "bfs") });
    await addPapers(page, { "Student A.md": answer });
    await step(page, "desk");
    await markIs(page, markOf("bfs cheikh", answer));
    await page.keyboard.press("t");
    await page.getByText("does not hold all that the proposal counts").waitFor();
  }));
