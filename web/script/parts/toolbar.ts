// Choosing the problem, the algorithm and its options.

import { button, type Child, field, h, row, select } from "../dom.ts";
import type { Page } from "../page.ts";
import { mainFile } from "../problems/names.ts";
import type { Command, Files, Option } from "../protocol.ts";
import { changeSetup, commandOf, problemOf, withCommand, withProblem } from "../setup.ts";
import { opener } from "./files.ts";
import { chooseOptions } from "./options.ts";

export interface Toolbar {
  words: string[];
  commands: Command[];
  offers(option: Option): boolean;
  buttons?: Child[];
}

/** The chosen value is listed even if it is none of the usual ones, as after a typed command. */
function chooser(id: string, choices: [string, string][], chosen: string, onChange: (value: string) => void) {
  const isListed = choices.some(([value]) => value === chosen);
  return Object.assign(select(isListed ? choices : [[chosen, chosen], ...choices], chosen, onChange), { id });
}

export function toolbar(page: Page, { words, commands, offers, buttons = [] }: Toolbar): HTMLElement {
  const { say, store } = page;
  const command = commandOf(page, words);
  const isOffered = (kind: string) =>
    kind !== "exam" && (kind !== "queens" || commands.some(({ family }) => family === "local"));
  const problems = [
    ...store.paths("").map((path): [string, string] => [path, path]),
    ...page.catalogue.problems
      .filter(({ kind }) => isOffered(kind))
      .map(({ name, title }): [string, string] => [name, `${title} (${name})`]),
  ];
  const algorithms = commands.map(({ name, about }): [string, string] => [name, `${name} – ${about}`]);
  const setProblem = (problem: string) => changeSetup(page, withProblem(page, words, problem));
  const setCommand = (name: string) => changeSetup(page, withCommand(page, words, name));
  const openFiles = async (files: Files) => {
    await store.add(files);
    setProblem(mainFile(files));
  };
  const options = button(say.options, () => chooseOptions(page, words, command?.options.filter(offers) ?? []));
  const editor = button(say.edit, () => page.go({ screen: "editing", problem: problemOf(page, words) }));
  return h(
    "div",
    { className: "toolbar" },
    field(say.problem, chooser("problem", problems, problemOf(page, words), setProblem)),
    field(say.algorithm, chooser("algorithm", algorithms, command?.name ?? words[0] ?? "", setCommand)),
    row(
      Object.assign(options, { id: "options" }),
      Object.assign(editor, { id: "edit" }),
      opener(say.open, `${say.open} ${say.problem}`, openFiles),
      ...buttons,
    ),
  );
}
