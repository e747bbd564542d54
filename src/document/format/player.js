// Replays the recorded frames. Without it, the page shows the last frame and the whole table.

/** No label is drawn smaller than this, in pixels. */
const SMALLEST_LABEL = 11.05;
const LARGEST_SCALE = 1.4;

/** A window on a figure. One that is too large for legible labels scrolls, and follows the search. */
export class Camera {
  /**
   * @param {HTMLElement} pane Holds the SVG.
   * @param {HTMLElement} zoom The button that shows the whole figure, however small.
   */
  constructor(pane, zoom) {
    this.pane = pane;
    this.zoom = zoom;
    this.scale = 1;
    /** @type {number[] | null} */
    this.focus = null;
    const adjust = () => {
      this.fit();
      this.look(this.focus);
    };
    zoom.ariaPressed = "false";
    zoom.onclick = () => {
      zoom.ariaPressed = String(zoom.ariaPressed !== "true");
      adjust();
    };
    new ResizeObserver(adjust).observe(pane, { box: "border-box" });
  }

  fit() {
    const svg = this.pane.querySelector("svg");
    if (!svg) {
      return;
    }
    const { width, height } = svg.viewBox.baseVal;
    const sizes = new Set([...svg.querySelectorAll("text")].map((text) => Number(text.getAttribute("font-size"))));
    const legible = SMALLEST_LABEL / Math.min(...sizes);
    const whole = Math.min((this.pane.offsetWidth - 1) / width, (this.pane.offsetHeight - 1) / height, LARGEST_SCALE);
    this.zoom.hidden = whole >= legible;
    this.scale = this.zoom.ariaPressed === "true" ? whole : Math.max(whole, legible);
    svg.style.width = `${width * this.scale}px`;
  }

  /** @param {number[] | null} focus The point of the figure to bring to the middle. */
  look(focus) {
    this.focus = focus;
    if (focus) {
      const [x = 0, y = 0] = focus;
      this.pane.scrollTo(x * this.scale - this.pane.clientWidth / 2, y * this.scale - this.pane.clientHeight / 2);
    }
  }
}

/** @param {HTMLElement} player */
export function play(player) {
  /** @param {string} selector */
  const all = (selector) => /** @type {HTMLElement[]} */ ([...player.querySelectorAll(selector)]);
  /** @param {string} selector */
  const one = (selector) => /** @type {HTMLElement} */ (player.querySelector(selector));
  const slider = /** @type {HTMLInputElement} */ (one("nav input"));
  const last = Number(slider.max);
  const [pane, rows, captions] = [one(".rows"), all("tr[data-played]"), all(".captions p")];
  const shapes = all("[data-frames]").map((shape) => ({
    shape,
    runs: /** @type {[number, number][]} */ (JSON.parse(shape.dataset.frames ?? "[]")),
  }));
  const camera = new Camera(one(".stage figure"), one(".zoom"));

  /** @param {number} wanted */
  function show(wanted) {
    slider.value = String(wanted);
    const now = slider.valueAsNumber;
    for (const { shape, runs } of shapes) {
      shape.setAttribute("display", runs.some(([from, to]) => from <= now && now <= to) ? "inline" : "none");
    }
    for (const [frame, caption] of captions.entries()) {
      caption.classList.toggle("now", frame === now);
      rows[frame]?.classList.toggle("now", frame === now);
      rows[frame]?.classList.toggle("later", frame > now);
    }
    camera.look(JSON.parse(captions[now]?.dataset.focus ?? "null"));
  }

  /** Scrolls the table's pane alone, and no farther than it must. */
  function reveal() {
    const row = rows[slider.valueAsNumber]?.getBoundingClientRect();
    const { top, bottom } = pane.getBoundingClientRect();
    if (row) {
      pane.scrollTop += Math.min(row.top - top - 1, Math.max(0, row.bottom - bottom + 1));
    }
  }

  /** @param {number} frame */
  function go(frame) {
    show(frame);
    reveal();
    player.scrollIntoView({ block: "nearest" });
  }

  slider.oninput = () => go(slider.valueAsNumber);
  for (const [frame, row] of rows.entries()) {
    row.onclick = () => show(frame);
  }
  for (const button of all("nav [value]")) {
    button.onclick = () => go(slider.valueAsNumber + Number(button.getAttribute("value")));
  }
  one(".unfold").onclick = () => {
    one(".unfold").ariaPressed = String(player.classList.toggle("unfolded"));
    go(slider.valueAsNumber);
  };
  document.onkeydown = (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1, Home: -last, End: last }[event.key];
    const target = event.target instanceof Element ? event.target : document.body;
    // In a field these keys move the caret, and on the figure they pan it.
    const isTaken = target.closest("input:not([type=range]), select, textarea, dialog, figure");
    if (step && player.isConnected && !isTaken && !event.altKey && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      go(slider.valueAsNumber + step);
    }
  };
  // Paper gets the last frame.
  let beforePrint = last;
  window.onbeforeprint = () => {
    beforePrint = slider.valueAsNumber;
    show(last);
  };
  window.onafterprint = () => show(beforePrint);

  player.classList.add("playing");
  pane.prepend(one("h1"));
  one("nav").hidden = false;
  one(".captions").hidden = false;
  // The pane is as tall as the tallest row, so that nothing moves from one turn to the next.
  new ResizeObserver(() => {
    player.style.setProperty("--row", `${rows.reduce((most, row) => Math.max(most, row.offsetHeight), 0) + 4}px`);
    reveal();
  }).observe(player);
  // It opens on the finished table, which is ready to copy.
  show(last);
}
