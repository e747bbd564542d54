// Drawing a graph. A tap on the ground adds a state, and taps on two states link them.

import { button, type Child, field, fill, h, svg, verbatim } from "../dom.ts";
import type { Phrases } from "../phrases.ts";
import { clearing, edgeShape, fit, HEIGHT, hasRoom, inside, nodeShape, type Point, pointOf, WIDTH } from "./canvas.ts";
import type { DrawnEdge, DrawnGraph, DrawnNode } from "./drawing.ts";

/** As many as the library gives back to be drawn. */
const MOST_NODES = 30;
/** A finger that moves less is tapping. */
const SLACK = 10;
const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -12, y: 0 },
  ArrowRight: { x: 12, y: 0 },
  ArrowUp: { x: 0, y: 12 },
  ArrowDown: { x: 0, y: -12 },
};

/** What was typed, as a file writes it. Undefined if it is no number. */
function asNumber(typed: string): string | undefined {
  const [, whole, fraction] = /^0*(\d{1,9})(?:[.,](\d{0,9}))?$/.exec(typed) ?? [];
  return typed === "" ? "" : whole && (fraction ? `${whole}.${fraction}` : whole);
}

export class GraphEditor {
  readonly element: HTMLElement;
  private readonly canvas = svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "group" });
  private readonly inspector = h("div", { className: "inspector" });
  private readonly hint = h("p", { className: "hint", ariaLive: "polite" });
  private readonly shapes = new Map<DrawnNode | DrawnEdge, SVGElement>();
  private chosen: DrawnNode | DrawnEdge | undefined;
  /** The state that the next tap on another will link to it. */
  private linking: DrawnNode | undefined;
  private drag: { node: DrawnNode; from: Point; hasMoved: boolean } | undefined;

  /** Changes that follow each other with the same `burst` are undone together. */
  constructor(
    private readonly say: Phrases,
    private readonly graph: DrawnGraph,
    private readonly onChange: (burst?: unknown) => void,
  ) {
    fit(graph.nodes);
    const oneWay = h("input", { type: "checkbox", checked: graph.is_directed });
    oneWay.onchange = () => {
      graph.is_directed = oneWay.checked;
      this.changed();
    };
    const tools = h(
      "div",
      { className: "row" },
      button(say.addState, () => this.add(clearing(graph.nodes))),
      h("label", { className: "switch" }, oneWay, say.oneWay),
    );
    const ground = h("div", { className: "canvas" }, this.canvas);
    this.element = h("div", { className: "graph-editor" }, this.inspector, ground, this.hint, tools);
    this.canvas.ariaLabel = say.drawing;
    this.listen();
    this.choose(undefined);
  }

  private partAt({ target }: Event): DrawnNode | DrawnEdge | undefined {
    return [...this.shapes].find(([, shape]) => shape.contains(target as Node))?.[0];
  }

  private listen(): void {
    const { canvas } = this;
    let pressed: DrawnNode | DrawnEdge | undefined;
    canvas.onpointerdown = (event) => {
      pressed = this.partAt(event);
      this.drag =
        pressed && "name" in pressed ? { node: pressed, from: pointOf(canvas, event), hasMoved: false } : undefined;
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointermove = (event) => {
      const [{ drag }, at] = [this, pointOf(canvas, event)];
      if (drag && event.buttons && (drag.hasMoved || Math.hypot(at.x - drag.from.x, at.y - drag.from.y) > SLACK)) {
        drag.hasMoved = true;
        this.move(drag.node, at, drag);
      }
    };
    canvas.onclick = (event) => {
      // A screen reader clicks with no pointer.
      const [part, hasMoved] = [pressed ?? this.partAt(event), this.drag?.hasMoved];
      [pressed, this.drag] = [undefined, undefined];
      if (!hasMoved) {
        part ? this.pick(part) : this.tapGround(pointOf(canvas, event));
      }
    };
    canvas.onkeydown = (event) => {
      const [part, step] = [this.partAt(event), ARROWS[event.key]];
      if (part && ["Enter", " "].includes(event.key)) {
        this.pick(part);
      } else if (part && event.key === "Delete") {
        this.remove(part);
      } else if (part && step && "name" in part) {
        this.move(part, { x: part.x + step.x, y: part.y + step.y }, part);
      } else {
        return;
      }
      event.preventDefault();
    };
    this.element.onkeydown = ({ key, target }) => {
      if (key === "Escape") {
        this.choose(undefined);
      } else if (key === "Enter" && target instanceof HTMLInputElement && this.chosen) {
        this.shapes.get(this.chosen)?.focus();
      }
    };
  }

  private tapGround(at: Point): void {
    this.linking ? this.choose(undefined) : this.add(inside(at));
  }

  private add(at: Point): void {
    const { nodes } = this.graph;
    if (nodes.length >= MOST_NODES || !hasRoom(nodes, at)) {
      this.hint.textContent = nodes.length >= MOST_NODES ? this.say.tooManyStates : this.say.noRoom;
      return;
    }
    const names = Array.from({ length: MOST_NODES }, (_, index) =>
      String.fromCharCode(65 + (index % 26)).repeat(1 + index / 26),
    );
    const name = names.find((name) => nodes.every((node) => node.name.toUpperCase() !== name)) ?? "";
    const node = { name, ...at, h: "", is_start: nodes.length === 0, is_goal: false };
    nodes.push(node);
    this.onChange();
    this.choose(node);
    this.askNumber();
  }

  private move(node: DrawnNode, to: Point, burst: unknown): void {
    if (hasRoom(this.graph.nodes, inside(to), node)) {
      Object.assign(node, inside(to));
      this.changed(burst);
    }
  }

  private pick(part: DrawnNode | DrawnEdge): void {
    if (!("name" in part)) {
      this.choose(part);
      this.askNumber();
    } else if (this.linking === part) {
      this.choose(undefined);
    } else if (this.linking) {
      this.pick(this.link(this.linking, part));
    } else {
      this.choose(part, part);
    }
  }

  /** Their edge, which is made if they have none. */
  private link(one: DrawnNode, other: DrawnNode): DrawnEdge {
    const { nodes, edges, is_directed } = this.graph;
    const [from, to] = [nodes.indexOf(one), nodes.indexOf(other)];
    const joins = (edge: DrawnEdge) =>
      (edge.from === from && edge.to === to) || (!is_directed && edge.from === to && edge.to === from);
    const edge = edges.find(joins) ?? { from, to, cost: "" };
    if (!edges.includes(edge)) {
      edges.push(edge);
      this.onChange();
    }
    return edge;
  }

  private remove(part: DrawnNode | DrawnEdge): void {
    const { graph } = this;
    const gone = graph.nodes.indexOf(part as DrawnNode);
    const shifted = (end: number) => (gone >= 0 && end > gone ? end - 1 : end);
    graph.nodes = graph.nodes.filter((node) => node !== part);
    graph.edges = graph.edges
      .filter((edge) => edge !== part && edge.from !== gone && edge.to !== gone)
      .map((edge) => ({ ...edge, from: shifted(edge.from), to: shifted(edge.to) }));
    this.onChange();
    this.choose(undefined);
    [...this.shapes.values()].at(-1)?.focus();
  }

  private askNumber(): void {
    const input = this.inspector.querySelector<HTMLInputElement>("[inputmode]");
    input?.focus({ preventScroll: true });
    input?.select();
  }

  /** Whoever changes a state is not linking it. */
  private changed(burst?: unknown): void {
    this.linking = undefined;
    this.onChange(burst);
    this.paint();
  }

  /** `take` stores what was typed, or else says why it cannot. */
  private entry(label: string, value: string, take: (typed: string) => string | undefined) {
    const input = verbatim(h("input", { value, enterKeyHint: "done", onfocus: () => input.select() }));
    input.oninput = () => {
      const objection = take(input.value.trim());
      input.ariaInvalid = String(objection !== undefined);
      objection ? fill(this.hint, h("strong", {}, objection)) : this.changed(input);
    };
    return [field(label, input), input] as const;
  }

  private numberField<Key extends "h" | "cost">(label: string, part: Record<Key, string>, key: Key): HTMLElement {
    const [element, input] = this.entry(label, part[key], (typed) => {
      const number = key === "h" && typed === "inf" ? typed : asNumber(typed);
      part[key] = number ?? part[key];
      return number === undefined ? this.say.notNumber : undefined;
    });
    input.inputMode = "decimal";
    return element;
  }

  private nodeControls(node: DrawnNode): Child[] {
    const { say, graph } = this;
    const [name] = this.entry(say.name, node.name, (typed) => {
      if (!typed || graph.nodes.some((other) => other !== node && other.name === typed)) {
        return say.ownName;
      }
      node.name = typed;
      return undefined;
    });
    const role = (label: string, key: "is_start" | "is_goal") => {
      const flip = () => {
        const is = !node[key];
        for (const other of key === "is_start" && is ? graph.nodes : []) {
          other.is_start = false;
        }
        node[key] = is;
        control.ariaPressed = String(is);
        this.changed();
      };
      const control = Object.assign(button(label, flip, "chip"), { ariaPressed: String(node[key]) });
      return control;
    };
    return [name, this.numberField("h", node, "h"), role(say.start, "is_start"), role(say.goal, "is_goal")];
  }

  private choose(part: DrawnNode | DrawnEdge | undefined, linking?: DrawnNode): void {
    [this.chosen, this.linking] = [part, linking];
    if (part) {
      const controls = "name" in part ? this.nodeControls(part) : [this.numberField(this.say.cost, part, "cost")];
      const remove = button("×", () => this.remove(part));
      fill(this.inspector, ...controls, Object.assign(remove, { ariaLabel: this.say.remove, title: this.say.remove }));
    } else {
      fill(this.inspector, h("p", {}, this.graph.nodes.length > 0 ? this.say.chooseHint : this.say.firstStateHint));
    }
    this.paint();
  }

  private paint(): void {
    const { say, graph, shapes, chosen } = this;
    const focused = [...shapes].find(([, shape]) => shape === document.activeElement)?.[0];
    shapes.clear();
    for (const edge of graph.edges) {
      shapes.set(edge, edgeShape(graph, edge, edge === chosen));
    }
    for (const node of graph.nodes) {
      shapes.set(node, nodeShape(say, node, node === chosen));
    }
    fill(this.canvas, ...shapes.values());
    this.canvas.classList.toggle("linking", this.linking !== undefined);
    if (focused) {
      shapes.get(focused)?.focus({ preventScroll: true });
    }
    this.hint.textContent = this.linking ? say.linkHint : say.drawHint;
  }
}
