// The figure of a practice, whose states can be tapped.

import { Camera, shape } from "../../../src/document/format/player.js";
import { fill, h } from "../dom.ts";
import type { Phrases } from "../phrases.ts";
import type { Board } from "../protocol.ts";
import { parsed } from "./documents.ts";

export class PracticeMap {
  readonly element: HTMLElement;
  private readonly window = h("figure", { tabIndex: 0 });
  private readonly camera: Camera;

  constructor(say: Phrases) {
    const zoom = h("button", { type: "button", className: "zoom", ariaLabel: say.wholeFigure, title: say.wholeFigure });
    this.element = h("div", { className: "stage" }, this.window, zoom);
    this.camera = new Camera(this.window, zoom);
  }

  /** The keyboard reaches the same states through the buttons beside the figure. */
  show({ figure, spots, focus }: Board, onPick: (state: string) => void): void {
    this.element.hidden = figure === null;
    fill(this.window, ...parsed(figure ?? ""));
    for (const { state, x, y, radius } of spots) {
      const spot = shape("circle", { cx: x, cy: y, r: radius, class: "spot", "data-state": state });
      spot.onclick = () => onPick(state);
      this.window.querySelector("svg")?.append(spot);
    }
    this.camera.look(focus);
  }
}
