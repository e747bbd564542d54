// The table for Word, Markdown or LaTeX.

import { withValues } from "../command.ts";
import { button, decode, dialog, field, fill, h, row, select } from "../dom.ts";
import { type Page, run } from "../page.ts";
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

export function offerCopy(page: Page, words: string[]): void {
  const { say } = page;
  const place = h("div", { className: "scrolls" });
  const output = async (format: string) => (await run(page, withValues(words, "--format", [format]))).output;

  const show = async (format: string) => {
    const isWord = format === "docx";
    const text = decode(await output(isWord ? "markdown" : format));
    const tables = isWord ? [...article(decode(await output("html"))).querySelectorAll("table")] : [];
    const markup = tables.map((table) => table.outerHTML).join("<br>");
    const status = h("span", { role: "status" });
    const copy = () => {
      const isDone = toClipboard(isWord ? { "text/html": markup, "text/plain": text } : { "text/plain": text });
      fill(status, isDone ? say.copied : say.notCopied);
    };
    const save = async () => download(`${words[0]}.${FORMATS[format]?.[1]}`, await output(format));
    const buttons = row(
      button(say.copy, copy, "main"),
      button(say.download, () => attempt(say, status, save)),
      status,
    );
    fill(place, buttons, ...(isWord ? tables : [h("pre", { tabIndex: 0 }, text)]));
  };
  const choose = (format: string) => attempt(say, place, () => show(format));
  const labels = Object.entries(FORMATS).map(([format, [label]]): [string, string] => [format, label]);
  dialog(say.copyTable, say.close, field(say.copyFor, select(labels, "docx", choose)), place);
  void choose("docx");
}
