// The class's marks, and the files that go to the office, to Moodle and to the students.

import { button, field, fill, h, row } from "../dom.ts";
import { article } from "../parts/documents.ts";
import { download, downloadZip, nameOf, opener } from "../parts/files.ts";
import type { Changes } from "../records.ts";
import { action, aside, card, counted, decimal, notes, notice, trouble } from "./controls.ts";
import { shownMark } from "./desk.ts";
import { EARLIER_MARKS, fileName, type OpenExam, SOURCE, setting, titleOf, WORKSHEET, withSetting } from "./exam.ts";
import { ask } from "./marking.ts";
import type { ClassView, MarkView, Options, Student } from "./protocol.ts";

function marks({ page, go }: OpenExam, view: ClassView): HTMLElement {
  const { say } = page;
  const headings = [
    say.student,
    `${say.mark} / ${decimal(page, view.out_of)}`,
    ...view.questions.map(({ subject, points }) => `${subject} / ${decimal(page, points)}`),
  ];
  const cell = (mark: MarkView) => h("td", { className: mark.is_waiting ? "waiting" : "" }, shownMark(page, mark));
  const line = ({ label, remarks, paper, answers }: Student) => {
    const open = button(label, () => go({ step: "desk", student: label }), "link");
    const name = h("th", { scope: "row" }, open, h("small", {}, remarks.join(" · ")));
    return h("tr", {}, name, cell(paper), ...answers.map(cell));
  };
  const head = h("thead", {}, h("tr", {}, ...headings.map((heading) => h("th", { scope: "col" }, heading))));
  const table = h("table", { className: "grid marks" }, head, h("tbody", {}, ...view.students.map(line)));
  return h("div", {}, h("div", { className: "wide" }, table), aside(say.marksLegend));
}

/** `run` gives what `check` writes with some options, from the exam as it now is. */
function exporter({ page, folder, act }: OpenExam) {
  const messages = h("div");
  const run = async (options: Options) => {
    const { files } = (await page.store.exams.read(folder.id)) ?? folder;
    const reply = await page.engine.call("check", { lang: page.lang, options }, files);
    fill(messages, notes(page, reply.value));
    return { ...reply, stem: fileName(await titleOf(page, files.get(SOURCE))) };
  };
  const offer = (label: string, whyNot: string | false, work: () => Promise<unknown>, className = "") =>
    action(label, whyNot, () => act(() => work().catch((error) => fill(messages, trouble(page, error)))), className);
  return { messages, run, offer };
}

function change({ folder, act, go }: OpenExam, changes: Changes): Promise<void> {
  return act(async () => {
    await folder.change(changes);
    void go({ step: "results" });
  });
}

function downloads(exam: OpenExam, whyNot: string | false): HTMLElement {
  const { page, folder } = exam;
  const { say } = page;
  const { messages, run, offer } = exporter(exam);
  const gradebook = (extension: string) => async () => {
    const { output, stem } = await run([["output", `gradebook.${extension}`]]);
    download(`${stem}.${extension}`, output);
  };
  const feedback = async () => {
    const { files, stem } = await run([["feedback", "feedback"]]);
    await downloadZip(page, `${stem}-feedback.zip`, files);
  };
  const outOf = h("input", { id: "out-of", inputMode: "decimal", value: setting(folder, "out-of") });
  outOf.onchange = () => change(exam, new Map([withSetting("out-of", outOf.value.trim().replace(",", "."))]));
  const earlier = folder.files.get(EARLIER_MARKS);
  return card(
    say.downloads,
    row(
      offer(`${say.gradebook} (Excel)`, whyNot, gradebook("xlsx"), "main"),
      offer(`${say.gradebook} (CSV)`, whyNot, gradebook("csv")),
      offer(say.feedback, whyNot, feedback),
    ),
    messages,
    field(say.outOf, outOf),
    earlier &&
      notice(
        say.earlierMarks,
        "",
        button(say.download, () => download(nameOf(EARLIER_MARKS), earlier)),
      ),
  );
}

function moodle(exam: OpenExam, whyNot: string | false): HTMLElement {
  const { page, folder } = exam;
  const { say } = page;
  const { messages, run, offer } = exporter(exam);
  const [worksheet = ""] = folder.paths(WORKSHEET);
  const filled = async () => {
    const { output } = await run([
      ["worksheet", worksheet],
      ["output", "filled.csv"],
    ]);
    download(`filled-${nameOf(worksheet)}`, output);
  };
  const feedback = async () => {
    const { files } = await run([["feedback", "feedback.zip"]]);
    download("feedback.zip", files.get("feedback.zip") ?? new Uint8Array());
  };
  const remove = button(say.remove, () => change(exam, folder.replacing(WORKSHEET, new Map())));
  const open = opener(say.openWorksheet, say.openWorksheet, (files) =>
    change(exam, folder.replacing(WORKSHEET, new Map([...files].slice(0, 1)))),
  );
  return card(
    "Moodle",
    aside(say.moodleHint),
    row(worksheet && h("span", { className: "chosen" }, nameOf(worksheet)), open, worksheet && remove),
    row(
      offer(say.filledWorksheet, whyNot || (!worksheet && say.needsWorksheet), filled),
      offer(say.moodleFeedback, whyNot, feedback),
    ),
    messages,
  );
}

export async function results(exam: OpenExam): Promise<HTMLElement> {
  const { page, go } = exam;
  const { say } = page;
  // The fields of this screen may be what is at fault, so it is drawn even then.
  const view = await ask(exam, "class", {}).then(
    ({ value }) => value,
    (error) => trouble(page, error),
  );
  const shown = (whyNot: string | false, ...cards: HTMLElement[]) =>
    h(
      "div",
      { className: "step results" },
      h("div", { className: "pane" }, ...cards),
      h("div", { className: "pane" }, downloads(exam, whyNot), moodle(exam, whyNot)),
    );
  if (view instanceof HTMLElement) {
    return shown(say.noMarksYet, view);
  }
  const waiting = view.students.filter(({ paper }) => paper.is_waiting).length;
  const hasMarks = view.students.some(({ has_files, paper }) => has_files || paper.points !== null);
  const onward = button(say.toDesk, () => go({ step: "desk" }));
  const table = card(
    say.theMarks,
    waiting > 0 && notice(`${counted(page, waiting, say.papersToSettle)}. ${say.keptOut}`, "", onward),
    view.loose.length > 0 && notice(counted(page, view.loose.length, say.looseFiles)),
    notes(page, view.notes),
    view.students.length > 0 ? marks(exam, view) : aside(say.nobodyYet),
  );
  const statistics = hasMarks ? (await ask(exam, "statistics", {})).value : "";
  const report = statistics ? [h("section", { className: "card report" }, article(statistics))] : [];
  return shown(!hasMarks && say.noMarksYet, table, ...report);
}
