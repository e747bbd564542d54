// Editing an exam's file, which is kept and checked as it is typed.

import { button, decode, dialog, encode, fill, h, row } from "../dom.ts";
import { Outdated } from "../engine.ts";
import type { Page } from "../page.ts";
import type { Bytes } from "../protocol.ts";
import { download, nameOf } from "./files.ts";
import { TextEditor } from "./text-editor.ts";

const PAUSE_MS = 300;

export interface Draft {
  path: string;
  file: { read(): Bytes | undefined; keep(bytes: Bytes): Promise<unknown> };
  /** Fails if the stored file has a fault. */
  verify(): Promise<unknown>;
}

/** The library knows the encodings in which people save a file. */
export async function textOf(page: Page, bytes: Bytes | undefined): Promise<string> {
  return bytes ? decode((await page.engine.call("text", {}, new Map([["file", bytes]]))).output) : "";
}

export async function edit(page: Page, { path, file, verify }: Draft): Promise<void> {
  const { say } = page;
  const original = await textOf(page, file.read());
  const verdict = h("div", { className: "verdict", ariaLive: "polite" });
  let timer: number | undefined;

  const check = async () => {
    page.engine.abandon(new Outdated());
    try {
      await verify();
      fill(verdict, h("p", { className: "message right" }, say.noFault));
    } catch (error) {
      if (!(error instanceof Outdated)) {
        fill(verdict, editor.report(say, error));
      }
    }
  };
  const save = () => file.keep(encode(editor.area.value));
  const changed = () => {
    void save();
    clearTimeout(timer);
    timer = window.setTimeout(check, PAUSE_MS);
  };
  const editor = new TextEditor(say.problemText, original, changed);
  let isApplied = false;
  const apply = async () => {
    await save();
    isApplied = true;
    box.close();
  };
  const keep = button(say.download, () => download(nameOf(path), encode(editor.area.value)));
  const box = dialog(nameOf(path), say.close, editor.element, verdict, row(button(say.apply, apply, "main"), keep));
  box.className = "editor";
  box.onclose = async () => {
    clearTimeout(timer);
    const isChanged = editor.area.value !== original.replaceAll("\r", "");
    if (!isApplied && isChanged && !confirm(say.keepChanges)) {
      await file.keep(encode(original));
    }
    page.refresh();
  };
  await check();
}
