// The form that sets an exam, with a sheet beside it that follows each change.

import { button, decode, fill, h, row } from "../dom.ts";
import { Outdated } from "../engine.ts";
import { article } from "../parts/documents.ts";
import { edit } from "../parts/editor.ts";
import type { Bytes } from "../protocol.ts";
import { Conflict } from "../records.ts";
import { classList } from "./class-list.ts";
import { aside, card, conflict, notes, trouble } from "./controls.ts";
import { type OpenExam, PROBLEMS, revise, SOURCE, sourceFile, valuesOf } from "./exam.ts";
import { fieldsOf } from "./fields.ts";
import type { ExamValues, Values } from "./protocol.ts";
import { questionFields } from "./questions.ts";
import { generate, sheetFields } from "./sheets.ts";

const PAUSE_MS = 400;
/** Any will do, so long as the map stays still while the teacher types. */
const SAMPLE_SEED = "123456789012345678901234567890";

const sample = (exam: OpenExam) =>
  generate(exam, exam.folder.under(PROBLEMS), [
    ["format", "html"],
    ["count", "1"],
    ["seed", SAMPLE_SEED],
  ]);

function preview(exam: OpenExam) {
  const [faults, sheet] = [
    h("div", { className: "faults", ariaLive: "polite" }),
    h("div", { className: "sheet", tabIndex: 0 }),
  ];
  let timer: number | undefined;
  const draw = async () => {
    try {
      const { said, files } = await sample(exam);
      fill(sheet, notes(exam.page, said), article(decode(files.get("all-sheets.html") ?? new Uint8Array())));
      fill(faults);
    } catch (error) {
      if (!(error instanceof Outdated)) {
        fill(faults, trouble(exam.page, error));
        fill(sheet);
      }
    }
  };
  const update = () => {
    clearTimeout(timer);
    timer = window.setTimeout(() => sheet.isConnected && draw(), PAUSE_MS);
  };
  return { faults, sheet, update };
}

function editText(exam: OpenExam): Promise<void> {
  const { page, folder, act } = exam;
  // The editor hides the rest of the screen, so it must itself say that its text is not kept.
  let loss: unknown;
  const lose = (error: unknown) => {
    loss = error instanceof Conflict ? conflict(page) : error;
  };
  const keep = (bytes: Bytes) => act(() => revise(folder, sourceFile(bytes)).then(() => lose(undefined), lose));
  const file = { read: () => folder.files.get(SOURCE), keep };
  return edit(page, { path: SOURCE, file, verify: () => (loss ? Promise.reject(loss) : sample(exam)) });
}

/** Stores `values` after each change. Those that come while one is being stored go together. */
function saver({ page, folder, act }: OpenExam, values: ExamValues, onSaved: () => void): () => void {
  let isDue = false;
  const write = async (): Promise<Bytes> => {
    try {
      return (await page.engine.call("write", { values }, sourceFile(folder.files.get(SOURCE)))).output;
    } catch (error) {
      // Leaving the screen ends every request, but what was typed must be kept.
      return error instanceof Outdated ? write() : Promise.reject(error);
    }
  };
  const save = async () => {
    isDue = false;
    await revise(folder, sourceFile(await write()));
    onSaved();
  };
  return () => {
    if (!isDue) {
      isDue = true;
      void act(save);
    }
  };
}

function form(exam: OpenExam, values: ExamValues, onSaved: () => void): HTMLElement[] {
  const { page } = exam;
  const { say } = page;
  const save = saver(exam, values, onSaved);
  const isTable = (value: unknown): value is Values => typeof value === "object" && !Array.isArray(value);
  values.questions = Array.isArray(values.questions) ? values.questions.filter(isTable) : [];
  values.variants = isTable(values.variants) ? values.variants : {};
  const fields = fieldsOf(page, values, save);
  const languages: [string, string][] = [
    ["fr", "Français"],
    ["en", "English"],
  ];
  const title = fields.line(say.title, "title");
  title.addEventListener("input", () =>
    document.getElementById("exam-title")?.replaceChildren(String(values.title ?? say.untitled)),
  );
  return [
    card(
      say.theExam,
      row(title, fields.choice(say.sheetLanguage, "lang", languages)),
      fields.text(say.instructions, "instructions"),
      row(
        fieldsOf(page, values.variants, save).number(say.nodes, "nodes", "7"),
        fields.number(say.round, "round", (0.25).toLocaleString(page.lang)),
      ),
    ),
    card(say.questions, questionFields(exam, values.questions, save)),
  ];
}

export async function settingForm(exam: OpenExam): Promise<HTMLElement> {
  const { page, folder } = exam;
  const { say } = page;
  const values = await valuesOf(page, folder.files.get(SOURCE)).catch(() => undefined);
  const [sheets, shown] = [sheetFields(exam, values), preview(exam)];
  const onSaved = () => {
    sheets.update();
    shown.update();
  };
  shown.update();
  const text = button(say.editText, () => exam.act(async () => void editText(exam)));
  return h(
    "div",
    { className: "step setting" },
    h(
      "div",
      { className: "pane" },
      shown.faults,
      ...(values ? form(exam, values, onSaved) : []),
      row(text, aside(values ? say.editTextHint : say.mendFirst)),
      card(say.theClass, classList(exam, sheets.update)),
      card(say.sheetsAndKeys, sheets.element),
    ),
    h("div", { className: "pane" }, card(say.preview, aside(say.previewHint), shown.sheet)),
  );
}
