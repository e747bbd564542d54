// The questions of the form.

import { button, fill, h, row } from "../dom.ts";
import { opener } from "../parts/files.ts";
import type { Files } from "../protocol.ts";
import { markable } from "../setup.ts";
import { decimal } from "./controls.ts";
import { type OpenExam, PROBLEMS, revise, SOURCE } from "./exam.ts";
import { fieldsOf } from "./fields.ts";
import type { Values } from "./protocol.ts";

/** The key that an algorithm cannot do without, and a value to start from. */
const SIZES = { dls: ["depth", 3], beam: ["width", 2] } as const;
/** These name the states of one problem. */
const OF_ONE_PROBLEM = ["from", "to", "h", "heuristic"];

const sizeOf = (question: Values) => SIZES[question.algorithm as keyof typeof SIZES] as typeof SIZES.dls | undefined;

function problems({ page, folder }: OpenExam, question: Values): [string, string][] {
  const own = folder.paths(PROBLEMS).filter((path) => path !== SOURCE);
  const isClimb = question.algorithm === "hill-climbing";
  const bundled = page.catalogue.problems.filter(({ kind }) => kind !== "exam" && (kind === "queens") === isClimb);
  return [
    ["", isClimb ? page.say.ownBoard : page.say.ownMap],
    ...own.map((path) => path.slice(PROBLEMS.length + 1)).map((name): [string, string] => [name, name]),
    ...bundled.map(({ name, title }): [string, string] => [name, title || name]),
  ];
}

function search(exam: OpenExam, question: Values, save: () => void, redraw: () => void): HTMLElement[] {
  const { page, folder, act } = exam;
  const { say } = page;
  const fields = fieldsOf(page, question, save);
  const algorithms = markable(page).map(({ name, about }): [string, string] => [
    name,
    `${name} – ${about.replace("--", "")}`,
  ]);
  const resize = () => {
    const size = sizeOf(question);
    for (const [key] of Object.values(SIZES)) {
      delete question[key];
    }
    Object.assign(question, size && { [size[0]]: size[1] });
    redraw();
  };
  const forgetStates = () => {
    for (const key of OF_ONE_PROBLEM) {
      delete question[key];
    }
    redraw();
  };
  const addProblem = (files: Files) =>
    act(async () => {
      // A problem may be called exam.toml too.
      const names = [...files.keys()].map((name) => (`${PROBLEMS}/${name}` === SOURCE ? `problem-${name}` : name));
      const added = new Map([...files.values()].map((bytes, index) => [`${PROBLEMS}/${names[index]}`, bytes]));
      if ([...added.keys()].every((path) => !folder.files.has(path)) || confirm(say.replaceProblem)) {
        await revise(folder, added);
        question.problem = names.find((name) => /\.toml$/i.test(name)) ?? names[0];
        forgetStates();
      }
    });
  const size = sizeOf(question);
  const more = h(
    "details",
    { open: ["text", "from", "to", "any-ties"].some((key) => key in question) },
    h("summary", {}, say.moreOnQuestion),
    fields.text(say.questionText, "text"),
    "problem" in question && row(fields.line(say.from, "from"), fields.line(say.to, "to")),
    fields.tick(say.anyTies, "any-ties"),
  );
  return [
    row(
      fields.choice(say.algorithm, "algorithm", algorithms, resize),
      size && fields.number(say[size[0]], size[0]),
      fields.number(say.points, "points"),
    ),
    row(
      fields.choice(say.problem, "problem", problems(exam, question), forgetStates),
      opener(say.myFile, say.myProblem, addProblem),
    ),
    more,
  ];
}

function byHand({ page }: OpenExam, question: Values, save: () => void): HTMLElement[] {
  const [{ say }, fields] = [page, fieldsOf(page, question, save)];
  return [
    fields.text(say.questionText, "text"),
    fields.text(say.modelAnswer, "answer"),
    row(fields.number(say.points, "points"), fields.number(say.linesToWrite, "lines", "5")),
  ];
}

export function questionFields(exam: OpenExam, questions: Values[], onChange: () => void): HTMLElement {
  const { page } = exam;
  const { say } = page;
  const [place, total] = [h("div"), h("output")];
  const addUp = () => {
    const points = questions.reduce((sum, question) => sum + (Number(question.points) || 0), 0);
    fill(total, `${say.total} ${decimal(page, points)}`);
  };
  const save = () => {
    addUp();
    onChange();
  };
  const controls = () => [...place.querySelectorAll<HTMLElement>("button, input, select, textarea")];
  const redraw = () => {
    const focused = controls().indexOf(document.activeElement as HTMLElement);
    draw();
    controls()[Math.min(focused, controls().length - 1)]?.focus();
    save();
  };
  const edit = (label: string, change: () => unknown) =>
    button(label, () => {
      change();
      redraw();
    });
  const one = (question: Values, index: number) => {
    const name = `${say.question} ${question.id ?? index + 1}`;
    const tool = (sign: string, label: string, change: () => unknown) =>
      Object.assign(edit(sign, change), { ariaLabel: `${label}: ${name}`, title: label });
    const tools = h(
      "div",
      { className: "tools" },
      index > 0 && tool("↑", say.moveUp, () => questions.splice(index - 1, 0, ...questions.splice(index, 1))),
      questions.length > 1 && tool("×", say.remove, () => questions.splice(index, 1)),
    );
    return h(
      "fieldset",
      { className: "question" },
      h("legend", {}, name),
      tools,
      ...(question["by-hand"] ? byHand(exam, question, save) : search(exam, question, save, redraw)),
    );
  };
  const draw = () => {
    const add = edit(say.addSearch, () => questions.push({ algorithm: "bfs", points: 5 }));
    const addOpen = edit(say.addByHand, () => questions.push({ "by-hand": true, text: say.modelQuestion, points: 2 }));
    fill(place, ...questions.map(one), row(add, addOpen, total));
  };
  draw();
  addUp();
  return place;
}
