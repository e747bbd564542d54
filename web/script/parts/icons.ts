// The page's few pictures, each one stroke on a square of 24.

import { svg } from "../dom.ts";

const ring = (x: number, y: number) => `M${x - 2.6} ${y}a2.6 2.6 0 1 0 5.2 0a2.6 2.6 0 1 0-5.2 0`;

const PATHS = {
  home: `${ring(12, 5)}${ring(5, 19)}${ring(19, 19)}M10.8 7.4 6.2 16.6M13.2 7.4l4.6 9.2`,
  trace: "M7 4.5v15l12-7.5z",
  practice: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  answer: "M4 12.5l5.5 5.5L20 6.5",
  problems: `${ring(5, 6)}${ring(19, 9)}${ring(9, 19)}M7.6 6.5l8.8 2M5.8 8.5l2.4 8M17.1 10.9l-6.2 6.2`,
  exams: "M6 3h12v18H6zM9.5 8h5M9.5 12h5M9.5 16h2",
  grid: "M4 4h16v16H4zM4 9.3h16M4 14.7h16M9.3 4v16M14.7 4v16",
  text: "M4 6h16M4 12h16M4 18h9",
  more: "M4 7h16M4 12h16M4 17h16",
};

export type IconName = keyof typeof PATHS;

export function icon(name: IconName): SVGElement {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: PATHS[name] }));
}
