// Settling one answer: its doubts, its key, the four ways, and the mark that follows.

import { button, field, fill, h, verbatim } from "../dom.ts";
import { Refusal } from "../engine.ts";
import { article } from "../parts/documents.ts";
import type { Changes } from "../records.ts";
import { aside, decimal, fraction, notice, trouble } from "./controls.ts";
import type { OpenExam } from "./exam.ts";
import { ask } from "./marking.ts";
import type { AnswerView, Doubt, Settlement, Target } from "./protocol.ts";
import { LIKE_THE_KEY, misconceptions, rowTicks, tableEditor } from "./ways.ts";

/** A second press within this time was meant for the answer before. */
const DOUBLE_PRESS_MS = 500;

type Tab = "proposal" | "table" | "rows" | "misconception";

interface Draft {
  way: Settlement;
  comment: string;
}

export interface Settling {
  target: Target;
  answer: AnswerView;
  outOf: number;
  /** The question's own paragraphs. */
  text: string[];
  /** Tells this answer's draft from another's. */
  name: string;
  /** Whether it came up by itself, when the last was saved. */
  followsASave: boolean;
  onSaved(points: number): unknown;
}

function tabOf(way: Settlement): Tab {
  if (way.by === "key") {
    return way.misconception ? "misconception" : "rows";
  }
  return way.by === "table" ? "table" : "proposal";
}

function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail > 1) {
    event.preventDefault();
  }
}

const doubtList = (doubts: Doubt[]) => doubts.map(({ cause, place }) => notice(cause, "", h("small", {}, ` ${place}`)));

