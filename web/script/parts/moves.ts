// The controls of each stage of a practice. They gather a move; the library says whether it is right.

import { button, type Child, field, fill, h, row, verbatim } from "../dom.ts";
import type { Phrases } from "../phrases.ts";
import type { Board, Choice, Entry, Move } from "../protocol.ts";

/** What has been picked and typed, but not yet confirmed. */
export interface Draft {
  /** Each with the index of its choice, since two moves may lead to one state. */
  entries: (Entry & { choice: number })[];
  path: string[];
  number: string;
}

export const emptyDraft = (): Draft => ({ entries: [], path: [], number: "" });

export interface Turn {
  say: Phrases;
  board: Board;
  draft: Draft;
  saveDraft(): void;
  play(move: Move): void;
  /** The controls have moved, so a second tap must not land on them. */
  settle(): void;
}

export interface Controls {
  element: HTMLElement;
  /** A state was picked on the figure. */
  pick(state: string): void;
}

function chips(board: Board, onPick: (choice: Choice, index: number) => void): HTMLButtonElement[] {
  return board.choices.map((choice, index) =>
    h(
      "button",
      { type: "button", className: "chip", value: choice.state, onclick: () => onPick(choice, index) },
      h("b", {}, choice.state),
      choice.detail && h("small", {}, ` ${choice.detail}`),
    ),
  );
}

function numberInput(value: string, onInput: (value: string) => void): HTMLInputElement {
  const input = verbatim(h("input", { value, inputMode: "decimal", required: true, pattern: " *\\d+([.,]\\d+)? *" }));
  input.oninput = () => onInput(input.value);
  return input;
}

function form(onSubmit: () => void, ...children: Child[]): HTMLElement {
  const onsubmit = (event: Event) => {
    event.preventDefault();
    onSubmit();
  };
  return h("form", { onsubmit }, ...children);
}

function pop({ board, play }: Turn): Controls {
  const frontier = chips(board, ({ state, g }) => play({ move: "pop", state, g }));
  return {
    element: row(...frontier),
    pick: (state) => play({ move: "pop", state, g: null }),
  };
}

function enter({ say, board, draft, saveDraft, play, settle }: Turn): Controls {
  const list = h("ol", { className: "entries" });
  const confirm = h("button", { className: "main" });
  const successors = chips(board, (_, choice) => toggle(choice));
  const isPicked = (choice: number) => draft.entries.some((entry) => entry.choice === choice);

  const line = (entry: Draft["entries"][number]) => {
    const number = (letter: string, index: number) => {
      const input = numberInput(entry.numbers[index] ?? "", (value) => {
        entry.numbers[index] = value;
        saveDraft();
      });
      input.ariaLabel = `${letter}(${entry.state})`;
      return h("label", {}, `${letter} =`, input);
    };
    const remove = button("×", () => {
      settle();
      toggle(entry.choice);
    });
    remove.ariaLabel = `${say.remove}: ${entry.state}`;
    return h("li", {}, h("b", {}, entry.state), ...board.fields.map(number), remove);
  };
  const draw = () => {
    fill(list, ...draft.entries.map(line));
    fill(confirm, draft.entries.length > 0 ? say.confirm : say.nothingEnters);
    for (const [choice, chip] of successors.entries()) {
      chip.ariaPressed = String(isPicked(choice));
    }
  };
  const toggle = (choice: number) => {
    const isNew = !isPicked(choice);
    const entry = { choice, state: board.choices[choice]?.state ?? "", numbers: board.fields.map(() => "") };
    draft.entries = isNew ? [...draft.entries, entry] : draft.entries.filter((other) => other.choice !== choice);
    saveDraft();
    draw();
    if (isNew) {
      list.lastElementChild?.querySelector("input")?.focus();
    } else if (!document.activeElement?.matches(".chip")) {
      confirm.focus();
    }
  };
  // A tap on a state that is no successor is most likely a slip of the finger.
  const pick = (state: string) => {
    const choice = board.choices.findIndex((choice) => choice.state === state);
    return choice >= 0 && toggle(choice);
  };
  draw();
  const submit = () => play({ move: "enter", entries: structuredClone(draft.entries) });
  const stop = board.may_stop && button(say.searchIsOver, () => play({ move: "stop" }));
  return { element: form(submit, row(...successors), list, row(confirm, stop)), pick };
}

function typedNumber(label: string, { draft, saveDraft }: Turn): HTMLElement {
  const keep = (value: string) => {
    draft.number = value;
    saveDraft();
  };
  return field(label, numberInput(draft.number, keep));
}

function bound(turn: Turn): Controls {
  const { say, draft, play } = turn;
  const controls = row(typedNumber(say.bound, turn), h("button", { className: "main" }, say.confirm));
  return { element: form(() => play({ move: "bound", bound: draft.number }), controls), pick() {} };
}

function result(turn: Turn): Controls {
  const { say, board, draft, saveDraft, play } = turn;
  const written = h("output", { ariaLabel: say.path });
  const setPath = (path: string[]) => {
    draft.path = path;
    saveDraft();
    fill(written, path.join(" → ") || "…");
  };
  // The same state twice in a row is a double tap.
  const pick = (state: string) => state !== draft.path.at(-1) && setPath([...draft.path, state]);
  setPath(draft.path);
  const undo = button(say.undo, () => setPath(draft.path.slice(0, -1)));
  const element = form(
    () => play({ move: "result", path: draft.path, cost: draft.number }),
    row(...chips(board, ({ state }) => pick(state))),
    row(written, undo),
    row(typedNumber(say.cost, turn), h("button", { className: "main" }, say.confirm)),
  );
  return { element, pick };
}

export function controls(turn: Turn): Controls | undefined {
  return { pop, enter, bound, result, done: undefined }[turn.board.stage]?.(turn);
}
