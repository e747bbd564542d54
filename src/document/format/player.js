// Replays the recorded frames. Without it, the page shows the last frame and the whole table.

/** In pixels: the size of a label that is easy to read, and the least that it shrinks to so that more is in view. */
const LEGIBLE_LABEL = 11.05;
const SMALLEST_LABEL = 8;
const LARGEST_SCALE = 1.4;
/** In milliseconds. A long run goes faster, so as to last about a minute. */
const PACE = { slowest: 2000, fastest: 100, whole: 60_000 };

/**
 * What a turn speaks of: its subject, two corners around all of it, and the margins that hold a grid's coordinates.
 * @typedef {[Pair, Pair, Pair, Pair]} Focus
 * @typedef {[number, number]} Pair
 */

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
export function shape(tag, attributes = {}) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, String(value));
  }
  return element;
}

/** A window on a figure. One that is too large to be read whole scrolls, and follows the search. */
export class Camera {
  /**
   * @param {HTMLElement} pane Holds the SVG.
   * @param {HTMLElement} zoom The button that goes from the whole figure to legible labels, and back.
   */
  constructor(pane, zoom) {
    this.pane = pane;
    this.zoom = zoom;
    this.scale = 1;
    /** @type {Focus | null} */
    this.focus = null;
    /** Whether the user has asked for the whole figure, if they have said. @type {boolean | undefined} */
    this.wantsWhole = undefined;
    /** @type {SVGSVGElement | null} */
    this.svg = null;
    this.smallestFont = 1;
    /** @type {SVGElement[]} */
    this.rulers = [];
    zoom.onclick = () => {
      this.wantsWhole = zoom.ariaPressed !== "true";
      this.look(this.focus);
    };
    pane.onscroll = () => this.pinRulers();
    new ResizeObserver(() => this.look(this.focus)).observe(pane, { box: "border-box" });
  }

  /** @param {Focus | null} focus */
  look(focus) {
    const { pane } = this;
    const svg = pane.querySelector("svg");
    this.focus = focus;
    if (!svg) {
      return;
    }
    if (svg !== this.svg) {
      this.adopt(svg);
    }
    const { width, height } = svg.viewBox.baseVal;
    const [subject, low, high] = focus ?? [];
    const [legible, least] = [LEGIBLE_LABEL / this.smallestFont, SMALLEST_LABEL / this.smallestFont];
    const whole = Math.min((pane.offsetWidth - 1) / width, (pane.offsetHeight - 1) / height, LARGEST_SCALE);
    const part =
      low && high ? Math.min(pane.clientWidth / (high[0] - low[0]), pane.clientHeight / (high[1] - low[1])) : 0;
    const isWhole = whole >= legible || (this.wantsWhole ?? whole >= least);
    const holdsPart = part >= (this.wantsWhole === false ? legible : least);
    this.scale = isWhole ? whole : holdsPart ? Math.min(part, legible) : legible;
    this.zoom.hidden = whole >= legible;
    this.zoom.ariaPressed = String(isWhole);
    svg.style.width = `${width * this.scale}px`;
    if (subject && low && high) {
      const [x, y] = holdsPart ? [(low[0] + high[0]) / 2, (low[1] + high[1]) / 2] : subject;
      pane.scrollTo(x * this.scale - pane.clientWidth / 2, y * this.scale - pane.clientHeight / 2);
    }
    this.pinRulers();
  }

