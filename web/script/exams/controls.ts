// The small parts that the teacher's screens share.

import { button, type Child, h } from "../dom.ts";
import { Refusal } from "../engine.ts";
import type { Page } from "../page.ts";
import { failure, note } from "../parts/messages.ts";
import type { Diagnostic } from "../protocol.ts";
import { Conflict } from "../records.ts";

let reasons = 0;

/** A button that is disabled if there is a reason why, which is then written beside it. */
export function action(label: string, whyNot: string | false, onclick: () => unknown, className = ""): HTMLElement {
  const control = button(label, onclick, className);
  if (!whyNot) {
    return control;
  }
  const reason = h("small", { id: `reason-${reasons++}` }, whyNot);
  control.disabled = true;
  control.setAttribute("aria-describedby", reason.id);
  return h("span", { className: "refused" }, control, reason);
}

export const card = (title: string, ...children: Child[]) =>
  h("section", { className: "card" }, h("h2", {}, title), ...children);

export const aside = (text: string) => h("p", { className: "aside" }, text);

export const notice = (text: string, kind: "" | "right" = "", ...children: Child[]) =>
  h("div", { className: `message ${kind}`, role: "status" }, text, ...children);

/** The library sets a name between backquotes, which only a programmer reads as quotes. */
function plain({ lang }: Page, { cause, help }: Diagnostic): Diagnostic {
  const quoted = (text: string) => text.replace(/`([^`]*)`/g, lang === "fr" ? "«\u00a0$1\u00a0»" : "“$1”");
  return { cause: quoted(cause), help: help && quoted(help), place: null };
}

export const conflict = ({ say }: Page) => new Refusal({ cause: say.conflict, help: say.conflictHelp, place: null });

export const notes = (page: Page, diagnostics: Diagnostic[]) =>
  h("div", {}, ...diagnostics.map((diagnostic) => note(page.say, plain(page, diagnostic))));

/** Why something failed, with no excerpt of a file that the teacher may never have seen. */
export function trouble(page: Page, error: unknown): HTMLElement {
  const { say } = page;
  if (error instanceof Conflict) {
    return failure(say, conflict(page));
  }
  if (error instanceof DOMException) {
    return failure(say, new Refusal({ cause: say.notStored, help: say.notStoredHelp, place: null }));
  }
  if (!(error instanceof Refusal)) {
    return failure(say, error);
  }
  const [{ place }, { cause, help }] = [error.diagnostic, plain(page, error.diagnostic)];
  const question = place?.text.slice(0, place.end).match(/^\[\[questions\]\]/gm)?.length;
  return failure(
    say,
    new Refusal({ cause: question ? `${say.question} ${question} – ${cause}` : cause, help, place: null }),
  );
}

export const decimal = ({ lang }: Page, number: number) =>
  number.toLocaleString(lang, { maximumFractionDigits: 2, useGrouping: false });

export const fraction = (page: Page, points: number, most: number) =>
  `${decimal(page, points)} / ${decimal(page, most)}`;

/** `phrase` holds the singular and the plural, with a bar between them. */
export function counted({ lang }: Page, count: number, phrase: string): string {
  const [one, many] = phrase.split("|");
  return `${count} ${new Intl.PluralRules(lang).select(count) === "one" ? one : many}`;
}
