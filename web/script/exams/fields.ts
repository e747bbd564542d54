// Fields that each stand for one key of an exam's file. An empty field is a key that is not there.

import { field, h, select } from "../dom.ts";
import type { Page } from "../page.ts";
import type { Values } from "./protocol.ts";

export function fieldsOf(page: Page, values: Values, onChange: () => void) {
  const shown = (key: string) => String(values[key] ?? "");
  const set = (key: string, value: unknown) => {
    if (value === "" || value === false) {
      delete values[key];
    } else {
      values[key] = value;
    }
    onChange();
  };
  return {
    line(label: string, key: string): HTMLElement {
      const input = h("input", { value: shown(key), oninput: () => set(key, input.value) });
      return field(label, input);
    },
    text(label: string, key: string): HTMLElement {
      const area = h("textarea", { rows: 2, value: shown(key), oninput: () => set(key, area.value) });
      return field(label, area);
    },
    /** What is no number goes as it was typed, for the library to refuse. */
    number(label: string, key: string, placeholder = ""): HTMLElement {
      const value = page.lang === "fr" ? shown(key).replace(".", ",") : shown(key);
      const input = h("input", { inputMode: "decimal", value, placeholder });
      input.oninput = () => {
        const typed = input.value.trim();
        set(key, /^\d{1,9}([.,]\d*)?$/.test(typed) ? Number(typed.replace(",", ".")) : typed);
      };
      return Object.assign(field(label, input), { className: "field short" });
    },
    /** The file's own value is listed, even if it is none of the usual ones. */
    choice(label: string, key: string, choices: [string, string][], then = () => {}): HTMLElement {
      const isListed = choices.some(([value]) => value === shown(key));
      const control = select(isListed ? choices : [[shown(key), shown(key)], ...choices], shown(key), (value) => {
        set(key, value);
        then();
      });
      return field(label, control);
    },
    tick(label: string, key: string): HTMLElement {
      const box = h("input", { type: "checkbox", checked: values[key] === true });
      box.onchange = () => set(key, box.checked);
      return h("label", { className: "switch" }, box, label);
    },
  };
}
