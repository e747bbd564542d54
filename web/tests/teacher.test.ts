// A teacher goes from a class list to a gradebook, and the binary must agree at each step.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { address, BOTH, downloaded, folder, inspect, launch, named, search, upload, use, visit } from "./support.ts";

const browser = await launch();
after(() => browser.close());

const EXAM = `kind = "exam"\ntitle = "Test 1"\nlang = "en"\n[[questions]]\nalgorithm = "ucs"\npoints = 20\n`;
const ROSTER = "student,id\nStudent One,101\nStudent Two,102\nStudent Three,103\n";
const WORKSHEET = [
  "Identifier,Full name,Grade,Maximum Grade,Last modified (grade)",
  "Participant 101,Student One,,20.00,-",
  "Participant 102,Student Two,,20.00,-",
  "Participant 103,Student Three,,20.00,-",
  "",
].join("\n");

/** Moodle's download: a right answer, one that never updates a cost, and a photo. */
function handIn(work: string, photo: Buffer): Buffer {
  const rows = readFileSync(join(work, "exam/roster.csv"), "utf8").trim().split(/\r?\n/);
  const [first, second] = rows.slice(1).map((row) => `ucs exam/problems/${row.split(",")[2]}.toml --format markdown`);
  const files = folder({
    "Student One_101_assignsubmission_file/answer.md": search(`${first}`, work),
    "Student Two_102_assignsubmission_file/answer.md": search(`${second} --duplicates reached`, work),
    "Student Three_103_assignsubmission_file/photo.png": photo,
    "Student Three_103_assignsubmission_file/note.txt": "My table is on the photo.",
  });
  mkdirSync(join(work, "class"));
  execFileSync("zip", ["-qr", join(work, "class/class.zip"), "."], { cwd: files });
  return readFileSync(join(work, "class/class.zip"));
}

for (const size of BOTH) {
  test(`${size}: an exam is set, marked, settled and handed back`, () =>
    visit(browser, size, address("generate --lang en"), async (page) => {
      await upload(page, /^Exam file/, { "test.toml": EXAM });
      await page.getByText("test.toml").waitFor();
      await upload(page, /^Class list/, { "class.csv": ROSTER });
      await page.getByText("class.csv").waitFor();
      await use(size, named(page, "Make the sheets and keys"));
      const archive = await downloaded(page, named(page, /exam\.zip/));
      await inspect(page, "exam");

      // The seed that the page drew gives the binary the same exam.
      const work = folder({ "exam.zip": archive, "test.toml": EXAM, "class.csv": ROSTER, "sheet.csv": WORKSHEET });
      execFileSync("unzip", ["-q", "exam.zip"], { cwd: work });
      const seed = /seed = "(\w+)"/.exec(readFileSync(join(work, "exam/exam.toml"), "utf8"))?.[1];
      search(`generate test.toml --roster class.csv --format docx --seed ${seed} --out again`, work);
      execFileSync("diff", ["-r", "exam", "again"], { cwd: work });

      const handedIn = handIn(work, await page.screenshot());
      await use(size, named(page, "Marks"));
      // A laptop stands for another computer, which has only the archive.
      if (size === "laptop") {
        await page.getByLabel("What was asked").selectOption("opened");
        await upload(page, /^exam\.zip/, { "exam.zip": archive });
        await named(page, /^Remove/).waitFor();
      }
      await upload(page, /worksheet/, { "sheet.csv": WORKSHEET });
      await page.getByText("sheet.csv").waitFor();
      await upload(page, /archive/, { "class.zip": handedIn });
      await page.getByText("Left to settle: 1").waitFor();
      await page.locator(".report table").first().waitFor();
      await inspect(page, "marking");
      await page.getByRole("img", { name: "photo.png" }).scrollIntoViewIfNeeded();
      await page.getByText("My table is on the photo.").waitFor();
      await inspect(page, "doubt");
      await page.getByLabel("Your mark / 20").fill("12.5");
      await page.getByLabel("Comment").fill('- Read on the "photo", row 3');
      await use(size, named(page, /^Save/));
      await page.reload();
      await page.getByText("Every mark is sure.").waitFor();
      // What a reload finds when it has crossed a change of address.
      await page.locator(".report table").first().waitFor();
      await page.evaluate(() => history.replaceState(null, "", "#check+exam+class/class.zip"));
      await page.reload();
      await page.getByText("Every mark is sure.").waitFor();

      writeFileSync(join(work, "marks.csv"), await downloaded(page, named(page, /^Your marks/)));
      const check = "check exam class/class.zip --marks marks.csv --lang en";
      const { students } = JSON.parse(search(`${check} --format json`, work));
      const settled = students.find(({ id }: { id: string }) => id === "103");
      assert.equal(settled.mark, 12.5);
      assert.match(search(`${check} --format json`, work), /"- Read on the \\"photo\\", row 3"/);
      for (const [label, options, file] of [
        ["Gradebook (CSV)", "-o", "book.csv"],
        ["Gradebook (Excel)", "-o", "book.xlsx"],
        ["Filled worksheet", "--worksheet sheet.csv -o", "filled.csv"],
        ["Feedback (Moodle)", "--feedback", "feedback.zip"],
      ] as const) {
        search(`${check} ${options} ${file}`, work);
        assert.ok((await downloaded(page, named(page, label))).equals(readFileSync(join(work, file))), label);
      }
      writeFileSync(join(work, "pages.zip"), await downloaded(page, named(page, "Feedback")));
      assert.equal(String(execFileSync("unzip", ["-Z1", "pages.zip"], { cwd: work })).match(/\.html/g)?.length, 3);
      await page.locator(".report h1").evaluate((title) => title.scrollIntoView());
      await inspect(page, "report");

      page.once("dialog", (question) => question.accept());
      await use(size, named(page, "Erase everything"));
      await named(page, "Options").waitFor();
      await page.reload();
      await use(size, page.locator("#marking"));
      await page.locator("#open-class").waitFor();
      assert.equal(await page.locator(".chosen").count(), 0);
    }));
}

