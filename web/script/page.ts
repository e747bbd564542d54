// What every screen works with.

import { has } from "./command.ts";
import type { Engine } from "./engine.ts";
import type { Phrases } from "./phrases.ts";
import type { Catalogue, Lang } from "./protocol.ts";
import type { Route, Router } from "./route.ts";
import type { Store } from "./store.ts";

export interface Page {
  engine: Engine;
  store: Store;
  router: Router;
  lang: Lang;
  say: Phrases;
  catalogue: Catalogue;
  /** Shows a command line, and puts it in the address, unless the screen has a `link` of its own. */
  announce(words: string[], link?: string[]): void;
  /** Goes to another screen, from which Back returns. */
  go(route: Route): void;
  /** Draws the screen again, from the store. */
  refresh(): void;
}

/** Draws itself in `root`. */
export type Screen = (page: Page, root: HTMLElement) => void;

/** A command line that names no language is answered in the page's. English is the library's own default. */
export function inLanguage({ lang }: Page, words: string[]): string[] {
  return lang === "en" || has(words, "--lang") ? words : [...words, "--lang", lang];
}

export function run(page: Page, words: string[]) {
  return page.engine.call("run", { words: inLanguage(page, words) }, page.store.filesFor(words));
}
