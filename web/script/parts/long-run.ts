// A screen starts its run as soon as it is drawn. One that was stopped, or left while it was going, waits to be asked.

import { join, withValues } from "../command.ts";
import { button, decode, fill, h, row } from "../dom.ts";
import { Outdated, Refusal, Stopped } from "../engine.ts";
import type { Page } from "../page.ts";
import { problemOf } from "../setup.ts";
import { failure } from "./messages.ts";

/** A shorter run costs nothing to start again. */
const LONG_MS = 3000;
const MOST_REMEMBERED = 10;

/** Tells one run from another: its command line in any language, and the text of its problem. */
export function identity(page: Page, words: string[]): string {
  return join(withValues(words, "--lang", [])) + decode(page.store.file(problemOf(page, words)) ?? new Uint8Array());
}

/** Does the `work` of a command line, unless that is unfinished. What goes wrong is said in `place`. */
export async function startRun(page: Page, words: string[], place: HTMLElement, work: () => Promise<unknown>) {
  const { say, store } = page;
  const key = identity(page, words);
  const unfinished = () => store.get<string[]>("unfinished", []);
  const setUnfinished = (is: boolean) => {
    if (is !== unfinished().includes(key)) {
      const others = unfinished().filter((other) => other !== key);
      store.set("unfinished", (is ? [key, ...others] : others).slice(0, MOST_REMEMBERED));
    }
  };
  const offer = (why: HTMLElement) => fill(place, why, row(button(say.runAgain, start, "main")));
  const start = async () => {
    const timer = setTimeout(() => setUnfinished(true), LONG_MS);
    fill(place);
    try {
      await work();
      setUnfinished(false);
    } catch (error) {
      if (error instanceof Refusal) {
        setUnfinished(false);
        fill(place, failure(say, error));
      } else if (!(error instanceof Outdated)) {
        setUnfinished(error instanceof Stopped || unfinished().includes(key));
        offer(failure(say, error));
      }
    }
    clearTimeout(timer);
  };
  if (unfinished().includes(key)) {
    offer(h("p", { className: "message", role: "status" }, say.unfinished));
  } else {
    await start();
  }
}
