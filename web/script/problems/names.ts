// The names of a user's problems, which are those of their files.

import type { Page } from "../page.ts";
import type { Files } from "../protocol.ts";

const LONGEST = 80;

/** A file would hide the bundled problem of the same name from every link. */
const isTaken = (page: Page, name: string) =>
  page.store.file(name) !== undefined || page.catalogue.problems.some((problem) => problem.name === name);

export function freeName(page: Page, stem: string): string {
  let number = 1;
  while (isTaken(page, `${stem} ${number}`)) {
    number++;
  }
  return `${stem} ${number}`;
}

/** Why a problem cannot take this name, if it cannot. */
export function objection(page: Page, name: string): string | undefined {
  if (!/^[^-./\\][^/\\]*$/.test(name) || name.length > LONGEST) {
    return page.say.badName;
  }
  return isTaken(page, name) ? page.say.nameTaken : undefined;
}

/** Of files that were opened together, the one that names the others. */
export function mainFile(files: Files): string {
  const names = [...files.keys()];
  return names.find((name) => /\.toml/i.test(name)) ?? names[0] ?? "";
}
