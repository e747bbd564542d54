// The first screen: what this is, and the few things to do.

import { decode, fill, h } from "../dom.ts";
import { run, type Screen } from "../page.ts";
import { card } from "../parts/card.ts";
import { parsed } from "../parts/documents.ts";
import { privacy } from "../parts/privacy.ts";

const SHOWN = ["astar", "cheikh"];
const EXAMPLES = [
  ["A*", "astar", "senegal"],
  ["BFS", "bfs", "corridor"],
  ["IDA*", "idastar", "taquin"],
] as const;

export const home: Screen = (page, root) => {
  const { say, lang } = page;
  const choice = (screen: "trace" | "practice" | "answer" | "problems" | "exams") =>
    card(screen, say[`${screen}Title`], say[`${screen}About`], () => page.go({ screen }));
  const example = ([label, algorithm, problem]: (typeof EXAMPLES)[number]) => {
    const title = page.catalogue.problems.find(({ name }) => name === problem)?.title;
    const onclick = () => page.go({ screen: "trace", setup: [algorithm, problem, "--lang", lang] });
    return h("button", { onclick }, h("b", {}, label), ` ${title}`);
  };
  const picture = h("figure", { ariaHidden: "true" });
  const words = h(
    "div",
    {},
    h("h1", {}, say.motto),
    h("p", {}, say.introduction),
    h("div", { className: "examples", role: "group", ariaLabel: say.examples }, ...EXAMPLES.map(example)),
  );
  const choices = (["trace", "practice", "answer", "problems", "exams"] as const).map(choice);
  fill(
    root,
    h("div", { className: "hero" }, words, picture),
    h("div", { className: "choices" }, ...choices),
    privacy(page),
  );
  page.announce([]);
  run(page, [...SHOWN, "--format", "svg", "--lang", lang]).then(
    ({ output }) => fill(picture, ...parsed(decode(output))),
    // The screen does without its picture.
    () => undefined,
  );
};
