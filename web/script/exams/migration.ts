// The first page kept one exam's worth of loose files. They become exams of the list, and are then removed.

import { valuesOf as valuesOfFlag } from "../command.ts";
import { encode } from "../dom.ts";
import { Refusal } from "../engine.ts";
import type { Page } from "../page.ts";
import type { Bytes, Files } from "../protocol.ts";
import { Conflict, Folder } from "../records.ts";
import { checkOf, exerciseOf, markable, optionsIn } from "../setup.ts";
import {
  CLASS_LIST,
  EARLIER_MARKS,
  opened,
  PAPERS,
  PROBLEMS,
  SOURCE,
  WORKSHEET,
  withSetting,
  written,
} from "./exam.ts";
import { ask } from "./marking.ts";
import type { Values } from "./protocol.ts";

const FOLDERS = ["source", "roster", "exam", "opened", "class", "list", "worksheet", "marks"];

/** A mark as that page kept it. `student` is an id, or else a name. */
interface OldMark {
  student: string;
  name?: string;
  question: string;
  mark: string;
  outOf: number;
  comment: string;
  sitting: number;
}

interface OldExam {
  files: Files;
  /** What that page gave to `check` for it. */
  command: string[];
}

/** How that page told one exam and its papers from another: FNV-1a over the words and the files of their command. */
function sittingOf(words: string[], files: Files): number {
  let hash = 0x811c9dc5;
  for (const bytes of [encode(words.join(" ")), ...[...files.keys()].sort().map((path) => files.get(path) ?? [])]) {
    for (const byte of bytes) {
      hash = Math.imul(hash ^ byte, 0x01000193);
    }
  }
  return hash;
}

function moved({ store }: Page, from: string, to: string): Files {
  return new Map(store.paths(from).map((path) => [to + path.slice(from.length), store.file(path) as Bytes]));
}

/** Files in which the library finds no exam are kept all the same, as one to mend. */
async function examOf(page: Page, files: Files): Promise<Files> {
  try {
    return await opened(page, files);
  } catch (error) {
    if (!(error instanceof Refusal)) {
      throw error;
    }
    const blank = await opened(page, await written(page, { kind: "exam" }));
    const text = [...files].find(([path]) => /\.toml/i.test(path))?.[1] ?? (blank.get(SOURCE) as Bytes);
    const kept = [...files].map(([path, bytes]) => [path.replace(/^[^/]*/, PROBLEMS), bytes] as const);
    return new Map([...blank, ...kept, [SOURCE, text]]);
  }
}

/** What `generate` wrote went by its folder. */
function examArgument({ store }: Page, folder: string, source: Bytes | undefined): string {
  const paths = store.paths(folder);
  const isExam = (path: string) => /\.toml/i.test(path) && store.file(path)?.join() === source?.join();
  const file = paths.find(isExam) ?? "";
  return paths.some((path) => path.includes("/sheets/")) ? file.slice(0, file.lastIndexOf("/")) : file;
}

async function madeHere(page: Page): Promise<OldExam | undefined> {
  const { store } = page;
  const [made, source] = [moved(page, "exam", "exam"), moved(page, "source", "source")];
  const roster = moved(page, "roster", CLASS_LIST);
  if (made.size + source.size + roster.size === 0) {
    return undefined;
  }
  const [ofSheets, ofSource] = [
    made.size > 0 ? await examOf(page, made) : [],
    source.size > 0 || made.size === 0 ? await examOf(page, source) : [],
  ];
  const kept = [...ofSheets].filter(([path]) => roster.size === 0 || !path.startsWith(CLASS_LIST));
  const count = withSetting("count", roster.size > 0 ? "" : store.get("count", ""));
  const settings = [count, withSetting("format", store.get("sheets", ""))].filter(([, bytes]) => bytes);
  const files = new Map([...kept, ...ofSource, ...roster, ...(settings as [string, Bytes][])]);
  return { files, command: ["check", "exam", ...store.paths("class")] };
}

async function openedThere(page: Page): Promise<OldExam | undefined> {
  const given = moved(page, "opened", "opened");
  const files = given.size > 0 ? await examOf(page, given) : undefined;
  return (
    files && {
      files,
      command: ["check", examArgument(page, "opened", files.get(SOURCE)), ...page.store.paths("class")],
    }
  );
}

/** One algorithm on one problem is an exam of one question. */
async function oneProblem(page: Page): Promise<OldExam> {
  const { store, catalogue } = page;
  const command = checkOf(page, exerciseOf(page, markable(page)), store.paths("class"));
  const [, algorithm, problem = ""] = command;
  const question: Values = { algorithm, problem, points: Number(store.get("outOf", "")) || 20 };
  const options = catalogue.commands.find(({ name }) => name === "check")?.options ?? [];
  for (const option of options.filter(
    (option) => option.flag !== "--lang" && optionsIn(command, [option]).length > 0,
  )) {
    const values = valuesOfFlag(command, option.flag);
    const typed = option.repeats ? values.flatMap((value) => value.split(",")) : values[0];
    question[option.flag.slice(2)] = option.value === null || typed;
  }
  const values = {
    kind: "exam",
    title: `${algorithm} – ${problem}`,
    lang: page.lang,
    round: 0.01,
    questions: [question],
  };
  const own = store.file(problem);
  const files = new Map([...(await written(page, values)), ...(own ? [[problem, own] as const] : [])]);
  return { files: await opened(page, files), command };
}

