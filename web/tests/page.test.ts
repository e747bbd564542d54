// The page as a host: its results against the binary's, its address, its editor, and its worker.

import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { after, test } from "node:test";
import { fromFragment, toFragment } from "../script/command.ts";
import {
  address,
  BOTH,
  downloaded,
  folder,
  fromMenu,
  IS_FIREFOX,
  inspect,
  launch,
  named,
  PAGE,
  search,
  upload,
  use,
  visit,
} from "./support.ts";

const browser = await launch();
after(() => browser.close());

const MARKUP = "<img src=x onerror=alert(1)>";
const AWKWARD = `kind = "graph"\ntitle = "</script>${MARKUP}"\nstart = "<b>é</b>"\ngoal = "G"\nedges = [["<b>é</b>", "G", 2]]\n`;

test("it is one file of at most 6 MB, whose policy forbids any request", () => {
  assert.ok(statSync(PAGE).size <= 6e6, `${statSync(PAGE).size} bytes`);
  const policy = /Content-Security-Policy" content="([^"]*)"/.exec(readFileSync(PAGE, "utf8"))?.[1] ?? "";
  assert.match(policy, /^default-src 'none';/);
  assert.doesNotMatch(policy, /\*|http|'self'|connect-src/);
});

test("any words come back from the address", () => {
  assert.equal(toFragment(["astar", "senegal", "--lang", "en"]), "#astar+senegal+--lang+en");
  const words = ["a*", "my map.toml", "", "L'Isle", `say "x"`, "1+1", "50%", "a&b#c", "Thiès"];
  assert.deepEqual(fromFragment(toFragment(words)), words);
});

test("it gives the binary's bytes", () =>
  visit(browser, "laptop", address("astar senegal --lang en"), async (page) => {
    const lines = [
      "astar senegal --explain --format markdown",
      "astar romania --format html",
      "bfs senegal --from Louga --to Thiès --preset aima4 --format latex --figure",
      "ids cheikh --format text",
      "idastar taquin --format json",
      "rbfs romania --format typst",
      "bidirectional senegal --format csv",
      "ucs cheikh --tree --format svg",
      "lpastar corridor --format json",
      "dstar-lite robot --format markdown",
      "hill-climbing queens8 --runs 50 --format json",
      "annealing queens8 --format tsv",
      "compare senegal --format markdown",
      "heuristic inconsistent --format json",
      "astar hanoi --format markdown",
      "bfs jugs --format html",
      "glue zones --format text",
    ];
    await fromMenu(page, "command-line");
    for (const line of lines) {
      await page.getByLabel("Command").fill(`search ${line}`);
      await page.keyboard.press("Enter");
      await page.waitForURL((url) => url.hash === toFragment(line.split(" ")));
      assert.equal(String(await downloaded(page, named(page, "Download"))), search(line), line);
    }
  }));

for (const size of BOTH) {
  test(`${size}: the form writes the command, and the table is copied`, () =>
    visit(browser, size, address("astar senegal --lang en"), async (page) => {
      await page.getByLabel("Algorithm", { exact: true }).selectOption("ucs");
      await page.getByLabel("Problem", { exact: true }).selectOption("cheikh");
      await use(size, named(page, "Options"));
      await page.getByLabel("--ties").selectOption("lifo");
      await inspect(page, "options");
      await use(size, named(page, "Apply"));
      const line = "ucs cheikh --lang en --ties lifo";
      await page.waitForURL((url) => url.hash === toFragment(line.split(" ")));
      assert.equal(await page.getByLabel("Command").inputValue(), `search ${line}`);

      // Firefox lets no test read its clipboard.
      if (IS_FIREFOX) {
        return;
      }
      await page.context().grantPermissions(["clipboard-read"]);
      await use(size, named(page, "Copy"));
      const copy = page.getByRole("dialog").getByRole("button", { name: "Copy" });
      await use(size, copy);
      await inspect(page, "copy");
      const forWord = await page.evaluate(async () =>
        (await (await navigator.clipboard.read())[0]?.getType("text/html"))?.text(),
      );
      assert.match(forWord ?? "", /<table.*border-collapse.*Popped/s);
      await page.getByLabel("Copy for").selectOption("latex");
      await page.getByRole("dialog").locator("pre").waitFor();
      await use(size, copy);
      assert.equal(await page.evaluate(() => navigator.clipboard.readText()), search(`${line} --format latex`));
    }));

  test(`${size}: a fault in a file is shown at its place, and the draft outlives a reload`, () =>
    visit(browser, size, address("ucs cheikh --lang fr"), async (page) => {
      await use(size, named(page, "Modifier"));
      const text = AWKWARD.replace("2]]", '"loin"]]');
      await use(size, named(page, "Texte"));
      await page.locator("textarea").fill(text);
      await use(size, named(page, "Aller à l’erreur"));
      await inspect(page, "editor");
      const selected = await page.$eval("textarea", (area) => area.value.slice(area.selectionStart, area.selectionEnd));
      assert.equal(selected, '"loin"');
      assert.equal(await page.locator(".faulty mark").innerText(), '"loin"');
      assert.ok(
        await page.$eval(
          "textarea",
          (area) => area.scrollWidth <= area.clientWidth && area.scrollHeight <= area.clientHeight + 1,
        ),
      );
      await page.reload();
      assert.match(await page.getByRole("alert").innerText(), /ligne 5/);
      assert.equal(await page.locator("textarea").inputValue(), text);
    }));

  test(`${size}: a pasted answer gets the binary's mark`, () =>
    visit(browser, size, address("ucs cheikh --lang en"), async (page) => {
      const answer = search("ucs cheikh --duplicates reached --format markdown");
      const [{ score }] = JSON.parse(search("check ucs cheikh a.md --format json", folder({ "a.md": answer }))).answers;
      await use(size, named(page, "Check"));
      await page.getByLabel("Paste your table").fill(answer);
      await inspect(page, "answer");
      await use(size, named(page, "Check my answer"));
      const verdict = page.getByRole("heading", { name: /wrong/ });
      const mark = Number(/([\d.]+)\/20/.exec(await verdict.innerText())?.[1]);
      assert.ok(score < 1 && Math.abs(mark - 20 * score) < 0.06, `${mark} for ${score}`);
      await inspect(page, "answer-feedback");
      await page.reload();
      await verdict.waitFor();
    }));
}

test("an older browser starts it too", () =>
  visit(browser, "phone", address("bfs cheikh --lang en"), async (page) => {
    await page.addInitScript("delete Uint8Array.fromBase64");
    await page.reload();
    await page.getByRole("heading", { name: /BFS/ }).waitFor();
  }));

test("a dropped PDF is read", { skip: IS_FIREFOX && "Chromium prints the PDF" }, () =>
  visit(browser, "laptop", address("ucs cheikh --lang en"), async (page) => {
    const printer = await browser.newPage();
    await printer.setContent(search("ucs cheikh --format html"));
    const pdf = await printer.pdf();
    await printer.close();
    await named(page, "Check").click();
    await upload(page, /your file/, { "answer.pdf": pdf });
    await page.getByRole("heading", { name: /UCS: correct/ }).waitFor();
  }),
);

test("a file's text stays text", () =>
  visit(browser, "laptop", address("ucs cheikh --lang en"), async (page) => {
    await upload(page, /Problem/, { [`${MARKUP}.toml`]: AWKWARD });
    await page.getByRole("heading", { name: MARKUP }).waitFor();
    await named(page, "Practise").click();
    await named(page, /^<b>é<\/b>/).waitFor();
    assert.equal(await page.locator("img").count(), 0);
  }));

test(
  "a long run shows its progress and can be stopped, and a crash is a message",
  { skip: IS_FIREFOX && "no test reaches its worker" },
  () =>
    visit(browser, "phone", address("annealing queens8 --runs 1000000 --lang en"), async (page) => {
      await page.locator("progress[value]").waitFor();
      await inspect(page, "progress");
      await named(page, "Stop").tap();
      await page.getByText("You stopped this run.").waitFor();

      const [worker] = await Promise.all([page.waitForEvent("worker"), page.goto(address("bfs cheikh --lang en"))]);
      await page.getByRole("heading", { name: /BFS/ }).waitFor();
      await worker.evaluate("self.reportProgress = () => { throw new WebAssembly.RuntimeError('unreachable') }");
      await page.goto(address("annealing queens8 --runs 10 --lang en"));
      await page.getByText("This run could not finish.").waitFor();
      await page.goto(address("dfs cheikh --lang en"));
      await page.getByRole("heading", { name: /DFS/ }).waitFor();
    }),
);
