// A text field that wraps, numbers its lines and marks a fault.
//
// The field itself is see-through. A copy of its text lies under it, and carries the numbers and the mark.

import { button, fill, h, verbatim } from "../dom.ts";
import { Refusal } from "../engine.ts";
import type { Phrases } from "../phrases.ts";
import { failure } from "./messages.ts";

/** Past this, a line of the copy for each line of the text would slow the typing. */
const MOST_NUMBERED = 3000;

export class TextEditor {
  readonly area: HTMLTextAreaElement;
  readonly element: HTMLElement;
  private readonly copy = h("div", { className: "copy", ariaHidden: "true" });

  constructor(label: string, text: string, onInput: (text: string) => void) {
    this.area = verbatim(h("textarea", { value: text, ariaLabel: label }));
    this.area.oninput = () => {
      this.mark();
      onInput(this.area.value);
    };
    this.element = h("div", { className: "text-editor" }, h("div", {}, this.copy, this.area));
    this.mark();
  }

  set(text: string): void {
    this.area.value = text;
    this.mark();
  }

  /** Marks the place of an error, if it is in this text. Returns what there is to say. */
  report(say: Phrases, error: unknown): HTMLElement {
    const message = failure(say, error);
    const place = error instanceof Refusal && error.diagnostic.place;
    if (place && place.text.length === this.area.value.length) {
      this.mark(place.start, place.end);
      message.append(button(say.showPlace, () => this.select(place.start, place.end)));
    }
    return message;
  }

  private select(start: number, end: number): void {
    this.area.focus({ preventScroll: true });
    this.area.setSelectionRange(start, end);
    this.copy.querySelector(".faulty")?.scrollIntoView({ block: "center" });
  }

  private mark(start = -1, end = -1): void {
    const lines = this.area.value.split("\n");
    const rest = lines.splice(MOST_NUMBERED);
    let offset = 0;
    const line = (text: string) => {
      const [from, to] = [Math.max(0, start - offset), end - offset];
      const isFaulty = start >= 0 && from <= text.length && (to > 0 || start === offset);
      offset += text.length + 1;
      if (!isFaulty) {
        return h("div", {}, text);
      }
      return h(
        "div",
        { className: "faulty" },
        text.slice(0, from),
        h("mark", {}, text.slice(from, to)),
        text.slice(to),
      );
    };
    fill(this.copy, ...lines.map(line), rest.length > 0 && `${rest.join("\n")}\n`);
  }
}