export function settling(exam: OpenExam, given: Settling) {
  const { target, answer, outOf, name, text, followsASave, onSaved } = given;
  const { page, folder, place, act, go } = exam;
  const { say, store } = page;
  const { decision, proposal } = answer;
  const untouched: Settlement = proposal === null ? { by: "number", typed: "" } : { by: "proposal" };
  // The tool's proposal may have moved since it was taken.
  const wasTaken = decision?.way.by === "proposal" && decision.points !== proposal;
  const standing = wasTaken || decision?.way.by === "number" ? undefined : decision?.way;
  const saved: Settlement = standing ?? { by: "number", typed: decimal(page, decision?.points ?? 0) };
  const draftKey = `draft:${folder.id}:${name}`;
  const draft = store.ofTab<Draft>(draftKey, {
    way: decision?.counts ? saved : untouched,
    comment: decision?.comment ?? "",
  });
  /** What was last said in each tab, so that a look at another loses nothing. */
  const said = new Map<Tab, Settlement>([[tabOf(draft.way), draft.way]]);
  let [readyAt, isSaving, scorings] = [followsASave ? performance.now() + DOUBLE_PRESS_MS : 0, false, 0];

  const mark = verbatim(h("input", { id: "mark", inputMode: "decimal", onfocus: () => mark.select() }));
  const comment = h("input", { value: draft.comment });
  const [tabs, body, working, faults] = [h("div", { className: "ways" }), h("div"), h("div"), h("div")];
  const saver = h("button", { className: "main", onclick: ignoreSecondClick }, say.saveMark);
  // On a phone, the mark's field would bring up a keyboard over the work.
  const home = matchMedia("(pointer: coarse)").matches ? saver : mark;
  const settle = () => ask(exam, "settle", { ...target, ...draft });

  const score = async () => {
    const [scoring, { way }] = [++scorings, draft];
    if (way.by === "number") {
      mark.value = way.typed;
      fill(faults);
      return fill(working);
    }
    const outcome = await settle().catch((error: Error) => error);
    if (scoring !== scorings) {
      return;
    }
    const value = outcome instanceof Error ? undefined : outcome.value;
    mark.value = value ? decimal(page, value.points) : "";
    if (document.activeElement === mark) {
      mark.select();
    }
    fill(faults, outcome instanceof Refusal && trouble(page, outcome));
    const sum = value?.working && h("details", {}, h("summary", {}, say.howItAddsUp), article(value.working));
    fill(working, ...doubtList(value?.doubts ?? []), sum);
  };
  const remember = () => {
    readyAt = 0;
    store.setOfTab(draftKey, draft);
  };
  const onWay = (way: Settlement) => {
    draft.way = way;
    if (way.by !== "number") {
      said.set(tabOf(way), way);
    }
    remember();
    void score();
  };
  const [first] = answer.misconceptions;
  const starts: [Tab, Settlement | false | null | undefined][] = [
    ["proposal", untouched],
    ["table", answer.read && { by: "table", ...answer.read }],
    ["rows", answer.rows.length > 0 && { by: "key", ...LIKE_THE_KEY }],
    ["misconception", first && { by: "key", ...LIKE_THE_KEY, misconception: first.word }],
  ];
  const keys = answer.keys.map((key) => article(key));
  const show = (way: Settlement) => {
    const current = tabOf(way);
    for (const control of tabs.children) {
      control.ariaPressed = String(control.id === `way-${current}`);
    }
    if (way.by === "table") {
      fill(body, tableEditor(page, answer, way, onWay), working, ...keys);
    } else if (way.by !== "key") {
      fill(body, working, ...keys, keys.length === 0 && aside(say.noKey));
    } else if (current === "rows") {
      fill(body, rowTicks(page, answer, way, onWay), working);
    } else {
      fill(body, misconceptions(page, answer, way.misconception, onWay), working, ...keys);
    }
  };
  const tab = (name: Tab, start: Settlement) => {
    const choose = () => {
      const way = (name !== "proposal" && said.get(name)) || start;
      show(way);
      onWay(way);
      const inputs = [...body.querySelectorAll("input")];
      (inputs.find(({ type, checked }) => type === "radio" && checked) ?? inputs[0] ?? home).focus();
    };
    const [letter = "", label = ""] = (
      name === "proposal" && proposal === null ? say.wayKey : say[`way_${name}`]
    ).split("|");
    return shortcut(Object.assign(button(label, choose), { id: `way-${name}` }), letter);
  };
  fill(tabs, ...starts.map(([name, start]) => start && tab(name, start)));
  tabs.hidden = tabs.children.length < 2;

  const record = async (changes: Changes) => {
    await folder.change(new Map([...answer.records.map((path) => [path, null] as const), ...changes]));
    store.setOfTab(draftKey, undefined);
  };
  const save = async () => {
    try {
      const { value, files } = await settle();
      await record(files);
      void onSaved(value.points);
    } catch (error) {
      isSaving = false;
      if (!(error instanceof Refusal)) {
        throw error;
      }
      fill(faults, trouble(page, error));
      mark.focus();
    }
  };
  const withdraw = async () => {
    await record(new Map());
    void go(place);
  };
  home.dataset.first = "";
  mark.oninput = () => onWay({ by: "number", typed: mark.value });
  comment.oninput = () => {
    draft.comment = comment.value;
    remember();
  };
  const earlier =
    decision &&
    notice(
      `${decision.counts ? say.yourMarkIs : say.yourMarkWas} ${fraction(page, decision.points, outOf)}`,
      decision.counts ? "right" : "",
      button(say.withdrawMark, () => act(withdraw)),
    );
  const form = h(
    "form",
    { className: "settling", ariaLabel: say.yourMark },
    h("div", { className: "doubts" }, earlier, ...text.map(aside), ...doubtList(answer.doubts)),
    h("div", { className: "pane" }, tabs, body),
    h(
      "div",
      { className: "verdict-bar" },
      faults,
      Object.assign(field(`${say.yourMark} / ${decimal(page, outOf)}`, mark), { className: "field short" }),
      field(say.comment, comment),
      saver,
    ),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    if (!isSaving && performance.now() >= readyAt) {
      isSaving = true;
      void act(save);
    }
  };
  form.onkeydown = (event) => {
    if (event.key === "Enter" && (event.repeat || event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      event.repeat || form.requestSubmit();
    }
  };
  show(draft.way);
  return score().then(() => form);
}

/** The desk presses `control` when this letter is typed. */
export function shortcut(control: HTMLElement, letter: string): HTMLElement {
  control.setAttribute("aria-keyshortcuts", letter);
  // The styles draw the letter, which is no part of the control's name.
  const key = h("kbd", { ariaHidden: "true" });
  key.dataset.letter = letter;
  control.append(key);
  return control;
}
