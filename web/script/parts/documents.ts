// Showing what the library wrote. Only its own markup comes here, and it escapes every user's text.

import { play } from "../../../src/document/format/player.js";
import { fill, h } from "../dom.ts";

export function parsed(markup: string): Node[] {
  const { body } = new DOMParser().parseFromString(markup, "text/html");
  for (const script of body.querySelectorAll("script")) {
    script.remove();
  }
  // A figure takes its name from its document, and a part of a document has none.
  for (const title of body.querySelectorAll("svg > title:empty")) {
    title.textContent = "Figure";
  }
  // A wide figure scrolls, and so must take the keyboard's focus.
  for (const figure of body.querySelectorAll<HTMLElement>("figure.still")) {
    figure.tabIndex = 0;
  }
  // The page has a `main` of its own.
  for (const main of body.querySelectorAll("main")) {
    main.replaceWith(...main.childNodes);
  }
  return [...body.childNodes];
}

export function article(markup: string): HTMLElement {
  return h("article", {}, ...parsed(markup));
}

/** Fills `place`, which is on the screen, and starts the player if the document has one. */
export function showDocument(place: HTMLElement, markup: string, ...notes: HTMLElement[]): void {
  const content = article(markup);
  fill(place, ...notes, content);
  const player = content.querySelector<HTMLElement>(".player");
  if (player) {
    play(player, "first");
  }
}
