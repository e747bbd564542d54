// Settling one answer after another, with the student's work beside the proposed mark.

import { button, field, fill, h, row, select } from "../dom.ts";
import type { Page } from "../page.ts";
import type { Bytes } from "../protocol.ts";
import { type Decision, type Decisions, isAbout } from "./decisions.ts";
import { article } from "./documents.ts";
import { download, nameOf } from "./files.ts";
import { attempt } from "./messages.ts";

/** An item of `answers`, in the JSON of `check`. */
export interface Answer {
  handed_in: string[];
  student: string;
  id: string | null;
  question: string;
  algorithm: string;
  points: number | null;
  out_of: number;
  sure: boolean;
  doubts: { place: string; cause: string }[];
  findings: { why: string }[];
}

export interface Review {
  answers: Answer[];
  /** The paths that `check` was given, among which each student's work is. */
  handedIn: string[];
  decisions: Decisions;
  onDecision(): void;
}

const FINDINGS_SHOWN = 6;

const subjectOf = ({ id, student, question }: Answer) =>
  id === null ? { student, question } : { student: id, name: student, question };

function picture(path: string, bytes: Bytes): HTMLElement | undefined {
  if (!/\.(png|jpe?g|gif|webp)$/i.test(path)) {
    return undefined;
  }
  const src = URL.createObjectURL(new Blob([bytes]));
  return h("img", { src, alt: nameOf(path), onload: () => URL.revokeObjectURL(src) });
}

function work(page: Page, answers: string[], answer: Answer): HTMLElement {
  const place = h("div", { className: "work", tabIndex: 0 });
  void attempt(page.say, place, async () => {
    const request = { answers, places: answer.handed_in, lang: page.lang };
    const { value, files } = await page.engine.call("work", request, page.store.filesFor(answers));
    for (const { path, page: markup } of value) {
      const bytes = files.get(path) ?? new Uint8Array();
      const save = button(`${page.say.download} ${nameOf(path)}`, () => download(nameOf(path), bytes));
      place.append(save, picture(path, bytes) ?? article(markup));
    }
  });
  return h("section", {}, h("h3", {}, page.say.work), place);
}

function proposal(page: Page, answer: Answer, decisions: Decisions, onChange: () => void) {
  const { say, store } = page;
  const subject = subjectOf(answer);
  const saved = decisions.all().find((decision) => isAbout(decision, subject));
  const draft = store.get<(Decision & { sitting: number }) | null>("unsavedMark", null);
  const earlier = draft?.sitting === decisions.sitting && isAbout(draft, subject) ? draft : saved;
  const proposed = answer.points === null ? "" : String(Number(answer.points.toFixed(2)));
  const range = { min: "0", max: String(answer.out_of), step: "any" };
  const mark = h("input", { type: "number", required: true, value: earlier?.mark ?? proposed, ...range });
  const comment = h("input", { value: earlier?.comment ?? "" });
  const typed = () => ({ ...subject, mark: mark.value, outOf: answer.out_of, comment: comment.value });
  const oninput = () => store.set("unsavedMark", { ...typed(), sitting: decisions.sitting });
  const change = (work: () => void) => {
    work();
    store.set("unsavedMark", null);
    onChange();
  };
  const onsubmit = (event: Event) => {
    event.preventDefault();
    change(() => decisions.add(typed()));
  };
  const withdraw = saved && button(say.withdrawMark, () => change(() => decisions.withdraw(subject)));
  const shown = proposed ? `${Number(proposed).toLocaleString(page.lang)} / ${answer.out_of}` : say.noProposal;
  return h(
    "form",
    { onsubmit, oninput },
    h("h3", {}, `${say.proposed} – ${shown}`),
    ...answer.doubts.map(({ place, cause }) => h("p", { className: "message" }, cause, h("small", {}, ` ${place}`))),
    h("ul", {}, ...answer.findings.slice(0, FINDINGS_SHOWN).map(({ why }) => h("li", {}, why))),
    field(`${say.yourMark} / ${answer.out_of}`, mark),
    field(say.comment, comment),
    row(h("button", { className: "main" }, say.saveMark), withdraw),
  );
}

/** Marks that were given on other files count here only if the teacher says so. */
function offerEarlier({ say, refresh }: Page, { answers, decisions }: Review): HTMLElement | undefined {
  const fits = (decision: Decision) =>
    answers.some((answer) => isAbout(subjectOf(answer), decision) && answer.out_of === decision.outOf);
  const earlier = decisions.all().length === 0 ? decisions.earlier().filter(fits) : [];
  const adopt = () => {
    for (const decision of earlier) {
      decisions.add(decision);
    }
    refresh();
  };
  const offer = button(`${say.useEarlier} (${earlier.length})`, adopt);
  return earlier.length > 0 ? h("div", { className: "message" }, h("p", {}, say.earlierMarks), offer) : undefined;
}

export function doubts(page: Page, review: Review): HTMLElement {
  const [{ say }, { answers, handedIn, decisions, onDecision }] = [page, review];
  let decided = decisions.all();
  const decisionOn = (answer: Answer) => decided.find((decision) => isAbout(subjectOf(answer), decision));
  const earlier = offerEarlier(page, review);
  const waiting = () => answers.filter((answer) => !answer.sure && !decisionOn(answer));
  const everything = h("input", { type: "checkbox", onchange: () => show(waiting()[0]) });
  const [status, chooser, desk] = [h("p", { role: "status" }), row(), h("div", { className: "desk" })];

  const goOn = (answer: Answer) => {
    decided = decisions.all();
    earlier?.remove();
    show(waiting()[0] ?? (decisionOn(answer) || everything.checked ? answer : undefined));
    desk.querySelector("input")?.focus();
    onDecision();
  };
  const open = (answer: Answer | undefined) => {
    const form = answer && proposal(page, answer, decisions, () => goOn(answer));
    fill(desk, answer && work(page, handedIn, answer), form);
  };
  const show = (wanted: Answer | undefined) => {
    const listed = answers.filter((answer) => everything.checked || !answer.sure || decisionOn(answer));
    const current = wanted ?? listed[0];
    const choices = listed.map((answer, index): [string, string] => [
      String(index),
      `${decisionOn(answer) ? "✓ " : ""}${answer.student} – ${answer.question} (${answer.algorithm})`,
    ]);
    fill(status, waiting().length > 0 ? `${say.left} ${waiting().length}` : say.noDoubt);
    const choose = (index: string) => open(listed[Number(index)]);
    fill(chooser, current && field(say.paper, select(choices, String(listed.indexOf(current)), choose)));
    open(current);
  };
  show(waiting()[0]);
  const filter = h("label", { className: "switch" }, everything, say.everyAnswer);
  return h("section", { className: "doubts" }, h("h2", {}, say.doubts), earlier, status, filter, chooser, desk);
}
