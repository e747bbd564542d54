// Marks that the teacher types in a spreadsheet, for an exam on paper.

import { button, h, row } from "../dom.ts";
import { download, nameOf, opener } from "../parts/files.ts";
import type { Files } from "../protocol.ts";
import { aside, card, counted, notes, notice } from "./controls.ts";
import { type OpenExam, SHEETS } from "./exam.ts";
import { ask } from "./marking.ts";

const BLANK = `${SHEETS}/marks.xlsx`;

export function spreadsheet(exam: OpenExam): HTMLElement {
  const { page, folder, act, go } = exam;
  const { say } = page;
  const take = async (given: Files) => {
    const [name = ""] = given.keys();
    const { value, files } = await ask(exam, "typed", { name }, new Map([...given].slice(0, 1)));
    if (value.changes === 0 || confirm(`${counted(page, value.changes, say.marksDiffer)} ${say.goOn}`)) {
      await folder.change(new Map([...value.replaced.map((path) => [path, null] as const), ...files]));
      const taken = notice(counted(page, files.size, say.marksTaken), "right");
      void go({ step: "results" }, h("div", {}, taken, notes(page, value.notes)));
    }
  };
  const blank = folder.files.get(BLANK);
  return card(
    say.onPaper,
    aside(say.onPaperHint),
    row(
      blank && button(say.blankMarks, () => download(nameOf(BLANK), blank)),
      opener(say.openMarks, say.openMarks, (files) => act(() => take(files))),
    ),
  );
}
