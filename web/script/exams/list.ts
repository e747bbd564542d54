// The list of exams.

import { button, h, row } from "../dom.ts";
import type { Page } from "../page.ts";
import { opener } from "../parts/files.ts";
import { privacy } from "../parts/privacy.ts";
import type { Files } from "../protocol.ts";
import { aside, counted } from "./controls.ts";
import { DECISIONS, type OpenExam, opened, PAPERS, SHEETS, SOURCE, type Step, titleOf, written } from "./exam.ts";

type Frame = Pick<OpenExam, "page" | "go" | "act">;

function firstStep(paths: string[]): Step {
  const has = (folder: string) => paths.some((path) => path.startsWith(`${folder}/`));
  return has(PAPERS) || has(DECISIONS) ? "desk" : "setting";
}

function progress(page: Page, id: string, paths: string[]): string {
  const { say, lang } = page;
  const count = (folder: string) => paths.filter((path) => path.startsWith(`${folder}/`)).length;
  const made = Number.parseInt(id, 10);
  const facts = [
    made > 0 && new Date(made).toLocaleString(lang, { dateStyle: "medium", timeStyle: "short" }),
    count(SHEETS) > 0 ? say.sheetsMade : say.noSheetsYet,
    count(PAPERS) > 0 && say.papersAdded,
    count(DECISIONS) > 0 && counted(page, count(DECISIONS), say.marksGiven),
  ];
  return facts.filter(Boolean).join(" · ");
}

async function entry({ page, go, act }: Frame, id: string, paths: string[]): Promise<HTMLElement> {
  const { say, store } = page;
  const title = await titleOf(page, await store.exams.file(id, SOURCE));
  const open = button("", () => go({ exam: id, step: firstStep(paths) }), "opens");
  open.append(h("strong", {}, title), h("small", {}, progress(page, id, paths)));
  const remove = async () => {
    if (confirm(`${title}\n\n${say.deleteSure}`)) {
      await act(() => store.exams.delete(id));
      await go({});
    }
  };
  return h("li", {}, open, Object.assign(button(say.delete, remove), { ariaLabel: `${say.delete}: ${title}` }));
}

export async function list(frame: Frame): Promise<HTMLElement> {
  const { page, go, act } = frame;
  const { say, store } = page;
  const exams = [...(await store.exams.list())].reverse();
  const add = (given: () => Promise<Files>) =>
    act(async () => {
      const files = await opened(page, await given());
      const { id } = await store.exams.create(`${Date.now()}-${Math.random().toString(36).slice(2)}`, files);
      void go({ exam: id, step: firstStep([...files.keys()]) });
    });
  const model = {
    kind: "exam",
    title: `${say.modelTitle} ${exams.length + 1}`,
    lang: page.lang,
    questions: ["ucs", "astar"].map((algorithm) => ({ algorithm, points: 10 })),
  };
  return h(
    "div",
    { className: "shelf" },
    h("h1", {}, say.myExams),
    aside(say.examsIntro),
    row(
      button(say.newExam, () => add(() => written(page, model)), "main"),
      opener(say.openExam, say.openExam, (files) => add(async () => files)),
    ),
    h("ul", {}, ...(await Promise.all(exams.map(([id, paths]) => entry(frame, id, paths))))),
    privacy(page),
  );
}
