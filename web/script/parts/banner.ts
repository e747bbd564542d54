// The bar at the top of every screen. On a phone, its second half folds into a menu.

import { withValues } from "../command.ts";
import { button, h } from "../dom.ts";
import type { Page } from "../page.ts";
import type { ScreenName } from "../route.ts";
import { changeSetup, commandOf, setup, takes } from "../setup.ts";
import { icon } from "./icons.ts";
import { applyTheme, isDark } from "./theme.ts";

function tab(page: Page, screen: ScreenName): HTMLElement {
  const current = page.router.screen === "editing" ? "problems" : page.router.screen;
  const control = button(page.say[screen], () => page.go({ screen }));
  return Object.assign(control, { id: screen, ariaCurrent: screen === current ? "page" : null });
}

function language(page: Page): HTMLElement {
  const other = page.lang === "fr" ? "en" : "fr";
  const translate = () => {
    const words = setup(page);
    page.store.set("lang", other);
    changeSetup(page, takes(commandOf(page, words), "--lang") ? withValues(words, "--lang", [other]) : words);
  };
  return Object.assign(button(page.say.otherLanguage, translate), { id: "language", lang: other });
}

function toggle(id: string, label: string, isOn: boolean, set: (isOn: boolean) => void): HTMLElement {
  const control = button(label, () => {
    control.ariaPressed = String(control.ariaPressed !== "true");
    set(control.ariaPressed === "true");
  });
  return Object.assign(control, { id, ariaPressed: String(isOn) });
}

export function banner(page: Page, commandLine: HTMLElement): HTMLElement {
  const { say, store } = page;
  const unfold = (isOpen: boolean) => {
    menu.ariaExpanded = String(isOpen);
  };
  const menu = h("button", { id: "menu", ariaLabel: say.menu, ariaExpanded: "false" }, icon("more"));
  menu.onclick = () => unfold(menu.ariaExpanded === "false");
  commandLine.hidden = !store.ofTab("commandLine", false);
  const more = h(
    "div",
    { className: "more", onclick: () => unfold(false) },
    tab(page, "problems"),
    toggle("command-line", say.commandLine, !commandLine.hidden, (isOn) => {
      store.setOfTab("commandLine", isOn);
      commandLine.hidden = !isOn;
      commandLine.querySelector("input")?.focus();
    }),
    toggle("theme", say.darkMode, isDark(store), (isOn) => {
      store.set("dark", isOn);
      applyTheme(store);
    }),
    language(page),
  );
  const home = Object.assign(tab(page, "home"), { ariaLabel: `search: ${say.home}` });
  home.replaceChildren(icon("home"), h("span", {}, "search"));
  const tabs = (["trace", "practice", "answer", "exams"] as const).map((screen) => tab(page, screen));
  const nav = h("nav", { className: "tabs", ariaLabel: say.screens }, home, ...tabs, menu, more);
  nav.addEventListener("keydown", ({ key }) => key === "Escape" && unfold(false));
  nav.addEventListener("focusout", ({ relatedTarget }) => {
    if (relatedTarget && !nav.contains(relatedTarget as Node)) {
      unfold(false);
    }
  });
  return h("header", { className: "banner" }, nav, commandLine);
}
