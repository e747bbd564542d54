// The algorithm, the problem and the options, which a student's screens share as one command line.

import { has, valuesOf, withoutSwitch, withValues } from "./command.ts";
import type { Page } from "./page.ts";
import type { Command, Option } from "./protocol.ts";

/** These name states or tables of one problem. */
const OF_ONE_PROBLEM = ["--from", "--to", "--h", "--heuristic", "--block", "--turns"];
/** What an algorithm cannot run without. */
const NEEDED: Record<string, [string, string]> = { dls: ["--depth", "3"], beam: ["--width", "2"] };

export function setup(page: Page): string[] {
  // A new tab starts from the last that any tab showed.
  return page.store.ofTab("setup", page.store.get("setup", ["astar", "senegal", "--lang", page.lang]));
}

export function changeSetup(page: Page, words: string[]): void {
  page.store.setOfTab("setup", words);
  page.refresh();
}

export function commandOf(page: Page, [name = ""]: string[]): Command | undefined {
  return page.catalogue.commands.find((command) => [command.name, ...command.aliases].includes(name.toLowerCase()));
}

export function takes(command: Command | undefined, flag: string): boolean {
  return command?.options.some((option) => option.flag === flag) ?? false;
}

/** The uses of `options` that `words` hold. */
export function optionsIn(words: string[], options: Option[]): string[] {
  return options.flatMap(({ flag, value }) => {
    if (value === null) {
      return has(words, flag) ? [flag] : [];
    }
    return withValues([], flag, valuesOf(words, flag));
  });
}

/** The problem is the first word after the command that is no option, nor the value of one. */
export function problemOf(page: Page, words: string[]): string {
  const without = (rest: string[], { flag, value }: Option) =>
    value === null ? withoutSwitch(rest, flag) : withValues(rest, flag, []);
  return (commandOf(page, words)?.options ?? []).reduce(without, withValues(words, "-o", []))[1] ?? "";
}

export function withCommand(page: Page, words: string[], name: string): string[] {
  const options = commandOf(page, [name])?.options.filter(({ is_idle }) => !is_idle) ?? [];
  const isKnown = commandOf(page, words)?.family !== "other";
  const changed = [name, (isKnown && problemOf(page, words)) || "senegal", ...optionsIn(words, options)];
  const needed = NEEDED[name];
  return needed && !has(changed, needed[0]) ? [...changed, ...needed] : changed;
}

export function withProblem(page: Page, words: string[], problem: string): string[] {
  const kind = page.catalogue.problems.find(({ name }) => name === problem)?.kind;
  const command = commandOf(page, words);
  let name = command && command.family !== "other" ? command.name : "bfs";
  if (kind && command?.family !== "study" && (kind === "queens") !== (command?.family === "local")) {
    name = kind === "queens" ? "hill-climbing" : "bfs";
  }
  const kept = OF_ONE_PROBLEM.reduce((rest, flag) => withValues(rest, flag, []), withCommand(page, words, name));
  return [name, problem, ...kept.slice(2)];
}

/** The setup with one of the `fitting` commands, and with no option that only changes what is shown. */
export function exerciseOf(page: Page, fitting: Command[]): string[] {
  const words = setup(page);
  const command = fitting.find((command) => command === commandOf(page, words));
  if (!command) {
    return ["astar", "senegal", "--lang", page.lang];
  }
  const options = command.options.filter(({ flag, is_view }) => !is_view || flag === "--lang");
  return [command.name, problemOf(page, words), ...optionsIn(words, options)];
}

/** The commands whose tables `check` marks. */
export function markable(page: Page): Command[] {
  const isMarked = ({ name, family }: Command) => family === "path" || ["hill-climbing", "heuristic"].includes(name);
  return page.catalogue.commands.filter(isMarked);
}

/** `check` on this exercise, with the options that it takes too. */
export function checkOf(page: Page, exercise: string[], answers: string[]): string[] {
  const options = optionsIn(exercise, commandOf(page, ["check"])?.options ?? []);
  return ["check", ...exercise.slice(0, 2), ...answers, ...options];
}
