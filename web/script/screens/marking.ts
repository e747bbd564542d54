// From a class's archive to its report, its doubts and its gradebook.

import { withValues } from "../command.ts";
import { button, decode, field, fill, h, row, select } from "../dom.ts";
import { type Page, run, type Screen } from "../page.ts";
import { Decisions, sittingOf } from "../parts/decisions.ts";
import { showDocument } from "../parts/documents.ts";
import { type Answer, doubts } from "../parts/doubts.ts";
import { download, downloadZip, folderField, nameOf } from "../parts/files.ts";
import { attempt, note } from "../parts/messages.ts";
import { privacy } from "../parts/privacy.ts";
import { toolbar } from "../parts/toolbar.ts";
import type { Files } from "../protocol.ts";
import { checkOf, exerciseOf, markable } from "../setup.ts";
import { examAmong, MADE } from "./exam.ts";

const OPENED = "opened";
const CLASS = "class";
const ROSTER = "list";
const WORKSHEET = "worksheet";
const MARKS = "marks";

type Asked = "made" | "opened" | "problem";

/** The command that marks the class, short of the teacher's own marks. None until it has all its files. */
async function checking(page: Page, asked: Asked): Promise<string[] | undefined> {
  const { store } = page;
  const answers = store.paths(CLASS);
  const outOf = withValues([], "--out-of", [store.get("outOf", "")].filter(Boolean));
  const options = withValues(outOf, "--roster", store.paths(ROSTER).slice(0, 1));
  if (answers.length === 0) {
    return undefined;
  }
  if (asked === "problem") {
    return [...checkOf(page, exerciseOf(page, markable(page)), answers), ...options];
  }
  const folder = asked === "made" ? MADE : OPENED;
  const file = await examAmong(page, folder);
  // What `generate` wrote goes by its folder.
  const isFolder = store.paths(folder).some((path) => path.includes("/sheets/"));
  const exam = isFolder ? file?.slice(0, file.lastIndexOf("/")) : file;
  return exam ? ["check", exam, ...answers, ...options, "--lang", page.lang] : undefined;
}

async function withDecisions(page: Page, command: string[], decisions: Decisions): Promise<string[]> {
  await page.store.replace(MARKS, new Map([["marks.csv", decisions.file()]]));
  return decisions.all().length > 0 ? [...command, "--marks", `${MARKS}/marks.csv`] : command;
}

function downloads(page: Page, command: string[], decisions: Decisions): HTMLElement {
  const { say } = page;
  const messages = h("div");
  const produce = async (options: string[]) => {
    const reply = await run(page, [...(await withDecisions(page, command, decisions)), ...options]);
    fill(messages, ...reply.value.notes.map((diagnostic) => note(say, diagnostic)));
    return reply;
  };
  const save = async (name: string, ...options: string[]) =>
    download(name, (await produce([...options, "-o", name])).output);
  const feedback = async (forMoodle: boolean) => {
    const { files } = await produce(["--feedback", forMoodle ? "feedback.zip" : "feedback"]);
    const archive = files.get("feedback.zip");
    return archive ? download("feedback.zip", archive) : downloadZip(page, "feedback-pages.zip", files);
  };
  const action = (label: string, work: () => Promise<unknown>) => button(label, () => attempt(say, messages, work));
  const [worksheet] = page.store.paths(WORKSHEET);
  const buttons = row(
    action(`${say.gradebook} (Excel)`, () => save("gradebook.xlsx")),
    action(`${say.gradebook} (CSV)`, () => save("gradebook.csv")),
    worksheet && action(say.filledWorksheet, () => save(`filled-${nameOf(worksheet)}`, "--worksheet", worksheet)),
    action(say.feedback, () => feedback(false)),
    action(`${say.feedback} (Moodle)`, () => feedback(true)),
    action(say.marksFile, async () => download("marks.csv", decisions.file())),
  );
  return h("section", {}, h("h2", {}, say.downloads), buttons, messages);
}

async function mark(page: Page, asked: Asked, place: HTMLElement): Promise<void> {
  const command = await checking(page, asked);
  if (!command) {
    page.announce(["check"]);
    return;
  }
  page.announce(command);
  const { answers }: { answers: Answer[] } = JSON.parse(
    decode((await run(page, [...command, "--format", "json"])).output),
  );
  // A class list or a language changes no paper. The points of a question change what a mark means.
  const set = ["--roster", "--lang", "--out-of"].reduce((words, flag) => withValues(words, flag, []), command);
  const files = new Map([...page.store.filesFor(set)].filter(([path]) => path.includes("/") || set.includes(path)));
  const points = new Set(answers.map(({ out_of }) => String(out_of)));
  const decisions = new Decisions(page.store, sittingOf([...set, ...points], files));
  const report = h("div", { className: "report" });
  const showReport = async () => {
    const decided = await withDecisions(page, command, decisions);
    page.announce(decided);
    const { value, output } = await run(page, [...decided, "--format", "html"]);
    showDocument(report, decode(output), ...value.notes.map((diagnostic) => note(page.say, diagnostic)));
  };
  const onDecision = () => void attempt(page.say, report, showReport);
  fill(
    place,
    doubts(page, { answers, handedIn: page.store.paths(CLASS), decisions, onDecision }),
    downloads(page, command, decisions),
    report,
  );
  onDecision();
}

export const marking: Screen = (page, root) => {
  const { say, store } = page;
  const hasMade = store.paths(MADE).length > 0;
  const choices: [Asked, string][] = [
    ["made", say.examMadeHere],
    ["opened", say.examOpened],
    ["problem", say.oneProblem],
  ];
  const offered = choices.slice(hasMade ? 0 : 1);
  const asked = offered.find(([name]) => name === store.get<string>("asked", ""))?.[0] ?? (hasMade ? "made" : "opened");
  const choose = (name: string) => {
    store.set("asked", name);
    page.refresh();
  };
  const unpack = async (files: Files) => (await page.engine.call("unzip", {}, files)).files;
  const outOf = h("input", { type: "number", min: "1", id: "out-of", value: store.get("outOf", "") });
  outOf.onchange = () => {
    store.set("outOf", outOf.value);
    page.refresh();
  };
  const commands = markable(page);
  const results = h("div");
  fill(
    root,
    h("h1", {}, say.markClass),
    field(say.markAgainst, Object.assign(select(offered, asked, choose), { id: "asked" })),
    asked === "opened" && folderField(page, say.examArchive, OPENED, unpack),
    asked === "problem" &&
      toolbar(page, { words: exerciseOf(page, commands), commands, offers: ({ is_view }) => !is_view }),
    h(
      "div",
      { className: "inputs" },
      folderField(page, say.classFiles, CLASS),
      folderField(page, say.otherRoster, ROSTER),
      folderField(page, say.worksheet, WORKSHEET),
      field(say.outOf, outOf),
    ),
    results,
    privacy(page),
  );
  void attempt(say, results, () => mark(page, asked, results));
};
