// The controls of each way to settle a mark. They only note what the teacher says: the library scores it.

import { button, field, fill, h, row, verbatim } from "../dom.ts";
import type { Page } from "../page.ts";
import { aside, decimal, notice } from "./controls.ts";
import type { AnswerView, Differences, Settlement, Written } from "./protocol.ts";

export type OnWay = (way: Settlement) => void;

export const LIKE_THE_KEY: Differences = { wrong_rows: [], is_result_wrong: false, misconception: null };

function table(headings: string[], rows: HTMLElement[]): HTMLElement {
  const head = h(
    "thead",
    {},
    h("tr", {}, ...headings.map((heading) => (heading ? h("th", { scope: "col" }, heading) : h("td")))),
  );
  return h("div", { className: "wide" }, h("table", { className: "grid" }, head, h("tbody", {}, ...rows)));
}

/** The up and down arrows go from row to row. In a cell, so does Enter, which would otherwise save. */
function moveInColumn(event: KeyboardEvent): void {
  const input = event.target as HTMLInputElement;
  const isEnter = event.key === "Enter" && input.type === "text" && !event.ctrlKey && !event.metaKey;
  const step = isEnter ? 1 : { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const { column } = input.dataset;
  if (step && column) {
    event.preventDefault();
    const all = [...(event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>(`[data-column="${column}"]`)];
    all[all.indexOf(input) + step]?.focus();
  }
}

export function tableEditor({ say }: Page, answer: AnswerView, start: Written, onWay: OnWay): HTMLElement {
  const place = h("div", { className: "editing", onkeydown: moveInColumn });
  let written = structuredClone(start);
  const tell = () => onWay({ by: "table", ...structuredClone(written) });
  const change = (work: () => unknown) => () => {
    const controls = () => [...place.querySelectorAll("button")];
    const focused = controls().indexOf(document.activeElement as HTMLButtonElement);
    work();
    draw();
    controls()[focused]?.focus();
    tell();
  };
  const grid = (rows: string[][]) => {
    const [headings = []] = rows;
    const line = (cells: string[], index: number) => {
      const cell = (value: string, column: number) => {
        const size = Math.max(2, ...rows.map((other) => other[column]?.length ?? 0));
        const input = verbatim(h("input", { value, size, ariaLabel: `${headings[column]}, ${say.row} ${index + 1}` }));
        input.dataset.column = String(column);
        input.oninput = () => {
          cells[column] = input.value;
          tell();
        };
        return h("td", {}, input);
      };
      const tool = (sign: string, label: string, work: () => unknown) =>
        Object.assign(button(sign, change(work)), { title: label, ariaLabel: `${label}: ${say.row} ${index + 1}` });
      const insert = tool("+", say.addRow, () => rows.splice(index + 2, 0, Array(cells.length).fill("")));
      const remove = rows.length > 2 && tool("×", say.remove, () => rows.splice(index + 1, 1));
      return h("tr", {}, ...cells.map(cell), h("td", { className: "tools" }, insert, remove));
    };
    return table([...headings, ""], rows.slice(1).map(line));
  };
  const draw = () => {
    const result = verbatim(h("textarea", { rows: 2, value: written.result }));
    result.oninput = () => {
      written.result = result.value;
      tell();
    };
    const from = (label: string, other: Written | null) =>
      other &&
      button(
        label,
        change(() => (written = structuredClone(other))),
      );
    const resets = row(from(say.fromKey, answer.right), from(say.fromReading, answer.read));
    fill(
      place,
      answer.is_read_in_part ? notice(say.readInPart) : aside(say.tableHint),
      ...written.tables.map(grid),
      field(say.resultLines, result),
      resets,
    );
  };
  draw();
  return place;
}

export function rowTicks(page: Page, answer: AnswerView, start: Differences, onWay: OnWay): HTMLElement {
  const { say } = page;
  const boxes: HTMLInputElement[] = [];
  const box = (checked: boolean, ariaLabel: string | null) => {
    const control = h("input", { type: "checkbox", checked, ariaLabel });
    control.dataset.column = "ticks";
    return control;
  };
  const result = box(start.is_result_wrong, null);
  const onchange = () => {
    const wrong_rows = boxes.flatMap(({ checked }, index) => (checked ? [index] : []));
    onWay({ by: "key", ...LIKE_THE_KEY, wrong_rows, is_result_wrong: result.checked });
  };
  const tables = answer.rows.map(({ cells: [headings = [], ...rows], points }) => {
    const line = (cells: string[], index: number) => {
      const tick = box(start.wrong_rows.includes(boxes.length), `${say.wrongRow}: ${cells.slice(0, 2).join(", ")}`);
      boxes.push(tick);
      const texts = [...cells, decimal(page, points[index] ?? 0)].map((text) => h("td", {}, text));
      const onclick = ({ target }: Event) => target === tick || tick.click();
      return h("tr", { onclick }, h("td", {}, tick), ...texts);
    };
    return table([say.wrongRow, ...headings, say.points], rows.map(line));
  });
  const stated = h("small", {}, answer.right?.result.replace("\n", " · "));
  const last = h("label", { className: "switch" }, result, h("span", {}, say.wrongResult, " ", stated));
  return h("div", { className: "ticks", onchange, onkeydown: moveInColumn }, aside(say.rowsHint), ...tables, last);
}

export function misconceptions(page: Page, answer: AnswerView, chosen: string | null, onWay: OnWay): HTMLElement {
  const choice = ({ word, name, points }: AnswerView["misconceptions"][number]) => {
    const onchange = () => onWay({ by: "key", ...LIKE_THE_KEY, misconception: word });
    const radio = h("input", { type: "radio", name: "misconception", checked: word === chosen, onchange });
    return h("label", { className: "switch" }, radio, h("span", {}, name), h("b", {}, decimal(page, points)));
  };
  const group = h(
    "div",
    { role: "radiogroup", ariaLabel: page.say.misconception },
    ...answer.misconceptions.map(choice),
  );
  return h("div", { className: "causes" }, aside(page.say.misconceptionHint), group);
}
