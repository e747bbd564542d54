// The bar of a long run, with the button that stops it.

import { button, fill, h } from "../dom.ts";
import type { Watcher } from "../engine.ts";
import type { Phrases } from "../phrases.ts";

/** A shorter run would only make the bar flicker. */
const PATIENCE_MS = 400;

export class Progress implements Watcher {
  readonly element = h("div", { className: "progress", role: "status", hidden: true });
  private readonly bar = h("progress");
  private timer: number | undefined;

  label(say: Phrases, stop: () => void): void {
    this.bar.ariaLabel = say.working;
    fill(this.element, say.working, this.bar, button(say.stop, stop));
  }

  busy(): void {
    this.bar.removeAttribute("value");
    this.timer ??= window.setInterval(() => this.show(), PATIENCE_MS);
  }

  /** While a dialog is open, nothing outside it can be pressed. */
  private show(): void {
    const place = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
    if (!place.contains(this.element)) {
      place.append(this.element);
    }
    this.element.hidden = false;
  }

  progress(done: number, total: number): void {
    if (total > 0) {
      this.bar.value = done / total;
    }
  }

  idle(): void {
    clearInterval(this.timer);
    this.timer = undefined;
    this.element.hidden = true;
  }
}
