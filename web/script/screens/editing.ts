// One problem, drawn or typed. Each change is kept at once, and the library says what it makes of it.

import { button, type Child, encode, fill, h, verbatim } from "../dom.ts";
import { Outdated } from "../engine.ts";
import type { Page, Screen } from "../page.ts";
import { parsed } from "../parts/documents.ts";
import { textOf } from "../parts/editor.ts";
import { download } from "../parts/files.ts";
import { attempt, failure, note } from "../parts/messages.ts";
import { TextEditor } from "../parts/text-editor.ts";
import { type Drawing, emptyGraph, type Preview, written } from "../problems/drawing.ts";
import { GraphEditor } from "../problems/graph.ts";
import { gridEditor } from "../problems/grid.ts";
import { freeName, objection } from "../problems/names.ts";
import { UndoStack } from "../problems/undo.ts";
import { commandOf, problemOf, setup, withCommand, withProblem } from "../setup.ts";

const PAUSE_MS = 200;
type View = "draw" | "text";

function remarks({ say }: Page, preview: Preview, view: View): Child[] {
  const lacks = [
    preview.lacks_start && (view === "draw" ? say.drawStart : say.typeStart),
    preview.lacks_goal && (view === "draw" ? say.drawGoal : say.typeGoal),
    preview.lacking_h.length > 0 && `${say.lackingH} ${preview.lacking_h.join(", ")}.`,
  ];
  const said = lacks.flatMap((text) => (text ? h("p", { className: "message" }, text) : []));
  const all = [...said, ...preview.notes.map((diagnostic) => note(say, diagnostic))];
  return all.length > 0 ? all : [h("p", { className: "message right" }, say.noFault)];
}

class Workshop {
  private readonly nameField: HTMLInputElement;
  private readonly surface = h("div", { className: "surface" });
  private readonly picture = h("figure", { className: "picture" });
  private readonly verdict = h("div", { className: "verdict", ariaLive: "polite" });
  private readonly views: Record<View, HTMLElement>;
  private readonly undoButton: HTMLButtonElement;
  private editor: TextEditor | undefined;
  private view: View = "text";
  private timer: number | undefined;
  /** Counts the changes, so that no verdict on an older text is shown. */
  private edition = 0;

  /** A bundled problem's copy is not `isKept` until it is changed. */
  constructor(
    private readonly page: Page,
    private name: string,
    private readonly history: UndoStack,
    private isKept: boolean,
  ) {
    const { say } = page;
    this.nameField = verbatim(h("input", { id: "name", value: name, ariaLabel: say.problemName }));
    this.nameField.onchange = () => this.rename(this.nameField.value.trim());
    this.views = {
      draw: button(say.drawing, () => this.open("draw", true), "chip"),
      text: button(say.text, () => this.open("text"), "chip"),
    };
    this.undoButton = Object.assign(
      button(say.undo, () => this.undo()),
      { disabled: true, id: "undo" },
    );
  }

  parts(): HTMLElement[] {
    const { page } = this;
    const { say } = page;
    const use = (screen: "trace" | "practice") => async () => {
      const words = this.words();
      const needsH = commandOf(page, words)?.options.some(({ flag, is_idle }) => flag === "--heuristic" && !is_idle);
      // A fault in the file is told on the next screen.
      const isBlind = (await this.preview().catch(() => undefined))?.is_blind;
      page.go({ screen, setup: needsH && isBlind ? withCommand(page, words, "ucs") : words });
    };
    const save = () => {
      const extension = this.history.text.startsWith("kind") ? ".toml" : ".txt";
      download(/\.\w+$/.test(this.name) ? this.name : this.name + extension, encode(this.history.text));
    };
    const switcher = h("div", { className: "segments" }, this.views.draw, this.views.text);
    const actions = [
      button(say.runIt, use("trace"), "main"),
      button(say.practiseIt, use("practice")),
      button(say.download, save),
    ];
    return [
      h("div", { className: "title" }, this.nameField, switcher, this.undoButton),
      this.surface,
      h("div", { className: "outcome" }, this.verdict, h("div", { className: "row" }, ...actions), this.picture),
    ];
  }

