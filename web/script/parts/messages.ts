// Errors and notes, each with its place and its help.

import { fill, h } from "../dom.ts";
import { Outdated, Refusal, Stopped } from "../engine.ts";
import type { Phrases } from "../phrases.ts";
import type { Diagnostic } from "../protocol.ts";

/** How much of a long line is shown on each side of a fault. */
const CONTEXT = 60;

function excerpt(say: Phrases, { file, text, start, end }: NonNullable<Diagnostic["place"]>): HTMLElement {
  const lines = text.slice(0, start).split("\n");
  const [faulty = ""] = text.slice(start, end).split("\n");
  const [after = ""] = text.slice(start + faulty.length).split("\n");
  const marked = h("mark", {}, faulty.slice(0, 2 * CONTEXT) || " ");
  const line = h("pre", {}, lines.at(-1)?.slice(-CONTEXT), marked, after.slice(0, CONTEXT));
  return h("div", {}, h("small", {}, `${file}, ${say.line} ${lines.length}`), line);
}

export function note(say: Phrases, { cause, help, place }: Diagnostic): HTMLElement {
  const parts = [h("strong", {}, cause), place && excerpt(say, place), help && h("p", {}, help)];
  return h("div", { className: "message", role: "status" }, ...parts);
}

export function failure(say: Phrases, error: unknown): HTMLElement {
  let diagnostic: Diagnostic = { cause: say.crashed, help: `${say.crashHelp} (${error})`, place: null };
  if (error instanceof Refusal) {
    diagnostic = error.diagnostic;
  } else if (error instanceof Stopped) {
    diagnostic = { cause: say.stopped, help: null, place: null };
  }
  return Object.assign(note(say, diagnostic), { className: "message error", role: "alert" });
}

/** Does some work, and if it fails, says why in `place`. */
export async function attempt(say: Phrases, place: HTMLElement, work: () => Promise<unknown>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Outdated)) {
      fill(place, failure(say, error));
      place.scrollIntoView({ block: "nearest" });
    }
  }
}