/** Gives the marks again that were given on these very papers. Returns them. */
async function resettle(page: Page, { files, command }: OldExam, marks: OldMark[]): Promise<OldMark[]> {
  // That page named students without the worksheet's help.
  const others = [...files].filter(([path]) => !path.startsWith(`${WORKSHEET}/`));
  const folder = new Folder(`earlier ${Math.random()}`, undefined, new Map(others));
  const view = (await ask({ page, folder }, "class", {})).value;
  const words = command.filter((word, index) => word !== "--lang" && command[index - 1] !== "--lang");
  const given = [...page.store.filesFor(words)].filter(([path]) => path.includes("/") || words.includes(path));
  const sitting = sittingOf([...words, ...new Set(view.questions.map(({ points }) => String(points)))], new Map(given));
  const carried = [];
  for (const mark of marks.filter((mark) => mark.sitting === sitting)) {
    const meant = view.students.filter(({ id, name }) => (id ?? name) === mark.student && (mark.name ?? name) === name);
    const question = view.questions.findIndex(({ id }) => id === mark.question);
    if (meant[0] && meant.length === 1 && question >= 0) {
      const [student, way] = [view.students.indexOf(meant[0]), { by: "number", typed: mark.mark } as const];
      const reply = await ask({ page, folder }, "settle", { student, question, way, comment: mark.comment });
      for (const [path, bytes] of reply.files) {
        files.set(path, bytes);
      }
      carried.push(mark);
    }
  }
  return carried;
}

function spreadsheet(marks: OldMark[]): Bytes {
  // A spreadsheet would run a cell that starts like a formula.
  const cell = (text: string) => `"${text.replace(/^[=+\-@]/, "'$&").replaceAll('"', '""')}"`;
  const line = ({ student, name, question, mark, comment, outOf }: OldMark) =>
    [name ? `${name} (${student})` : student, question, mark, comment, String(outOf)].map(cell).join(",");
  return encode(["\ufeffstudent,question,mark,comment,maximum", ...marks.map(line), ""].join("\r\n"));
}

/** The class goes to the exam that it was being marked against. */
async function addClass(page: Page, exam: OldExam): Promise<void> {
  const { store } = page;
  const { files } = exam;
  const list = moved(page, "list", CLASS_LIST);
  for (const path of [...files.keys()].filter((path) => list.size > 0 && path.startsWith(CLASS_LIST))) {
    files.set(path.replace(CLASS_LIST, "earlier"), files.get(path) as Bytes);
    files.delete(path);
  }
  const added = [...moved(page, "class", `${PAPERS}/1`), ...list, ...moved(page, "worksheet", WORKSHEET)];
  for (const [path, bytes] of [...added, withSetting("out-of", store.get("outOf", ""))]) {
    if (bytes) {
      files.set(path, bytes);
    }
  }
  const marks = store.get<OldMark[]>("decisions", []);
  const unmarkable = (error: unknown): OldMark[] | Promise<never> =>
    error instanceof Refusal ? [] : Promise.reject(error);
  const carried = marks.length > 0 ? await resettle(page, exam, marks).catch(unmarkable) : [];
  const unsaved = store.get<OldMark | null>("unsavedMark", null) ?? [];
  const others = marks.filter((mark) => !carried.includes(mark)).concat(unsaved);
  if (others.length > 0) {
    files.set(EARLIER_MARKS, spreadsheet(others));
  }
}

export async function migrate(page: Page): Promise<void> {
  const { store } = page;
  const old = store.filesFor(FOLDERS);
  if (!store.exams.isKept || FOLDERS.every((folder) => store.paths(folder).length === 0)) {
    return;
  }
  const [made, other] = [await madeHere(page), await openedThere(page)];
  const asked = store.get<string>("asked", "");
  const hasClass = ["class", "list", "worksheet", "marks"].some((folder) => store.paths(folder).length > 0);
  const chosen = asked !== "opened" && store.paths("exam").length > 0 ? made : (other ?? made);
  const marked = hasClass ? (asked !== "problem" && chosen) || (await oneProblem(page)) : undefined;
  if (marked) {
    await addClass(page, marked);
  }
  // Two tabs that do this at once give an exam the same id, and so make it once.
  const id = `0-${sittingOf([], old) >>> 0}`;
  for (const [index, exam] of [...new Set([made, other, marked])].entries()) {
    if (exam) {
      await store.exams
        .create(`${id}-${index}`, exam.files)
        .catch((error) => error instanceof Conflict || Promise.reject(error));
    }
  }
  for (const folder of FOLDERS) {
    await store.replace(folder, new Map());
  }
  store.set("decisions", []);
  store.set("unsavedMark", null);
}
