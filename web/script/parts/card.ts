// A large button that says what it leads to.

import { h } from "../dom.ts";
import { type IconName, icon } from "./icons.ts";

export function card(picture: IconName, title: string, about: string, onclick: () => unknown): HTMLElement {
  return h("button", { className: "choice", onclick }, icon(picture), h("strong", {}, title), h("small", {}, about));
}
