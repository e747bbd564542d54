// What the browser keeps, and the way to erase it.

import { button, h } from "../dom.ts";
import type { Page } from "../page.ts";

export function privacy(page: Page): HTMLElement {
  const erase = async () => {
    if (confirm(page.say.eraseSure)) {
      await page.store.erase();
      page.go({ screen: "home" });
    }
  };
  return h("footer", {}, h("p", {}, page.say.privacy), button(page.say.erase, erase));
}
