// The class list, from a file or typed.

import { button, decode, encode, field, fill, h, row } from "../dom.ts";
import { nameOf, opener } from "../parts/files.ts";
import type { Files } from "../protocol.ts";
import { aside, counted, notes, trouble } from "./controls.ts";
import { CLASS_LIST, type OpenExam, revise } from "./exam.ts";

const TYPED = "names.txt";
const NAMES_SHOWN = 5;

export function classList({ page, folder, act }: OpenExam, onChange: () => void): HTMLElement {
  const { say, engine, lang } = page;
  const [place, summary] = [h("div"), h("div", { role: "status" })];
  const describe = async () => {
    const [path = ""] = folder.paths(CLASS_LIST);
    const bytes = folder.files.get(path);
    try {
      const read = bytes && (await engine.call("names", { lang }, new Map([[nameOf(path), bytes]]))).value;
      const names = read?.names.slice(0, NAMES_SHOWN).join(", ") + (read?.names[NAMES_SHOWN] ? "…" : "");
      fill(summary, read && aside(`${counted(page, read.names.length, say.students)} – ${names}`));
      summary.append(notes(page, read?.notes ?? []));
    } catch (error) {
      fill(summary, trouble(page, error));
    }
  };
  const keep = (files: Files, then: () => unknown) =>
    act(async () => {
      await revise(folder, folder.replacing(CLASS_LIST, new Map([...files].slice(0, 1))));
      then();
      onChange();
    });
  const draw = () => {
    const [path] = folder.paths(CLASS_LIST);
    const open = opener(say.openList, say.openList, (files) => keep(files, draw));
    if (path && nameOf(path) !== TYPED) {
      const remove = button(say.remove, () => keep(new Map(), draw));
      fill(place, row(h("span", { className: "chosen" }, nameOf(path)), open, remove), summary);
    } else {
      const area = h("textarea", { rows: 3, value: decode(folder.files.get(path ?? "") ?? new Uint8Array()) });
      area.oninput = () => keep(new Map(area.value.trim() ? [[TYPED, encode(area.value)]] : []), describe);
      fill(place, field(say.typedList, area), row(open), summary);
    }
    void describe();
  };
  draw();
  return place;
}
