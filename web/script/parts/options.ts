// The form of a command's options, drawn from the library's own table of them.

import { has, valuesOf, withoutSwitch, withValues } from "../command.ts";
import { button, dialog, field, h, select, verbatim } from "../dom.ts";
import type { Page } from "../page.ts";
import type { Option } from "../protocol.ts";
import { changeSetup } from "../setup.ts";

/** The page chooses these itself. */
const HIDDEN = ["--format", "--output", "--standalone", "--figure", "--lang"];

export function chooseOptions(page: Page, given: string[], options: Option[]): void {
  const { say } = page;
  let words = given;

  const control = ({ flag, help, value, choices, repeats }: Option): HTMLElement => {
    const label = `${help} (${flag}${repeats ? `, ${say.onePerLine}` : ""})`;
    if (value === null) {
      const box = h("input", { type: "checkbox", checked: has(words, flag) });
      box.onchange = () => {
        words = box.checked ? [...words, flag] : withoutSwitch(words, flag);
      };
      return h("label", { className: "switch" }, box, label);
    }
    const set = (typed: string) => {
      const values = typed.split("\n").map((line) => line.trim());
      words = withValues(words, flag, values.filter(Boolean));
    };
    const current = valuesOf(words, flag).join("\n");
    if (choices.length > 0 && !repeats) {
      const listed = choices.map((choice): [string, string] => [choice, choice]);
      return field(label, select([["", say.byDefault], ...listed], current, set));
    }
    const input = verbatim(repeats ? h("textarea", { rows: 2 }) : h("input"));
    Object.assign(input, { value: current, placeholder: value, oninput: () => set(input.value) });
    return field(label, input);
  };

  const shown = options.filter(({ flag }) => !HIDDEN.includes(flag));
  const group = (name: string) =>
    h("fieldset", {}, h("legend", {}, name), ...shown.filter(({ group }) => group === name).map(control));
  const groups = [...new Set(shown.map(({ group }) => group))].map(group);
  const apply = button(say.apply, () => box.close(), "main");
  const box = dialog(say.options, say.close, h("div", { className: "scrolls" }, ...groups), apply);
  box.onclose = () => changeSetup(page, words);
  // That event comes late, and must not undo a link that was followed meanwhile.
  addEventListener("popstate", () => Object.assign(box, { onclose: null }), { once: true });
}
