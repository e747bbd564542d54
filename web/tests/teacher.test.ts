// A teacher goes from a form to a gradebook, and loses nothing on the way. The binary must agree.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import * as exams from "./exams.ts";
import { addPapers, choose, fixedExam, give, left, openExam, step, toList, totals, unzipped, zipped } from "./exams.ts";
import {
  address,
  BOTH,
  downloaded,
  folder,
  fromMenu,
  inspect,
  launch,
  named,
  search,
  upload,
  use,
  visit,
} from "./support.ts";

const browser = await launch();
after(() => browser.close());

const EXAMS = address("exams --lang en");
const ROSTER = "student,id\nStudent One,101\nStudent Two,102\nStudent Three,103\n";
const onLaptop = (steps: (page: Page) => Promise<void>) => visit(browser, "laptop", EXAMS, steps);
const inMoodle = (name: string, id: number, file = "answer.txt") =>
  `Student ${name}_${id}_assignsubmission_file/${file}`;
const DOUBTED = { [inMoodle("One", 11)]: "See my photo.", [inMoodle("Two", 12)]: "Mine is on paper." };

async function withDoubts(page: Page, title = "Test"): Promise<void> {
  await openExam(page, { "test.toml": fixedExam(title) });
  await addPapers(page, { "class.zip": zipped(DOUBTED) });
  await step(page, "desk");
  await left(page, 2);
}

async function make(page: Page): Promise<string> {
  await named(page, /^Make the sheets/).click();
  await page.getByText("The sheets are ready.").waitFor();
  return unzipped(await exams.savedFile(page));
}

/** What holds on each of the teacher's screens. */
async function review(page: Page, name: string): Promise<void> {
  await inspect(page, name);
  assert.doesNotMatch(await page.locator("#page").innerText(), /--[a-z]|\bcommand|\bsearch (check|generate)/);
  const unexplained = await page.$$eval("button:disabled", (buttons) =>
    buttons.filter((one) => !document.getElementById(one.getAttribute("aria-describedby") ?? "")?.textContent),
  );
  assert.equal(unexplained.length, 0);
}

for (const size of BOTH) {
  test(`${size}: an exam is set in the form, marked, and handed back`, () =>
    visit(browser, size, EXAMS, async (page) => {
      await use(size, named(page, "New exam"));
      await page.getByLabel("Title").fill("Midterm");
      await use(size, named(page, "Remove: Question 2"));
      await page.getByLabel("Points").fill("17,5");
      await use(size, named(page, "Add a question that I mark"));
      await page.getByLabel("Text of the question").last().fill("Why is this path the cheapest?");
      await page.getByLabel("Answer, for the key").fill("Costs are positive.");
      await page.getByLabel("Points").last().fill("2.5");
      await page.locator(".sheet").getByText("Why is this path the cheapest?").waitFor();
      await page.getByLabel("Title").scrollIntoViewIfNeeded();
      await review(page, "form");
      assert.ok(await named(page, "Make the sheets and keys").isDisabled());
      await upload(page, /^Open a class list/, { "class.csv": ROSTER });
      await page.getByText("3 students").waitFor();
      const work = await make(page);
      await review(page, "sheets");

      // The seed that the page drew gives the binary the same exam.
      const seed = /seed = "(\w+)"/.exec(readFileSync(join(work, "exam/exam.toml"), "utf8"))?.[1];
      search(`generate source/exam.toml --roster class-list/class.csv --format docx --seed ${seed} --out again`, work);
      execFileSync("diff", ["-r", "exam", "again"], { cwd: work });

      const rows = readFileSync(join(work, "exam/roster.csv"), "utf8").trim().split(/\r?\n/);
      const [first, second] = rows
        .slice(1)
        .map((row) => `ucs exam/problems/${row.split(",")[2]}.toml --format markdown`);
      const handedIn = zipped({
        [inMoodle("One", 11, "answer.md")]: search(`${first}`, work),
        [inMoodle("Two", 12, "answer.md")]: search(`${second} --duplicates reached`, work),
        [inMoodle("Three", 13, "photo.png")]: await page.screenshot(),
      });
      await addPapers(page, { "class.zip": handedIn });
      await review(page, "papers");
      await use(size, named(page, "Go to the marking"));
      await left(page, 4);
      await page.getByText("Costs are positive.").waitFor();
      await review(page, "by-hand");
      await give(page, "2.5");
      await page.getByRole("img", { name: "photo.png" }).waitFor();
      await review(page, "photo");
      await page.getByLabel("Comment").fill('- Read on the "photo", row 3');
      await give(page, "12.5");
      await give(page, "0");
      await give(page, "1");
      await left(page, 0);
      await page.reload();
      // To keep a dearer path costs 30% of 17.5.
      const marks = { "Student One (11)": "20", "Student Three (13)": "12.5", "Student Two (12)": "13.25" };
      assert.deepEqual(await totals(page), marks);
      await review(page, "results");

      await upload(page, /worksheet/, { "sheet.csv": exams.worksheet(11) });
      await page.getByText("sheet.csv").waitFor();
      const saved = folder({ "exam.zip": await exams.savedFile(page), "sheet.csv": exams.worksheet(11) });
      assert.match(search("check exam.zip --format json", saved), /"- Read on the \\"photo\\", row 3"/);
      for (const [label, options, file] of [
        ["Gradebook (CSV)", "-o", "book.csv"],
        ["Gradebook (Excel)", "-o", "book.xlsx"],
        ["Filled worksheet", "--worksheet sheet.csv -o", "filled.csv"],
        ["Feedback for Moodle", "--feedback", "feedback.zip"],
      ] as const) {
        search(`check exam.zip ${options} ${file}`, saved);
        assert.ok((await downloaded(page, named(page, label))).equals(readFileSync(join(saved, file))), label);
      }
      const pages = unzipped(await downloaded(page, named(page, "A page for each student")));
      assert.equal(readdirSync(join(pages, "feedback")).length, 3);

      await toList(page);
      await review(page, "list");
      page.once("dialog", (question) => question.accept());
      await use(size, named(page, "Erase everything"));
      await named(page, /^Watch a search/).waitFor();
      await page.reload();
      await use(size, page.locator("#exams"));
      await named(page, "New exam").waitFor();
      assert.equal(await page.locator(".shelf li").count(), 0);
    }));
}

