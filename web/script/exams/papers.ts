// What the class has handed in. Each delivery joins those before it.

import { button, h, row } from "../dom.ts";
import { nameOf, opener } from "../parts/files.ts";
import type { Files } from "../protocol.ts";
import { aside, card, counted, notes, trouble } from "./controls.ts";
import { type OpenExam, PAPERS } from "./exam.ts";
import { ask } from "./marking.ts";
import { spreadsheet } from "./spreadsheet.ts";

const NAMES_SHOWN = 4;

async function rollCall(exam: OpenExam): Promise<HTMLElement> {
  const { page, go } = exam;
  const { say } = page;
  const view = (await ask(exam, "class", {})).value;
  const count = (is: (student: (typeof view.students)[number]) => boolean) => view.students.filter(is).length;
  const figures: [number, string][] = [
    [count(({ has_files }) => has_files), say.withPaper],
    [count(({ has_files }) => !has_files), say.withoutPaper],
    [count(({ paper }) => paper.is_waiting), say.papersToSettle],
    [view.loose.length, say.looseFiles],
  ];
  const items = figures.filter(([count]) => count > 0).map((figure) => h("li", {}, counted(page, ...figure)));
  const onward = button(say.toDesk, () => go({ step: "desk" }), "main");
  return h("div", {}, h("ul", { className: "figures" }, ...items), notes(page, view.notes), row(onward));
}

export async function papers(exam: OpenExam): Promise<HTMLElement> {
  const { page, folder, go, act } = exam;
  const { say } = page;
  const numbers = [...new Set(folder.paths(PAPERS).map((path) => path.split("/")[1]))];
  const put = (number: string | undefined, files: Files) =>
    act(async () => {
      await folder.change(folder.replacing(`${PAPERS}/${number}`, files));
      void go({ step: "papers" });
    });
  const next = String(Math.max(0, ...numbers.map((number) => Number(number) || 0)) + 1);
  const drop = opener(say.dropPapers, say.addPapers, (files) => put(next, files));
  drop.classList.add("drop");
  const delivery = (number: string | undefined) => {
    const names = folder.paths(`${PAPERS}/${number}`).map(nameOf);
    const listed = names.slice(0, NAMES_SHOWN).join(", ") + (names.length > NAMES_SHOWN ? `… (${names.length})` : "");
    const remove = button(say.remove, () => confirm(`${listed}\n\n${say.removePapersSure}`) && put(number, new Map()));
    return h("li", {}, h("span", {}, listed), Object.assign(remove, { ariaLabel: `${say.remove}: ${listed}` }));
  };
  return h(
    "div",
    { className: "step" },
    card(say.addPapers, drop, aside(say.papersHint), h("ul", { className: "deliveries" }, ...numbers.map(delivery))),
    card(say.theClass, await rollCall(exam).catch((error) => trouble(page, error))),
    spreadsheet(exam),
  );
}
