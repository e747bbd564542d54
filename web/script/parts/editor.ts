// Editing a TOML file, which is kept and checked as it is typed.

import { button, decode, dialog, encode, fill, h, row, verbatim } from "../dom.ts";
import { Outdated, Refusal } from "../engine.ts";
import type { Page } from "../page.ts";
import type { Bytes } from "../protocol.ts";
import { download, nameOf } from "./files.ts";
import { failure } from "./messages.ts";

const PAUSE_MS = 300;

export interface Draft {
  path: string;
  /** The text to start from, if there is no such file yet. */
  model: string;
  file: { read(): Bytes | undefined; keep(bytes: Bytes): Promise<unknown> };
  /** Fails if the stored file has a fault. */
  verify(): Promise<unknown>;
}

export async function edit(page: Page, { path, model, file, verify }: Draft): Promise<void> {
  const { say } = page;
  const bytes = file.read();
  // The library knows the encodings in which people save a file.
  const text = bytes ? decode((await page.engine.call("text", {}, new Map([[path, bytes]]))).output) : model;
  const area = verbatim(h("textarea", { value: text, ariaLabel: say.problemText, wrap: "off" }));
  const verdict = h("div", { className: "verdict", ariaLive: "polite" });
  let timer: number | undefined;

  const goTo = (start: number, end: number) => {
    area.focus();
    area.setSelectionRange(start, end);
    const lines = (text: string) => text.split("\n").length;
    area.scrollTop =
      (area.scrollHeight * lines(area.value.slice(0, start))) / lines(area.value) - area.clientHeight / 2;
  };
  const check = async () => {
    page.engine.abandon(new Outdated());
    try {
      await verify();
      fill(verdict, h("p", { className: "message right" }, say.noFault));
    } catch (error) {
      const place = error instanceof Refusal && error.diagnostic.place;
      if (!(error instanceof Outdated)) {
        fill(verdict, failure(say, error), place && button(say.showPlace, () => goTo(place.start, place.end)));
      }
    }
  };
  const save = () => file.keep(encode(area.value));
  area.oninput = () => {
    void save();
    clearTimeout(timer);
    timer = window.setTimeout(check, PAUSE_MS);
  };
  const apply = button(say.apply, () => save().then(() => box.close()), "main");
  const keep = button(say.download, () => download(nameOf(path), encode(area.value)));
  const box = dialog(nameOf(path), say.close, area, verdict, row(apply, keep));
  box.className = "editor";
  box.onclose = () => {
    clearTimeout(timer);
    page.refresh();
  };
  if (bytes) {
    await check();
  }
}
