// The table and the result, for Word, Markdown, LaTeX or Typst.

import { withoutSwitch, withValues } from "../command.ts";
import { button, decode, dialog, field, fill, h, row, select } from "../dom.ts";
import { type Page, run } from "../page.ts";
import { commandOf, takes } from "../setup.ts";
import { article } from "./documents.ts";
import { download } from "./files.ts";
import { attempt } from "./messages.ts";

/** Each format's label, and the extension of its file. */
const FORMATS: Record<string, [string, string]> = {
  docx: ["Word", "docx"],
  markdown: ["Markdown", "md"],
  latex: ["LaTeX", "tex"],
  typst: ["Typst", "typ"],
};

/** Whether a command's output is one document, which it can write in any format. */
export function isDocument(page: Page, words: string[]): boolean {
  const command = commandOf(page, words);
  const asksHelp = words.includes("--help") || words.includes("-h");
  return takes(command, "--format") && command?.name !== "generate" && !asksHelp;
}

/** The newer clipboard is closed to a page that a phone opens from a chat. */
function toClipboard(contents: Record<string, string>): boolean {
  const write = (event: ClipboardEvent) => {
    event.preventDefault();
    for (const [type, content] of Object.entries(contents)) {
      event.clipboardData?.setData(type, content);
    }
  };
  document.addEventListener("copy", write);
  const isDone = document.execCommand("copy");
  document.removeEventListener("copy", write);
  return isDone;
}

/** A document without its figures and the player's controls, which Word would paste as stray text. */
function wordsAlone(markup: string): HTMLElement {
  const content = article(markup);
  for (const part of content.querySelectorAll(".stage, .captions, nav, figure, [data-notice]")) {
    part.remove();
  }
  return content;
}

export function offerCopy(page: Page, given: string[]): void {
  const { say } = page;
  // These only change the figure, and a format with no figure refuses them.
  const words = ["--tree", "--code"].reduce(withoutSwitch, withValues(withValues(given, "-o", []), "--output", []));
  const hasFormats = isDocument(page, words);
  const place = h("div", { className: "scrolls" });
  const output = async (format: string) =>
    (await run(page, hasFormats ? withValues(words, "--format", [format]) : words)).output;

  const show = async (format: string) => {
    const isWord = format === "docx";
    const text = decode(await output(isWord ? "markdown" : format));
    const preview = isWord ? wordsAlone(decode(await output("html"))) : h("pre", {}, text);
    const contents = { "text/plain": text, ...(isWord && { "text/html": preview.innerHTML }) };
    const status = h("span", { role: "status" });
    const copy = () => fill(status, toClipboard(contents) ? say.copied : say.notCopied);
    const save = async () => download(`${words[0]}.${FORMATS[format]?.[1] ?? "txt"}`, await output(format));
    const buttons = row(
      button(say.copy, copy, "main"),
      button(say.download, () => attempt(say, status, save)),
      status,
    );
    for (const part of [preview, ...preview.querySelectorAll<HTMLElement>(".wide")]) {
      part.tabIndex = 0;
    }
    fill(place, text.trim() ? buttons : h("p", { className: "message" }, say.nothingToCopy), preview);
  };
  const choose = (format: string) => attempt(say, place, () => show(format));
  const labels = Object.entries(FORMATS).map(([format, [label]]): [string, string] => [format, label]);
  dialog(say.copyTable, say.close, hasFormats && field(say.copyFor, select(labels, "docx", choose)), place);
  void choose(hasFormats ? "docx" : "text");
}
