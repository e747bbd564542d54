// The geometry and the shapes of a graph that is being drawn. Here, as in a file, y goes up.

import { svg } from "../dom.ts";
import type { Phrases } from "../phrases.ts";
import type { DrawnEdge, DrawnGraph, DrawnNode } from "./drawing.ts";

export const [WIDTH, HEIGHT] = [480, 380];
const RADIUS = 22;
/** Between two centres, and from one to the border. */
const [SPACING, MARGIN] = [56, 40];

export interface Point {
  x: number;
  y: number;
}

const distance = (one: Point, other: Point) => Math.hypot(one.x - other.x, one.y - other.y);
const clamp = (value: number, most: number) => Math.round(Math.min(most - MARGIN, Math.max(MARGIN, value)));

export const inside = ({ x, y }: Point): Point => ({ x: clamp(x, WIDTH), y: clamp(y, HEIGHT) });

export function hasRoom(nodes: Point[], at: Point, moving?: Point): boolean {
  return nodes.every((node) => node === moving || distance(node, at) >= SPACING);
}

/** The place that is farthest from every node, for whoever has no pointer. */
export function clearing(nodes: Point[]): Point {
  const places = Array.from({ length: 35 }, (_, at) => ({ x: 48 + (at % 7) * 64, y: 330 - Math.floor(at / 7) * 70 }));
  const room = (at: Point) => Math.min(WIDTH / 3, ...nodes.map((node) => distance(node, at)));
  return places.reduce((best, at) => (room(at) > room(best) ? at : best));
}

/** Spreads over the canvas a graph whose places were made for something else. */
export function fit(nodes: Point[]): void {
  if (nodes.every((node) => distance(node, inside(node)) === 0 && hasRoom(nodes, node, node))) {
    return;
  }
  for (const [axis, length] of [["x", WIDTH] as const, ["y", HEIGHT] as const]) {
    const values = nodes.map((node) => node[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    for (const node of nodes) {
      const share = high > low ? (node[axis] - low) / (high - low) : 0.5;
      node[axis] = Math.round(MARGIN + share * (length - 2 * MARGIN));
    }
  }
}

export function pointOf(canvas: SVGSVGElement, { clientX, clientY }: MouseEvent): Point {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(canvas.getScreenCTM()?.inverse());
  return { x, y: HEIGHT - y };
}

const control = (className: string, isChosen: boolean) => ({
  class: className,
  role: "button",
  tabindex: 0,
  "aria-pressed": String(isChosen),
});

export function nodeShape(say: Phrases, node: DrawnNode, isChosen: boolean): SVGElement {
  const roles = [node.is_start && say.start, node.is_goal && say.goal].filter(Boolean).join(", ");
  const estimate = node.h && `h=${node.h}`;
  return svg(
    "g",
    {
      ...control(`node${node.is_start ? " start" : ""}`, isChosen),
      transform: `translate(${node.x} ${HEIGHT - node.y})`,
    },
    svg("circle", { class: "reach", r: SPACING / 2 + 2 }),
    svg("circle", { class: "disc", r: RADIUS }),
    node.is_goal && svg("circle", { class: "disc", r: RADIUS - 4 }),
    svg("text", { class: node.name.length > 3 ? "long" : "name" }, node.name),
    svg("text", { class: "role", y: -RADIUS - 10 }, roles),
    svg("text", { class: "estimate", y: RADIUS + 11 }, estimate),
  );
}

export function edgeShape({ nodes, edges, is_directed }: DrawnGraph, edge: DrawnEdge, isChosen: boolean): SVGElement {
  const [from, to] = [nodes[edge.from], nodes[edge.to]] as [DrawnNode, DrawnNode];
  const length = distance(from, to);
  // Edges that share their ends bow apart.
  const twins = edges.filter((other) => [other.from, other.to].sort().join() === [edge.from, edge.to].sort().join());
  const bow = (twins.indexOf(edge) - (twins.length - 1) / 2) * (edge.from < edge.to ? 36 : -36);
  const angle = (Math.atan2(from.y - to.y, to.x - from.x) * 180) / Math.PI;
  const [middle, end] = [length / 2, length - RADIUS - 2];
  const isLoop = edge.from === edge.to;
  const d = isLoop ? "M14 -16C60 -40 60 40 14 16" : `M${RADIUS} 0Q${middle} ${2 * bow} ${end} 0`;
  const cost = edge.cost || (edges.some(({ cost }) => cost) ? "1" : "");
  const tip = `translate(${end} 0) rotate(${(Math.atan2(-2 * bow, end - middle) * 180) / Math.PI})`;
  return svg(
    "g",
    {
      ...control("edge", isChosen),
      "aria-label": `${from.name} ${is_directed ? "→" : "–"} ${to.name} ${cost}`.trim(),
      transform: `translate(${from.x} ${HEIGHT - from.y}) rotate(${angle})`,
    },
    svg("path", { class: "reach", d }),
    svg("path", { class: "line", d }),
    is_directed && !isLoop && svg("path", { class: "tip", d: "M2 0l-13 -6v12z", transform: tip }),
    svg("text", { transform: `translate(${isLoop ? 50 : middle} ${bow}) rotate(${-angle})` }, cost),
  );
}