  /**
   * Takes a new figure, and moves the labels in its margins to two strips that can slide over it.
   * @param {SVGSVGElement} svg
   */
  adopt(svg) {
    const labels = [...svg.querySelectorAll("text")];
    const sizes = new Set(labels.map((label) => Number(label.getAttribute("font-size"))));
    const [left, top] = this.focus?.[3] ?? [0, 0];
    /** @type {(axis: string, margin: number, size: Record<string, string | number>) => SVGElement} */
    const strip = (axis, margin, size) => {
      const ruler = shape("g", { class: "ruler" });
      const inMargin = labels.filter((label) => Number(label.getAttribute(axis)) < margin);
      ruler.append(shape("rect", { ...size, fill: "#fff" }), ...inMargin);
      return svg.appendChild(ruler);
    };
    this.svg = svg;
    this.smallestFont = Math.min(...sizes);
    this.rulers =
      left > 0
        ? [strip("x", left, { width: left, height: "100%" }), strip("y", top, { width: "100%", height: top })]
        : [];
  }

  pinRulers() {
    const [rows, columns] = this.rulers;
    rows?.setAttribute("transform", `translate(${this.pane.scrollLeft / this.scale} 0)`);
    columns?.setAttribute("transform", `translate(0 ${this.pane.scrollTop / this.scale})`);
  }
}

/**
 * @param {HTMLElement} player
 * @param {"first" | "last"} opening A file opens on the finished table, which is ready to copy.
 */
export function play(player, opening = "last") {
  /** @param {string} selector */
  const all = (selector) => /** @type {HTMLElement[]} */ ([...player.querySelectorAll(selector)]);
  /** @param {string} selector */
  const one = (selector) => /** @type {HTMLElement} */ (player.querySelector(selector));
  const slider = /** @type {HTMLInputElement} */ (one("nav input"));
  const last = Number(slider.max);
  const [pane, rows, captions] = [one(".rows"), all("tr[data-played]"), all(".captions p")];
  const shapes = all("[data-frames]").map((group) => ({
    group,
    runs: /** @type {[number, number][]} */ (JSON.parse(group.dataset.frames ?? "[]")),
  }));
  const camera = new Camera(one(".stage figure"), one(".zoom"));

  /** @param {number} wanted */
  function show(wanted) {
    slider.value = String(wanted);
    const now = slider.valueAsNumber;
    for (const { group, runs } of shapes) {
      group.setAttribute("display", runs.some(([from, to]) => from <= now && now <= to) ? "inline" : "none");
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
    const row = rows[slider.valueAsNumber];
    if (row) {
      const [{ top, bottom }, seen] = [row.getBoundingClientRect(), pane.getBoundingClientRect()];
      const headings = row.closest("table")?.tHead?.offsetHeight ?? 0;
      pane.scrollTop += Math.min(top - seen.top - headings - 1, Math.max(0, bottom - seen.bottom + 1));
    }
  }

  /** @type {number | undefined} */
  let timer;

  /** @param {boolean} isPlaying */
  function run(isPlaying) {
    const pace = Math.min(PACE.slowest, Math.max(PACE.fastest, PACE.whole / last));
    clearInterval(timer);
    timer = isPlaying ? window.setInterval(advance, pace) : undefined;
    one(".auto").ariaPressed = String(isPlaying);
    // A screen reader could not keep up.
    one(".captions").ariaLive = isPlaying ? "off" : "polite";
  }

  function advance() {
    show(slider.valueAsNumber + 1);
    reveal();
    if (slider.valueAsNumber === last || !player.isConnected) {
      run(false);
    }
  }

  /** @param {number} frame */
  function go(frame) {
    run(false);
    show(frame);
    reveal();
    player.scrollIntoView({ block: "nearest" });
  }

  slider.oninput = () => go(slider.valueAsNumber);
  for (const [frame, row] of rows.entries()) {
    row.onclick = () => {
      run(false);
      show(frame);
    };
  }
  for (const button of all("nav [value]")) {
    button.onclick = () => go(slider.valueAsNumber + Number(button.getAttribute("value")));
  }
  one(".auto").onclick = () => {
    const [wasPlaying, now] = [timer !== undefined, slider.valueAsNumber];
    go(wasPlaying ? now : now === last ? 0 : now + 1);
    run(!wasPlaying && slider.valueAsNumber < last);
  };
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
  show(opening === "first" ? 0 : last);
}
