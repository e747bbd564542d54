// The versions that the store has put aside, and the two ways back to one: at once, or later from their list.

import { button, decode, fill, h } from "../dom.ts";
import type { Page } from "../page.ts";
import type { Version } from "../store.ts";

const EXCERPT = 600;

const restore = (page: Page, version: Version) => page.store.restore(version).then(page.refresh);

/** Says that something was displaced, and offers to undo it. */
export class Toast {
  readonly element = h("div", { className: "toast", role: "status", hidden: true });
  page: Page | undefined;

  constructor() {
    // Whoever goes on with their work has seen it, and it may be in their way.
    addEventListener("pointerdown", ({ target }) => this.element.contains(target as Node) || this.hide());
  }

  show(version: Version): void {
    const { page } = this;
    // Whoever edits knows that they do.
    if (!page || version.cause === "edited") {
      return;
    }
    const undo = () => {
      this.hide();
      return restore(page, version);
    };
    const close = Object.assign(
      button("×", () => this.hide()),
      { ariaLabel: page.say.close },
    );
    const said = h("p", {}, h("b", {}, version.label), ` ${page.say[version.cause]}`);
    fill(this.element, said, button(version.cause === "otherTab" ? page.say.restore : page.say.undo, undo), close);
    this.element.hidden = false;
  }

  hide(): void {
    this.element.hidden = true;
  }
}

export function earlierVersions(page: Page): HTMLElement | false {
  const { say, store, lang } = page;
  const entry = (version: Version) => {
    const { label, cause, time, content } = version;
    const when = new Date(time).toLocaleString(lang, { dateStyle: "medium", timeStyle: "medium" });
    const text = typeof content !== "string" && h("pre", {}, decode(content.subarray(0, EXCERPT)));
    const about = h("div", {}, h("b", {}, label), ` ${say[cause]}`, h("small", {}, when), text);
    const back = button(say.restore, () => restore(page, version));
    return h("li", {}, about, Object.assign(back, { ariaLabel: `${say.restore}: ${label}, ${when}` }));
  };
  const versions = store.earlier();
  const summary = h("summary", {}, `${say.earlier} (${versions.length})`);
  const list = h("ul", { className: "listed" }, ...versions.map(entry));
  return versions.length > 0 && h("details", { className: "earlier" }, summary, h("p", {}, say.earlierHint), list);
}
