// Making the sheets and their keys, and handing them over.

import { button, field, fill, h, row, select } from "../dom.ts";
import { download, downloadZip, nameOf } from "../parts/files.ts";
import type { Files } from "../protocol.ts";
import { action, aside, notes, notice, trouble } from "./controls.ts";
import {
  CLASS_LIST,
  DECISIONS,
  hasSheets,
  type OpenExam,
  PAPERS,
  PROBLEMS,
  revise,
  SHEETS,
  setting,
  withSetting,
} from "./exam.ts";
import type { ExamValues, Options } from "./protocol.ts";

/** The files that the library makes, by their paths in the exam's own folder. */
export async function generate({ page }: OpenExam, given: Files, options: Options) {
  const { value, files } = await page.engine.call("sheets", { lang: page.lang, options }, given);
  return { said: value, files: new Map([...files].map(([path, bytes]) => [path.replace(/^[^/]*\//, ""), bytes])) };
}

/** Asks the teacher, if these sheets would undo something. */
async function mayReplace({ page: { say, store }, folder }: OpenExam, sheets: Files): Promise<boolean> {
  const now = (await store.exams.read(folder.id)) ?? folder;
  const maps = [...now.under(`${SHEETS}/problems`, `${SHEETS}/boards`)];
  const warnings = [
    maps.some(([path, bytes]) => sheets.get(path.slice(SHEETS.length + 1))?.join() !== bytes.join()) && say.otherMaps,
    hasSheets(now) && now.under(PAPERS, DECISIONS).size > 0 && say.hasPapers,
  ].filter(Boolean);
  return warnings.length === 0 || confirm([...warnings, say.goOn].join("\n\n"));
}

function downloads({ page, folder, act }: OpenExam): HTMLElement {
  const { say } = page;
  const labels = { "all-sheets": say.allSheets, "all-keys": say.allKeys, roster: say.whoHasWhich };
  const single = Object.entries(labels).flatMap(([stem, label]) => {
    const found = [...folder.files].filter(([path]) => path.startsWith(`${SHEETS}/${stem}.`));
    return found.map(([path, bytes]) => button(label, () => download(nameOf(path), bytes)));
  });
  const zipped = (label: string, name: string) => {
    const files = folder.under(`${SHEETS}/${name}`);
    const inside = new Map([...files].map(([path, bytes]) => [nameOf(path), bytes]));
    return files.size > 0 && button(label, () => act(() => downloadZip(page, `${name}.zip`, inside)));
  };
  return h(
    "div",
    {},
    row(...single, zipped(say.eachSheet, "sheets"), zipped(say.eachKey, "keys")),
    aside(say.keepKeys),
  );
}

/** `update` is to be called once a change to the exam is stored. With no `values`, its file has a fault. */
export function sheetFields(exam: OpenExam, values: ExamValues | undefined) {
  const { page, folder, act } = exam;
  const { say } = page;
  const [state, messages] = [h("div"), h("div")];
  const format = () => setting(folder, "format") || "docx";

  const make = async () => {
    const options: Options = [
      ["format", format()],
      ["count", setting(folder, "count")],
    ];
    try {
      const given = options.filter(([, value]) => value);
      const { said, files } = await generate(exam, folder.under(PROBLEMS, CLASS_LIST, SHEETS), given);
      if (!(await mayReplace(exam, files))) {
        return;
      }
      await folder.change(new Map([...folder.replacing(SHEETS, files), withSetting("changed", "")]));
      fill(messages, notice(say.sheetsReady, "right"), notes(page, said));
    } catch (error) {
      fill(messages, trouble(page, error));
    }
    draw();
    state.querySelector("button")?.focus();
    state.scrollIntoView({ block: "nearest" });
  };
  const whyNot = () => {
    const hasNumber = folder.paths(CLASS_LIST).length > 0 || setting(folder, "count") || values?.variants?.count;
    const hasVariants = values?.questions?.some((question) => !question.problem && !question["by-hand"]);
    return (!values && say.mendFirst) || (Boolean(hasVariants) && !hasNumber && say.needsClass);
  };
  const draw = () => {
    const isMade = hasSheets(folder);
    const isChanged = isMade && Boolean(setting(folder, "changed"));
    const label = isMade ? say.remakeSheets : say.makeSheets;
    const maker = action(label, whyNot(), () => act(make), isMade && !isChanged ? "" : "main");
    fill(state, isChanged && notice(say.sheetsAreOld), row(maker), messages, isMade && downloads(exam));
  };
  const update = () => {
    fill(messages);
    draw();
  };
  const keep = (name: "count" | "format", value: string) =>
    act(() => revise(folder, new Map([withSetting(name, value.trim())])).then(update));
  const count = h("input", { inputMode: "numeric", value: setting(folder, "count") });
  count.oninput = () => keep("count", count.value);
  const formats: [string, string][] = [
    ["docx", "Word"],
    ["html", say.webPage],
    ["latex", "LaTeX"],
    ["typst", "Typst"],
  ];
  const chooser = select(formats, format(), (value) => keep("format", value));
  draw();
  const fields = row(field(say.format, chooser), field(say.count, count));
  return { element: h("div", {}, fields, aside(say.countHint), state), update };
}
