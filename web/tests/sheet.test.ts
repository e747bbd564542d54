// The sheet that a student fills in on screen.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { downloaded, folder, inspect, launch, search, visit } from "./support.ts";

const browser = await launch();
after(() => browser.close());

const lecture = readFileSync(join(import.meta.dirname, "../../tests/lecture/cheikh-bfs.tsv"), "utf8");
const rows = lecture.trim().split("\n").slice(2);
const cells = rows.flatMap((row) => row.split("\t").slice(1));

test("a sheet keeps its draft, and saves a file that is marked", () => {
  const work = folder();
  search("generate exercise-1", work);
  const [sheet = ""] = readdirSync(join(work, "exam/sheets"));
  return visit(browser, "phone", String(pathToFileURL(join(work, "exam/sheets", sheet))), async (page) => {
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
