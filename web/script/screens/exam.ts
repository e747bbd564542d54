// From an exam file and a class list to the sheets and their keys.

import { button, field, fill, h, row, select } from "../dom.ts";
import { type Page, run, type Screen } from "../page.ts";
import { edit } from "../parts/editor.ts";
import { download, downloadZip, folderField, nameOf } from "../parts/files.ts";
import { attempt, note } from "../parts/messages.ts";
import { privacy } from "../parts/privacy.ts";
import type { Files, Lang } from "../protocol.ts";

const SOURCE = "source";
const ROSTER = "roster";
/** The folder that `generate` writes, which marking reads. */
export const MADE = "exam";

const model = (lang: Lang) => `kind = "exam"
title = "${lang === "fr" ? "Contrôle" : "Test"} 1"
lang = "${lang}"

[variants]
nodes = 7

[[questions]]
algorithm = "ucs"
points = 10

[[questions]]
algorithm = "astar"
points = 10
`;

/** Of the files that were opened together, the exam. */
export async function examAmong(page: Page, folder: string): Promise<string | undefined> {
  const { value } = await page.engine.call("exams", {}, page.store.filesFor([folder]));
  return value.find((path) => path.startsWith(`${folder}/`)) ?? page.store.paths(folder)[0];
}

/** Problems that are opened after their exam join it. */
async function withExam({ engine, store }: Page, files: Files): Promise<Files> {
  const hasExam = (await engine.call("exams", {}, files)).value.length > 0;
  const kept = store.paths(SOURCE).map((path) => [nameOf(path), store.file(path) ?? new Uint8Array()] as const);
  return hasExam ? files : new Map([...kept, ...files]);
}

function downloads(page: Page, trouble: HTMLElement): HTMLElement {
  const { say, store } = page;
  const files = new Map([...store.filesFor([MADE])].filter(([path]) => path.startsWith(`${MADE}/`)));
  const whole = () => attempt(say, trouble, () => downloadZip(page, "exam.zip", files));
  const single = [...files]
    .filter(([path]) => path.split("/").length === 2 && !path.endsWith(".toml"))
    .map(([path, bytes]) => button(nameOf(path), () => download(nameOf(path), bytes)));
  const buttons = row(button(say.downloadExam, whole, "main"), ...single);
  return h("section", { hidden: files.size === 0 }, h("h2", {}, say.downloads), buttons, h("p", {}, say.keepExam));
}

async function draw(page: Page, root: HTMLElement): Promise<void> {
  const { say, store } = page;
  const file = await examAmong(page, SOURCE);
  const path = file ?? `${SOURCE}/exam.toml`;
  const [roster] = store.paths(ROSTER);
  const [messages, made] = [h("div"), h("div")];
  const count = h("input", { type: "number", min: "1", value: store.get("count", "") });

  const command = () => {
    const sheets = roster ? ["--roster", roster] : count.value ? ["--count", count.value] : [];
    return ["generate", path, "--out", MADE, ...sheets, "--format", store.get("sheets", "docx")];
  };
  const remember = (key: string, value: string) => {
    store.set(key, value);
    page.announce(command());
  };
  count.oninput = () => remember("count", count.value);
  const generate = async () => {
    if (store.paths(MADE).length > 0 && !confirm(say.replaceExam)) {
      return;
    }
    const { value, files } = await run(page, command());
    await store.replace(MADE, new Map([...files].map(([path, bytes]) => [path.slice(MADE.length + 1), bytes])));
    fill(messages, ...value.notes.map((diagnostic) => note(say, diagnostic)));
    fill(made, downloads(page, messages));
    made.querySelector("button")?.focus();
  };
  const verify = () => run(page, ["generate", path, "--out", "trial", "--count", "1"]);
  const formats: [string, string][] = [
    ["docx", "Word"],
    ["html", say.webPage],
    ["latex", "LaTeX"],
    ["typst", "Typst"],
  ];
  const format = select(formats, store.get("sheets", "docx"), (value) => remember("sheets", value));
  const make = button(say.makeSheets, () => attempt(say, messages, generate), "main");
  make.disabled = !file;

  fill(made, downloads(page, messages));
  fill(
    root,
    h("h1", {}, say.setExam),
    folderField(page, say.examFile, SOURCE, (files) => withExam(page, files)),
    button(say.examModel, () => edit(page, { path, model: model(page.lang), adopt() {}, verify })),
    folderField(page, say.roster, ROSTER),
    row(!roster && field(say.count, count), field(say.format, format)),
    make,
    messages,
    made,
    privacy(page),
  );
  page.announce(file ? command() : ["generate"]);
}

export const exam: Screen = (page, root) => void attempt(page.say, root, () => draw(page, root));
