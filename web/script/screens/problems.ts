// My problems: their list, the ways to a new one, and what was put aside.

import { button, encode, fill, h, row } from "../dom.ts";
import type { Screen } from "../page.ts";
import { card } from "../parts/card.ts";
import { earlierVersions } from "../parts/earlier.ts";
import { opener } from "../parts/files.ts";
import { privacy } from "../parts/privacy.ts";
import { openGrid, written } from "../problems/drawing.ts";
import { freeName, mainFile } from "../problems/names.ts";
import { changeSetup, problemOf, setup, withProblem } from "../setup.ts";

export const problems: Screen = (page, root) => {
  const { say, store } = page;
  const create = (stem: string, text: string, view: "draw" | "text") => async () => {
    const problem = freeName(page, stem);
    store.setOfTab("view", view);
    await store.add(new Map([[problem, encode(text)]]));
    page.go({ screen: "editing", problem });
  };
  const entry = (problem: string) => {
    const remove = async () => {
      await store.delete(problem);
      const words = setup(page);
      changeSetup(page, problemOf(page, words) === problem ? withProblem(page, words, "senegal") : words);
    };
    const action = (label: string, act: () => unknown) =>
      Object.assign(button(label, act), { ariaLabel: `${label}: ${problem}` });
    const actions = row(
      action(say.trace, () => page.go({ screen: "trace", setup: withProblem(page, setup(page), problem) })),
      action(say.edit, () => page.go({ screen: "editing", problem })),
      action(say.delete, remove),
    );
    return h("li", {}, h("b", {}, problem), actions);
  };
  const open = opener(say.openProblem, say.openProblem, async (files) => {
    await store.add(files);
    page.router.go({ screen: "editing", problem: mainFile(files) });
    page.refresh();
  });
  const own = store.paths("");
  fill(
    root,
    h("h1", {}, say.problems),
    h(
      "div",
      { className: "choices" },
      card("problems", say.drawGraph, say.drawGraphAbout, create(say.graphStem, "", "draw")),
      card("text", say.pasteGraph, say.pasteGraphAbout, create(say.graphStem, "", "text")),
      card("grid", say.paintGrid, say.paintGridAbout, create(say.gridStem, written(openGrid()), "draw")),
    ),
    row(open),
    own.length > 0
      ? h("ul", { className: "listed" }, ...own.map(entry))
      : h("p", { className: "hint" }, say.noProblems),
    earlierVersions(page),
    privacy(page),
  );
  page.announce(["problems"]);
};