test("a teacher's marks stay with their papers, and two tabs keep each other's", () =>
  visit(browser, "laptop", address("check --lang en"), async (page) => {
    const exam = `kind = "exam"\n[[questions]]\nalgorithm = "ucs"\nproblem = "cheikh"\npoints = 20\n`;
    const papers = { "Student One.txt": "See the photo.", "Student Two.txt": "See the photo too." };
    const left = (tab: Page, count: number) => tab.getByText(`Left to settle: ${count}`).waitFor();
    const give = async (tab: Page, mark: string) => {
      await tab.getByLabel("Your mark / 20").fill(mark);
      await named(tab, /^Save/).click();
    };
    await upload(page, /^exam\.zip/, { "test.toml": exam });
    await named(page, /^Remove/).waitFor();
    await upload(page, /archive/, papers);
    await left(page, 2);
    await page.getByLabel("Comment").fill("Not saved yet");
    await page.reload();
    assert.equal(await page.getByLabel("Comment").inputValue(), "Not saved yet");

    const other = await page.context().newPage();
    await other.goto(address("check --lang en"));
    await other.getByLabel("Answer", { exact: true }).selectOption("1");
    await give(other, "7");
    await page.waitForFunction(() => localStorage.getItem("search:decisions"));
    await give(page, "5");
    const marks = async () => String(await downloaded(page, named(page, /^Your marks/))).match(/"[57]"/g) ?? [];
    assert.deepEqual(await marks(), ['"7"', '"5"']);

    await upload(page, /archive/, { ...papers, "Student Three.txt": "Late." });
    await left(page, 3);
    assert.deepEqual(await marks(), []);
    await named(page, /^It is the same work/).click();
    await left(page, 1);
    await page.getByLabel("Answer", { exact: true }).selectOption("0");
    await named(page, "Withdraw my mark").click();
    await left(page, 2);
    assert.deepEqual(await marks(), ['"7"']);
  }));

test("a problem that is opened after its exam joins it", () =>
  visit(browser, "laptop", address("generate --lang en"), async (page) => {
    await upload(page, /^Exam file/, { "test.toml": `${EXAM}problem = "map.toml"\n` });
    await page.getByText("test.toml", { exact: true }).waitFor();
    await upload(page, /^Exam file/, { "map.toml": search("example cheikh") });
    await page.getByText("map.toml, test.toml").waitFor();
    await named(page, "Make the sheets and keys").click();
    await named(page, /exam\.zip/).waitFor();
  }));
