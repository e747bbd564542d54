// The sheet that a student fills in on screen.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { assertAccessible } from "./axe.ts";
import { downloaded, folder, inspect, launch, SIZES, search, visit } from "./support.ts";

const browser = await launch();
after(() => browser.close());

const lecture = readFileSync(join(import.meta.dirname, "../../tests/lecture/cheikh-bfs.tsv"), "utf8");
const rows = lecture.trim().split("\n").slice(2);
const cells = rows.flatMap((row) => row.split("\t").slice(1));

const work = folder();
search("generate exercise-1", work);
const [sheet = ""] = readdirSync(join(work, "exam/sheets"));
const blank = String(pathToFileURL(join(work, "exam/sheets", sheet)));

const status = (page: Page) => page.getByRole("status").innerText();

test("a sheet keeps its draft, and saves a file that is marked", () => {
  return visit(browser, "phone", blank, async (page) => {
    const [fields, save] = [page.locator("td textarea"), page.locator("footer button").first()];
    await save.waitFor();
    for (const [index, cell] of cells.entries()) {
      await fields.nth(index).fill(cell);
    }
    // A draft that is asked for too early goes missing about once in twenty loads.
    for (let load = 0; load < 60; load++) {
      await page.reload();
      await save.waitFor();
      assert.equal(await fields.first().inputValue(), cells[0]);
    }
    await inspect(page, "sheet");
    writeFileSync(join(work, "saved.html"), await downloaded(page, save));
    assert.equal(JSON.parse(search("check exam saved.html --format json", work)).students[0].mark, 4);
  });
});

test("the sheet says which file holds what is on screen", async () => {
  let name = "";
  await visit(browser, "phone", blank, async (page) => {
    const [field, save] = [page.locator("td textarea").first(), page.locator("footer button").first()];
    const reopen = async () => {
      await page.reload();
      await save.waitFor();
    };
    await save.waitFor();
    assert.deepEqual([await status(page), await page.getByRole("alert").count()], ["", 0]);
    await field.fill("P");
    await reopen();
    assert.match(await status(page), /^Aucun fichier ne contient/);
    await inspect(page, "sheet-unsaved");
    await assertAccessible(page, "footer");

    const [download] = await Promise.all([page.waitForEvent("download"), save.tap()]);
    name = download.suggestedFilename();
    await download.saveAs(join(work, name));
    assert.ok(name !== sheet && name.startsWith(sheet.replace(".html", "-copie-")), name);
    await reopen();
    assert.match(await status(page), new RegExp(`^Rendez ce fichier.*${name}$`));
    await inspect(page, "sheet-saved");
    await field.fill("M");
    assert.match(await status(page), /^Aucun fichier ne contient/);
  });
  await visit(browser, "laptop", String(pathToFileURL(join(work, name))), async (page) => {
    await page.getByText("Ce fichier contient ces réponses").waitFor();
    assert.equal(await page.locator("td textarea").first().inputValue(), "P");
  });
});

for (const lang of ["en", "fr"]) {
  test(`${lang}: a saved file goes to the student who signed it, or who was given its code`, () => {
    const exam = `kind = "exam"\nlang = "${lang}"\nquestions = [{ id = "a", algorithm = "ucs", points = 4 }]`;
    const work = folder({ "mine.toml": exam, "class.txt": "Awa Diop\n" });
    search("generate mine.toml --count 2", work);
    search("generate mine.toml --roster class.txt --out listed", work);
    const owner = async (exam: string, signature: string) => {
      const [sheet = ""] = readdirSync(join(work, exam, "sheets"));
      await visit(browser, "laptop", String(pathToFileURL(join(work, exam, "sheets", sheet))), async (page) => {
        await page.locator("textarea").first().fill(signature);
        const [download] = await Promise.all([page.waitForEvent("download"), page.locator("button").first().click()]);
        await download.saveAs(join(work, `${exam}-papers`, download.suggestedFilename()));
      });
      const rows = search(`check ${exam} ${exam}-papers --format tsv`, work).trim().split("\n");
      return rows.slice(1).map((row) => row.split("\t").slice(0, 2));
    };
    return Promise.all([owner("exam", "Awa Diop"), owner("listed", "")]).then((owners) =>
      assert.deepEqual(owners, [[["Awa Diop", "0"]], [["Awa Diop", "0"]]]),
    );
  });
}

test("with no scripts, the sheet says so above its first field", async () => {
  const page = await browser.newPage({ ...SIZES.phone, javaScriptEnabled: false });
  await page.goto(blank);
  const warning = await page.getByText("ne peut pas être enregistré").boundingBox();
  const field = await page.locator("textarea").first().boundingBox();
  assert.ok(warning && field && warning.y + warning.height <= Math.min(field.y, 640));
  await page.close();
});

test("turning the phone hides no answer", () =>
  visit(browser, "phone", blank, async (page) => {
    const field = page.locator("td textarea").nth(2);
    await page.setViewportSize({ width: 640, height: 360 });
    await field.fill("P 0, L 7, M 3, C 6, F 13, O 15, and a few words more");
    await inspect(page, "sheet-turned");
    await page.setViewportSize(SIZES.phone.viewport);
    await page.waitForFunction(() =>
      [...document.querySelectorAll("textarea")].every((area) => area.scrollHeight <= area.clientHeight),
    );
  }));