  /** Shows the text where it cannot be drawn, and says why if the drawing `isAsked` for. */
  async open(view: View, isAsked = false): Promise<void> {
    const { say, store } = this.page;
    const isBlank = this.history.text.trim() === "";
    const read = () =>
      this.preview().then(
        ({ drawing }) => drawing,
        (error) => (error instanceof Outdated ? Promise.reject(error) : null),
      );
    const drawing = view === "draw" && (isBlank ? emptyGraph() : await read());
    this.view = drawing ? "draw" : "text";
    if (view === this.view) {
      store.setOfTab("view", view);
    }
    for (const [name, control] of Object.entries(this.views)) {
      control.ariaPressed = String(name === this.view);
    }
    this.editor = undefined;
    const refusal = isAsked && !drawing && h("p", { className: "message", role: "alert" }, say.cannotDraw);
    fill(this.surface, refusal, drawing ? this.drawn(drawing) : this.typed());
    await this.check();
  }

  private drawn(drawing: Drawing): HTMLElement {
    const { say } = this.page;
    const changed = (burst?: unknown) => this.change(written(drawing), burst);
    return drawing.kind === "graph"
      ? new GraphEditor(say, drawing, changed).element
      : gridEditor(say, drawing, changed);
  }

  private typed(): HTMLElement {
    const { say } = this.page;
    let burst = 0;
    this.editor = new TextEditor(say.text, this.history.text, (text) => {
      // A run of single letters is one step back.
      const isLetter = text.length === this.history.text.length + 1;
      this.change(text, isLetter ? burst : undefined);
      burst += isLetter && !text.endsWith("\n") ? 0 : 1;
    });
    this.editor.area.placeholder = say.modelGraph;
    return this.editor.element;
  }

  private change(text: string, burst?: unknown): void {
    this.history.change(text, burst);
    this.keep();
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.surface.isConnected && this.check(), PAUSE_MS);
  }

  private undo(): Promise<void> {
    this.history.undo();
    this.keep();
    return attempt(this.page.say, this.verdict, () => this.open(this.page.store.ofTab("view", this.view)));
  }

  private keep(): void {
    this.edition++;
    this.undoButton.disabled = this.history.isEmpty;
    void this.page.store.edit(this.name, encode(this.history.text));
    if (!this.isKept) {
      this.isKept = true;
      this.remember();
    }
  }

  /** The search that was being watched, on this problem. */
  private words(): string[] {
    const { page } = this;
    const [words, name] = [setup(page), this.isKept ? this.name : page.store.ofTab("problem", "")];
    return problemOf(page, words) === name ? words : withProblem(page, words, name);
  }

  private remember(): void {
    this.page.store.setOfTab("problem", this.name);
    this.page.store.setOfTab("setup", this.words());
    this.page.announce(["problems"]);
  }

  private rename(name: string): void {
    const refusal = name === this.name ? undefined : objection(this.page, name);
    if (refusal) {
      fill(this.verdict, h("p", { className: "message error", role: "alert" }, refusal));
    } else if (name !== this.name) {
      if (!this.isKept) {
        this.keep();
      }
      void this.page.store.rename(this.name, name);
      this.name = name;
      this.remember();
      void this.check();
    }
    this.nameField.value = this.name;
  }

  private async preview(): Promise<Preview> {
    const { engine, store, lang } = this.page;
    const files = store.filesFor([]).set(this.name, encode(this.history.text));
    return (await engine.call("preview", { words: ["info", "--lang", lang, "--", this.name] }, files)).value;
  }

  private async check(): Promise<void> {
    const [{ page, verdict, picture }, edition] = [this, this.edition];
    if (this.history.text.trim() === "") {
      fill(verdict, this.editor && h("p", { className: "hint" }, page.say.notations));
      fill(picture);
      return;
    }
    try {
      const preview = await this.preview();
      if (edition === this.edition) {
        fill(verdict, ...remarks(page, preview, this.view));
        fill(picture, ...parsed(preview.figure ?? ""));
        picture.classList.remove("stale");
      }
    } catch (error) {
      if (edition === this.edition && !(error instanceof Outdated)) {
        fill(verdict, this.editor?.report(page.say, error) ?? failure(page.say, error));
        picture.classList.add("stale");
      }
    }
  }
}

export const editing: Screen = (page, root) => {
  const { say, store } = page;
  const asked = store.ofTab("problem", "");
  const bytes = store.file(asked);
  const bundled = bytes ? undefined : page.catalogue.problems.find(({ name }) => name === asked);
  if (!bytes && !bundled) {
    store.setOfTab("screen", "problems");
    page.refresh();
    return;
  }
  page.announce(["problems"]);
  void attempt(say, root, async () => {
    const history = new UndoStack(bundled?.text ?? (await textOf(page, bytes)));
    const workshop = new Workshop(page, bundled ? freeName(page, asked) : asked, history, !bundled);
    await workshop.open(store.ofTab<View>("view", "draw"));
    fill(root, h("h1", { className: "unseen" }, say.editing), ...workshop.parts());
  });
};
