// The desk: one student at a time, with their work beside their key.

import { button, type Child, h, select } from "../dom.ts";
import type { Page } from "../page.ts";
import { nameOf } from "../parts/files.ts";
import { aside, counted, decimal, fraction, notice } from "./controls.ts";
import type { OpenExam, Place } from "./exam.ts";
import { ask } from "./marking.ts";
import type { ClassView, MarkView, Student, Target } from "./protocol.ts";
import { settling, shortcut } from "./settling.ts";
import { files, giveForm } from "./work.ts";

/** What was saved, if the answer that is being drawn comes straight after it. */
let justSaved: HTMLElement | undefined;

const waiting = ({ students }: ClassView) =>
  students.flatMap(({ answers }) => answers).filter(({ is_waiting }) => is_waiting).length;

/** The next answer that needs the teacher. Who has marked a paper copy then goes on to the next who has no mark. */
function following(view: ClassView, from: Target | undefined): Target | undefined {
  const all = view.students.flatMap((student, index) =>
    student.answers.map((answer, question) => ({ student, answer, target: { student: index, question } })),
  );
  const at = all.findLastIndex(
    ({ target }) => from && target.student === from.student && target.question <= (from.question ?? Infinity),
  );
  const onward = [...all.slice(at + 1), ...all.slice(0, at + 1)];
  const isOnPaper = from && view.students[from.student]?.has_files === false;
  const unmarked = onward.find(({ student }) => isOnPaper && !student.has_files && student.paper.points === null);
  const waits = onward.filter(({ answer }) => answer.is_waiting);
  return (waits.find(({ target }) => target.student === from?.student) ?? waits[0] ?? unmarked)?.target;
}

function targetOf(view: ClassView, place: Place): Target {
  const student = view.students.findIndex(({ label }) => label === place.student);
  const answers = view.students[student]?.answers;
  if (!answers) {
    return following(view, undefined) ?? { student: 0, question: 0 };
  }
  const { question } = place;
  const isThere = question === null || (question !== undefined && question < answers.length);
  return {
    student,
    question: isThere
      ? question
      : Math.max(
          0,
          answers.findIndex(({ is_waiting }) => is_waiting),
        ),
  };
}

const placeOf = (view: ClassView, { student, question }: Target): Place => ({
  step: "desk",
  student: view.students[student]?.label,
  question,
});

export function shownMark(page: Page, { points, is_waiting, is_decided }: MarkView): string {
  return points === null ? (is_waiting ? "?" : "–") : decimal(page, points) + (is_decided ? " ✓" : "");
}

/** The loose files come first, and then the students. */
function navigator({ page, go }: OpenExam, view: ClassView, current: number, ...rest: Child[]): HTMLElement {
  const { say } = page;
  const sign = ({ paper }: Student) => (paper.is_waiting ? "● " : "");
  const stops: [Place, string][] = [
    ...view.loose.map((file): [Place, string] => [{ file }, `● ${nameOf(file)}`]),
    ...view.students.map((own): [Place, string] => [{ student: own.label }, sign(own) + own.label]),
  ];
  const open = (index: number) => go({ step: "desk", ...stops[(index + stops.length) % stops.length]?.[0] });
  const choices = stops.map(([, label], index): [string, string] => [String(index), label]);
  const chooser = select(choices, String(current), (index) => open(Number(index)));
  const step = (sign: string, phrase: string, by: number) => {
    const [letter = "", ariaLabel] = phrase.split("|");
    return shortcut(
      Object.assign(
        button(sign, () => open(current + by)),
        { ariaLabel, title: ariaLabel },
      ),
      letter,
    );
  };
  const left = [
    waiting(view) > 0 && counted(page, waiting(view), say.marksToSettle),
    view.loose.length > 0 && counted(page, view.loose.length, say.looseFiles),
  ].filter(Boolean);
  return h(
    "div",
    { className: "navigator" },
    h(
      "div",
      { className: "who" },
      step("‹", say.previousStudent, -1),
      Object.assign(chooser, { ariaLabel: say.student }),
      step("›", say.nextStudent, 1),
    ),
    ...rest,
    h("p", { role: "status", className: left.length > 0 ? "left" : "left none" }, left.join(" · ") || say.allSettled),
  );
}

