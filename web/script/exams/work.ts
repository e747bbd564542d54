// A student's files, with their pictures and the doubted words, and the way to give one to someone.

import { button, field, h, row, select } from "../dom.ts";
import { article } from "../parts/documents.ts";
import { download, nameOf } from "../parts/files.ts";
import type { Bytes, Reply } from "../protocol.ts";
import { notice } from "./controls.ts";
import type { OpenExam } from "./exam.ts";
import { ask } from "./marking.ts";
import type { ClassView, FileView } from "./protocol.ts";

/** A quote may be cut short, may space its words otherwise, and may run over several cells. */
function markQuote(root: HTMLElement, quote: string): void {
  const words = quote
    .replace(/…$/, "")
    .split(/[\s|]+/)
    .filter(Boolean);
  const escaped = words.map((word) => word.replace(/[.*+?^${}()|[\]\\]/g, "\\$&")).join("[\\s|]*");
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])${escaped}${quote.endsWith("…") ? "" : "(?![\\p{L}\\p{N}])"}`, "gu");
  const [walker, nodes] = [document.createTreeWalker(root, NodeFilter.SHOW_TEXT), [] as Text[]];
  while (words.length > 0 && walker.nextNode()) {
    nodes.push(walker.currentNode as Text);
  }
  const whole = nodes.map(({ data }) => data).join("|");
  const spans = [...whole.matchAll(pattern)].map(({ index, 0: found }) => [index, index + found.length] as const);
  let offset = 0;
  for (const node of nodes) {
    const { length } = node;
    // From the last, so that the places of the others stay good.
    for (const [start, end] of spans.toReversed()) {
      const [from, to] = [Math.max(0, start - offset), Math.min(length, end - offset)];
      if (from < to) {
        const range = new Range();
        range.setStart(node, from);
        range.setEnd(node, to);
        range.surroundContents(h("mark"));
      }
    }
    offset += length + 1;
  }
}

function picture({ page: { say } }: OpenExam, name: string, bytes: Bytes): HTMLElement {
  const src = URL.createObjectURL(new Blob([bytes]));
  const image = h("img", { src, alt: name, onload: () => URL.revokeObjectURL(src) });
  const frame = h("div", { className: "photo" }, image);
  let quarters = 0;
  const turn = () => {
    quarters = (quarters + 1) % 4;
    frame.dataset.quarters = String(quarters);
    frame.style.setProperty("--ratio", String(image.naturalWidth / image.naturalHeight));
  };
  const zoom = button(say.zoom, () => {
    zoom.ariaPressed = String(frame.classList.toggle("zoomed"));
  });
  return h("figure", {}, row(button(say.turn, turn), zoom), h("div", { className: "wide" }, frame));
}

export function giveForm(exam: OpenExam, view: ClassView, path: string): HTMLElement {
  const { page, folder, act, go } = exam;
  const { say } = page;
  const listed = view.students.map(({ label }, index): [string, string] => [String(index), label]);
  const chooser = Object.assign(select([["", say.chooseStudent], ...listed], "", Boolean), { required: true });
  const give = async () => {
    const student = Number(chooser.value);
    await folder.change((await ask(exam, "give", { path, student })).files);
    const label = view.students[student]?.label;
    const others = view.loose.filter((other) => other !== path);
    const place = view.loose.includes(path) && others.length > 0 ? { file: others[0] } : { student: label };
    void go({ step: "desk", ...place }, notice(`${nameOf(path)} → ${label}`, "right"));
  };
  const onsubmit = (event: Event) => {
    event.preventDefault();
    return act(give);
  };
  return h("form", { onsubmit }, row(field(say.whoseFile, chooser), h("button", { className: "main" }, say.give)));
}

export function files(exam: OpenExam, view: ClassView, work: Reply<FileView[]>, quotes: string[]): HTMLElement[] {
  const { page, folder, place, act, go } = exam;
  const { say } = page;
  return work.value.map(({ path, text, gift }) => {
    const name = nameOf(path);
    const content = article(text);
    for (const quote of quotes) {
      markQuote(content, quote);
    }
    const pictures = [...work.files].filter(([other]) => other.startsWith(`${path}/`));
    const takeBack = async () => {
      await folder.change(new Map([[gift, null]]));
      void go(place);
    };
    const tools = h(
      "details",
      {},
      h("summary", {}, name),
      row(
        button(say.download, () => download(name, work.files.get(path) ?? new Uint8Array())),
        folder.files.has(gift) && button(say.takeBack, () => act(takeBack)),
      ),
      !view.loose.includes(path) && giveForm(exam, view, path),
    );
    return h("div", { className: "file" }, tools, content, ...pictures.map(([, bytes]) => picture(exam, name, bytes)));
  });
}