test("sheets are made again, with a question first once papers were marked", () =>
  onLaptop(async (page) => {
    const questions: string[] = [];
    let agrees = false;
    page.on("dialog", (question) => {
      questions.push(question.message());
      return agrees ? question.accept() : question.dismiss();
    });
    const read = (work: string, file: string) => readFileSync(join(work, "exam", file), "utf8");
    await named(page, "New exam").click();
    await page.getByLabel("Type or paste").fill("Student One\nStudent Two");
    await page.getByLabel("Format").selectOption("html");
    const first = await make(page);
    await page.getByLabel("Instructions").fill("No documents.");
    await page.getByLabel("Type or paste").fill("Student New\nStudent One\nStudent Two");
    await page.getByText("3 students").waitFor();
    await page.getByText("You have changed the exam").waitFor();
    const second = await make(page);
    assert.match(read(second, "all-sheets.html"), /No documents\./);
    assert.equal(questions.length, 0);
    for (const row of read(first, "roster.csv").split("\n")) {
      assert.ok(read(second, "roster.csv").includes(row), `${row} keeps its code`);
    }

    await step(page, "desk");
    await choose(page, "Student One");
    await named(page, /^Whole paper/).click();
    await exams.ready(page);
    await give(page, "14");
    await step(page, "setting");
    await page.getByLabel("Instructions").fill("One hour.");
    await named(page, "Make the sheets again").click();
    assert.doesNotMatch(read(unzipped(await exams.savedFile(page)), "all-sheets.html"), /One hour/);
    agrees = true;
    assert.match(read(await make(page), "all-sheets.html"), /One hour/);
    assert.equal(questions.length, 2);
    assert.equal((await totals(page))["Student One"], "14 ✓");

    // A mark for UCS is none for BFS.
    await step(page, "setting");
    await page.getByLabel("Algorithm").first().selectOption("bfs");
    await make(page);
    assert.match(questions[2] ?? "", /other maps/);
    assert.equal((await totals(page))["Student One"], "?");
  }));