function questionTabs({ page, go }: OpenExam, view: ClassView, student: Student, target: Target): HTMLElement {
  const tab = (label: string, mark: MarkView, most: number, question: number | null) => {
    const control = button(
      label,
      () => go(placeOf(view, { ...target, question })),
      mark.is_waiting && question !== null ? "waiting" : "",
    );
    control.append(h("small", {}, `${shownMark(page, mark)} / ${decimal(page, most)}`));
    return Object.assign(control, { ariaPressed: String(question === target.question) });
  };
  const tabs = view.questions.map(({ subject, points }, index) =>
    tab(subject, student.answers[index] as MarkView, points, index),
  );
  return h("div", { className: "parts" }, ...tabs, tab(page.say.wholePaper, student.paper, view.out_of, null));
}

async function looseFile(exam: OpenExam, view: ClassView, path: string): Promise<HTMLElement[]> {
  const { say } = exam.page;
  const form = giveForm(exam, view, path);
  Object.assign(form.querySelector("select")?.dataset ?? {}, { first: "" });
  return [
    navigator(exam, view, view.loose.indexOf(path)),
    h(
      "section",
      { className: "pane work", tabIndex: 0, ariaLabel: say.work },
      ...files(exam, view, await ask(exam, "file", { path }), []),
    ),
    h(
      "div",
      { className: "pane giving" },
      notice(say.looseHint),
      view.students.length > 0 ? form : aside(say.nobodyYet),
    ),
  ];
}

async function paper(exam: OpenExam, view: ClassView, target: Target): Promise<HTMLElement[]> {
  const { page, go } = exam;
  const { say } = page;
  const student = view.students[target.student] as Student;
  const question = view.questions[target.question ?? -1];
  const outOf = question?.points ?? view.out_of;
  const saved = justSaved;
  justSaved = undefined;
  const answer = (await ask(exam, "answer", target)).value;
  const quotes = answer.doubts.flatMap(({ quote }) => quote ?? []);
  const work = files(exam, view, await ask(exam, "work", { student: target.student }), quotes);
  const onSaved = async (points: number) => {
    const now = (await ask(exam, "class", {}).catch(() => undefined))?.value ?? view;
    const said = `✓ ${student.name} – ${fraction(page, points, outOf)}`;
    const back = button(say.lookAgain, () => go(placeOf(view, target)), "link");
    justSaved = h("p", { className: "saved", role: "status" }, said, " ", back);
    await go(placeOf(now, following(now, target) ?? target));
  };
  const name = `${student.label}:${question?.id ?? ""}`;
  const form = await settling(exam, {
    target,
    answer,
    outOf,
    name,
    text: question?.text ?? [],
    followsASave: Boolean(saved),
    onSaved,
  });
  const facts = [student.code && `${say.variant} ${student.code}`, ...student.remarks].filter(Boolean).join(" · ");
  return [
    navigator(exam, view, view.loose.length + target.student, questionTabs(exam, view, student, target), saved),
    h(
      "section",
      { className: "pane work", tabIndex: 0, ariaLabel: say.work },
      h("h2", {}, student.label, " ", h("small", {}, facts)),
      ...work,
      work.length === 0 && aside(say.noFiles),
    ),
    form,
  ];
}

/** A mark has no letters, so in its field too a letter is a command. */
function pressShortcut(event: KeyboardEvent): void {
  const isTyping = (event.target as Element).matches(
    "select, textarea, input:not(#mark, [type=checkbox], [type=radio])",
  );
  if (!isTyping && /^[a-z]$/i.test(event.key) && !(event.ctrlKey || event.metaKey || event.altKey)) {
    const selector = `[aria-keyshortcuts="${event.key.toUpperCase()}"]`;
    const control = (event.currentTarget as Element).querySelector<HTMLElement>(selector);
    if (control) {
      event.preventDefault();
      control.click();
    }
  }
}

export async function desk(exam: OpenExam): Promise<HTMLElement> {
  const { page, folder, place } = exam;
  const view = (await ask(exam, "class", {})).value;
  const file = view.loose.find((path) => path === place.file) ?? (place.student ? undefined : view.loose[0]);
  if (!file && view.students.length === 0) {
    return h("div", { className: "step" }, notice(page.say.nobodyYet));
  }
  const target = targetOf(view, place);
  // A reload comes back to this very answer, whatever has been settled meanwhile.
  Object.assign(place, file ? { file } : placeOf(view, target));
  page.store.setOfTab("place", { ...place, exam: folder.id });
  const parts = await (file ? looseFile(exam, view, file) : paper(exam, view, target));
  return h("div", { className: "step desk", onkeydown: pressShortcut }, ...parts);
}
