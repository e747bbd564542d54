// Painting a grid: its walls, its slow ground, its start and its goals.

import { button, field, fill, h } from "../dom.ts";
import type { Phrases } from "../phrases.ts";
import type { DrawnGrid } from "./drawing.ts";

/** As long as the library gives back to be drawn. */
const LONGEST_SIDE = 40;
const FREE = ".";
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Changes that follow each other with the same `burst` are undone together. */
export function gridEditor(say: Phrases, grid: DrawnGrid, onChange: (burst?: unknown) => void): HTMLElement {
  const brushes: [string, string][] = [
    ["#", say.wall],
    ["5", `${say.cost} 5`],
    ["S", say.start],
    ["G", say.goal],
  ];
  const meanings = new Map([...brushes, [FREE, say.free]]);
  const board = h("div", { className: "cells", role: "group", ariaLabel: say.drawing });
  let brush = "#";
  let stroke: { sign: string; last: [number, number] } | undefined;

  const width = () => grid.rows[0]?.length ?? 0;
  const cells = () => [...board.children] as HTMLElement[];
  const placeOf = (cell: unknown): [number, number] | undefined => {
    const index = cells().indexOf(cell as HTMLElement);
    return index < 0 ? undefined : [index % width(), Math.floor(index / width())];
  };
  const show = () => {
    const signs = grid.rows.join("");
    if (board.children.length !== signs.length) {
      fill(board, ...[...signs].map((_, index) => h("div", { role: "button", tabIndex: index === 0 ? 0 : -1 })));
    }
    board.style.setProperty("--columns", String(width()));
    board.style.setProperty("--rows", String(grid.rows.length));
    for (const [index, cell] of cells().entries()) {
      const sign = signs[index] ?? FREE;
      const meaning = meanings.get(sign) ?? `${say.cost} ${sign}`;
      cell.dataset.sign = sign;
      cell.ariaLabel = `${index % width()},${Math.floor(index / width())}: ${meaning}`;
    }
  };
  const paint = ([x, y]: [number, number], sign: string) => {
    // A sweep of the hand must not wipe out the start or a goal.
    if (!/[SG]/.test(brush) && /[SG]/.test(grid.rows[y]?.[x] ?? "")) {
      return;
    }
    const rows = sign === "S" ? grid.rows.map((row) => row.replace("S", FREE)) : grid.rows;
    grid.rows = rows.map((row, index) => (index === y ? row.slice(0, x) + sign + row.slice(x + 1) : row));
  };
  /** A stroke that starts on the brush's own sign rubs out. */
  const begin = (place: [number, number]) => {
    stroke = { sign: grid.rows[place[1]]?.[place[0]] === brush && brush !== "S" ? FREE : brush, last: place };
    extend(place);
  };
  const extend = ([x, y]: [number, number]) => {
    if (stroke) {
      // A quick hand skips cells.
      const [dx, dy] = [stroke.last[0] - x, stroke.last[1] - y];
      const steps = Math.max(Math.abs(dx), Math.abs(dy), 1);
      for (let step = 0; step < steps; step++) {
        paint([x + Math.round((dx * step) / steps), y + Math.round((dy * step) / steps)], stroke.sign);
      }
      stroke.last = [x, y];
      show();
      onChange(stroke);
    }
  };

  board.onpointerdown = ({ target }) => {
    const place = placeOf(target);
    stroke = undefined;
    place && begin(place);
  };
  board.onpointermove = ({ buttons, clientX, clientY }) => {
    const place = buttons && !/[SG]/.test(brush) ? placeOf(document.elementFromPoint(clientX, clientY)) : undefined;
    place && place.join() !== stroke?.last.join() && extend(place);
  };
  board.onpointerup = () => {
    stroke = undefined;
  };
  board.onkeydown = (event) => {
    const [place, step] = [placeOf(event.target), ARROWS[event.key]];
    if (place && step) {
      const [x, y] = [place[0] + step[0], place[1] + step[1]];
      const next = x >= 0 && x < width() ? cells()[y * width() + x] : undefined;
      if (next) {
        (event.target as HTMLElement).tabIndex = -1;
        next.tabIndex = 0;
        next.focus();
      }
    } else if (place && ["Enter", " "].includes(event.key)) {
      begin(place);
      stroke = undefined;
    } else {
      return;
    }
    event.preventDefault();
  };

  const chips = brushes.map(([sign, label]) => {
    const chip = button(label, () => choose(sign), "chip");
    return [sign, chip] as const;
  });
  const choose = (chosen: string) => {
    brush = chosen;
    for (const [sign, chip] of chips) {
      chip.ariaPressed = String(sign === brush);
    }
  };
  const side = (label: string, length: number, resized: (length: number) => string[]) => {
    const input = h("input", {
      type: "number",
      min: "1",
      max: String(LONGEST_SIDE),
      required: true,
      value: String(length),
    });
    input.onchange = () => {
      if (input.reportValidity()) {
        grid.rows = resized(input.valueAsNumber);
        show();
        onChange();
      }
    };
    return field(label, input);
  };
  const sides = [
    side(say.columns, width(), (length) => grid.rows.map((row) => row.slice(0, length).padEnd(length, FREE))),
    side(say.rows, grid.rows.length, (length) =>
      Array.from({ length }, (_, y) => grid.rows[y] ?? FREE.repeat(width())),
    ),
  ];
  choose(brush);
  show();
  return h(
    "div",
    { className: "grid-editor" },
    h("div", { className: "inspector" }, ...chips.map(([, chip]) => chip)),
    h("div", { className: "canvas" }, board),
    h("p", { className: "hint" }, say.paintHint),
    h("div", { className: "row" }, ...sides),
  );
}