test("exams share nothing, even with the same class and the same papers", () =>
  onLaptop(async (page) => {
    for (const [title, mark] of [
      ["First", "5"],
      ["Second", "17"],
    ] as const) {
      await withDoubts(page, title);
      await give(page, mark);
      await step(page, "results");
      assert.ok(await named(page, "Filled worksheet").isDisabled());
      await upload(page, /worksheet/, { [`${title}.csv`]: exams.worksheet(11) });
      await page.getByText(`${title}.csv`).waitFor();
      await toList(page);
    }
    await exams.reopen(page, "First");
    assert.deepEqual(await totals(page), { "Student One (11)": "5", "Student Two (12)": "?" });
    assert.match(String(await downloaded(page, named(page, "Filled worksheet"))), /Student One,"?5\b.*Student Two,,/s);

    await toList(page);
    page.once("dialog", (question) => question.accept());
    await named(page, "Delete: First").click();
    await named(page, /^First/).waitFor({ state: "detached" });
    await exams.reopen(page, "Second");
    assert.equal((await totals(page))["Student One (11)"], "17");
  }));

test("a late paper joins the class, and only work that has changed is asked again", () =>
  onLaptop(async (page) => {
    await withDoubts(page);
    await give(page, "5");
    await give(page, "7");
    const given = { "Student One (11)": "5", "Student Two (12)": "7" };
    await addPapers(page, { "Student Late.md": search("ucs cheikh --format markdown") });
    assert.deepEqual(await totals(page), { ...given, "Student Late": "20" });

    const again = { ...DOUBTED, [inMoodle("Three", 13)]: "Sorry." };
    await addPapers(page, { "class (1).zip": zipped(again) });
    assert.deepEqual(await totals(page), { ...given, "Student Late": "20", "Student Three (13)": "?" });

    await addPapers(page, { "class (2).zip": zipped({ ...again, [inMoodle("Two", 12)]: search("ucs cheikh") }) });
    await page.getByText("a later download has replaced").waitFor();
    const { "Student One (11)": one, "Student Two (12)": two } = await totals(page);
    assert.deepEqual([one, two], ["5", "?"]);
    await named(page, "Student Two (12)").click();
    await page.getByText("has changed since you gave 7 / 20").waitFor();
    await exams.save(page);
    assert.equal((await totals(page))["Student Two (12)"], "20");
  }));

test("a double press on Save gives one mark", () =>
  onLaptop(async (page) => {
    // Each has a proposal, which a second press would take unseen.
    const answer = (note: string) => `${search("ucs cheikh --format markdown")}\nAlso K 77 ${note}\n`;
    await openExam(page, { "test.toml": fixedExam("Test") });
    await addPapers(
      page,
      Object.fromEntries(["One", "Two", "Three", "Four"].map((name) => [`${name}.md`, answer(name)])),
    );
    await step(page, "desk");
    await left(page, 4);
    const presses = [
      () => named(page, "Save and go on").dblclick(),
      async () => {
        await named(page, "Save and go on").click();
        await left(page, 2);
        await page.mouse.down({ clickCount: 2 });
        await page.mouse.up({ clickCount: 2 });
      },
      async () => {
        await exams.markField(page).focus();
        await page.keyboard.down("Enter");
        await left(page, 1);
        await page.keyboard.down("Enter");
        await page.keyboard.up("Enter");
      },
    ];
    for (const [index, press] of presses.entries()) {
      await press();
      await left(page, 3 - index);
      await page.waitForTimeout(700);
      await step(page, "desk");
      await left(page, 3 - index);
    }
  }));

test("0,5 is a half in either language, and what is no mark is refused", async () => {
  for (const [lang, half] of [
    ["en", "0.5"],
    ["fr", "0,5"],
  ]) {
    await onLaptop(async (page) => {
      await withDoubts(page);
      if (lang === "fr") {
        await fromMenu(page, "language");
        await page.getByText("2 notes à confirmer").waitFor();
      }
      for (const typed of ["21", "-1", "1,2,3", ""]) {
        await exams.markField(page).fill(typed);
        await page.keyboard.press("Enter");
        await page
          .getByRole("alert")
          .getByText(/0 (to|à) 20/)
          .waitFor();
      }
      await exams.markField(page).pressSequentially("0,5");
      await exams.save(page);
      assert.deepEqual(Object.values(await totals(page)), [half, "?"]);
    });
  }
});

test("an absent student is marked, and so is a whole paper", () =>
  onLaptop(async (page) => {
    await openExam(page, { "test.toml": fixedExam("Test") });
    await upload(page, /^Open a class list/, { "class.csv": ROSTER });
    await page.getByText("3 students").waitFor();
    await addPapers(page, { "Student One.txt": "See my photo." });
    await step(page, "desk");
    await named(page, /^Whole paper/).click();
    await exams.ready(page);
    await give(page, "9");
    await choose(page, "Student Two");
    await give(page, "11");
    const marks = { "Student One (101)": "9 ✓", "Student Three (103)": "–", "Student Two (102)": "11" };
    assert.deepEqual(await totals(page), marks);
    await named(page, "Student Two (102)").click();
    await named(page, "Withdraw my mark").click();
    await named(page, "Withdraw my mark").waitFor({ state: "detached" });
    assert.deepEqual(await totals(page), { ...marks, "Student Two (102)": "–" });
  }));

test("the saved file opens on another laptop, and in the binary", async () => {
  let file: Buffer = Buffer.alloc(0);
  await onLaptop(async (page) => {
    await withDoubts(page);
    await give(page, "5");
    file = await exams.savedFile(page);
  });
  await onLaptop(async (page) => {
    await openExam(page, { "Test.search.zip": file });
    await left(page, 1);
    await give(page, "7");
    assert.deepEqual(Object.values(await totals(page)), ["5", "7"]);
    file = await exams.savedFile(page);
  });
  const { students } = JSON.parse(search("check saved.zip --format json", folder({ "saved.zip": file })));
  assert.deepEqual(
    students.map(({ mark }: { mark: number }) => mark),
    [5, 7],
  );
});

test("two tabs keep each other's marks, and neither overwrites one that it has not seen", () =>
  onLaptop(async (page) => {
    await withDoubts(page);
    await page.getByLabel("Comment").fill("Not saved yet");
    await page.reload();
    assert.equal(await page.getByLabel("Comment").inputValue(), "Not saved yet");
    const other = await page.context().newPage();
    await other.goto(EXAMS);
    await exams.reopen(other, "Test");
    await choose(other, "Student Two");
    await give(other, "7");
    await give(page, "5");
    await give(other, "19");
    await other.getByText("This was changed in another tab.").waitFor();
    assert.deepEqual(Object.values(await totals(other)), ["5", "7"]);

    await Promise.all([step(page, "setting"), step(other, "setting")]);
    await page.getByLabel("Title").fill("Mine");
    await page.locator(".sheet").getByRole("heading", { name: "Mine" }).waitFor();
    await other.getByLabel("Instructions").fill("Theirs");
    await other.getByText("This was changed in another tab.").waitFor();
    assert.equal(await other.getByLabel("Title").inputValue(), "Mine");
  }));

test("the form keeps what only the text can say, and takes the teacher's own problem", () =>
  onLaptop(async (page) => {
    await openExam(page, { "test.toml": `# Second session\n${fixedExam("Test")}ties = "lifo"\n` });
    await upload(page, "Open my own problem", { "mine.txt": "Home - Mill : 3\nstart Home\ngoal Mill\n" });
    await page.locator(".sheet").getByText("Mill").first().waitFor();
    await page.getByLabel("Points").fill("lots");
    await page
      .getByRole("alert")
      .getByText(/^Question 1.*lots/)
      .waitFor();
    await review(page, "form-fault");
    await named(page, "Edit as text").click();
    const text = page.getByRole("dialog").getByRole("textbox");
    assert.match(await text.inputValue(), /^# Second session.*problem = "mine.txt".*ties = "lifo"/s);
    await text.fill(fixedExam("Retyped"));
    await named(page, "Apply").click();
    await page.getByRole("heading", { name: "Retyped", exact: true }).waitFor();
  }));

test("a worksheet with another maximum is refused in the page's own terms", () =>
  onLaptop(async (page) => {
    await withDoubts(page);
    await give(page, "5");
    await step(page, "results");
    await upload(page, /worksheet/, { "sheet.csv": exams.worksheet(11).replaceAll("20.00", "100.00") });
    await page.getByText("set the assignment’s maximum grade to 20").waitFor();
    await downloaded(page, named(page, "Gradebook (CSV)"));
    await review(page, "worksheet");
    await page.getByLabel("Scale the totals").fill("100");
    await page.keyboard.press("Enter");
    await page.getByText("Mark / 100").waitFor();
    assert.match(String(await downloaded(page, named(page, "Filled worksheet"))), /Student One,"?25\b/);
  }));

test("marks typed in a spreadsheet join those of the desk, and replace none unasked", () =>
  onLaptop(async (page) => {
    await named(page, "New exam").click();
    await upload(page, /^Open a class list/, { "class.csv": ROSTER });
    await page.getByLabel("Number of variants").fill("2");
    const work = await make(page);
    assert.equal(readdirSync(join(work, "exam/problems")).length, 2);
    await step(page, "desk");
    await give(page, "3");
    await left(page, 1);
    await step(page, "papers");
    const blank = await downloaded(page, named(page, "Spreadsheet to fill in"));
    await upload(page, /spreadsheet of marks/, { "marks.xlsx": blank });
    await page.getByText("it holds no mark yet").waitFor();
    await review(page, "paper-exam");

    const typed = { "marks.csv": "student;1;2\nStudent One;4;7,5\nStudent Two;10;\n" };
    const asked = page.waitForEvent("dialog").then(async (question) => {
      assert.match(question.message(), /^1 mark or comment/);
      await question.accept();
    });
    await Promise.all([asked, upload(page, /spreadsheet of marks/, typed)]);
    await page.getByText("3 new marks were taken.").waitFor();
    assert.deepEqual(Object.values(await totals(page)), ["11.5", "–", "?"]);
  }));
