// A graph or a grid as it is drawn, and the file that says so. Reading that file is the library's business.

import type { Diagnostic } from "../protocol.ts";

export interface DrawnNode {
  name: string;
  /** As in a file, where y goes up. */
  x: number;
  y: number;
  /** Empty if it has none. */
  h: string;
  is_start: boolean;
  is_goal: boolean;
}

export interface DrawnEdge {
  from: number;
  to: number;
  /** Empty if the graph has no costs. */
  cost: string;
}

/** `kept` is the rest of the file, which drawing leaves as it is. */
export interface DrawnGraph {
  kind: "graph";
  kept: string;
  nodes: DrawnNode[];
  edges: DrawnEdge[];
  is_directed: boolean;
  table: string;
}

export interface DrawnGrid {
  kind: "grid";
  kept: string;
  rows: string[];
}

export type Drawing = DrawnGraph | DrawnGrid;

export interface Preview {
  /** Markup of the library's own making. */
  figure: string | null;
  lacks_start: boolean;
  lacks_goal: boolean;
  /** No informed search can run on it. */
  is_blind: boolean;
  lacking_h: string[];
  drawing: Drawing | null;
  notes: Diagnostic[];
}

export function emptyGraph(): DrawnGraph {
  return { kind: "graph", kept: "", nodes: [], edges: [], is_directed: false, table: "h" };
}

export function openGrid(): DrawnGrid {
  const open = ".".repeat(10);
  return { kind: "grid", kept: "", rows: [open, ".S........", open, open, open, "........G.", open] };
}

/** JSON's strings are TOML's too. */
const quoted = (text: string | undefined) => JSON.stringify(text);
const block = (key: string, items: string[]) => [`${key} = [`, ...items.map((item) => `  ${item},`), "]"];

function graphLines({ nodes, edges, is_directed, table }: DrawnGraph): (string | false)[] {
  const start = nodes.find(({ is_start }) => is_start);
  const goals = nodes.filter(({ is_goal }) => is_goal).map(({ name }) => quoted(name));
  const hasCosts = edges.some(({ cost }) => cost);
  const node = ({ name, x, y }: DrawnNode) => `{ name = ${quoted(name)}, x = ${x}, y = ${y} }`;
  const edge = ({ from, to, cost }: DrawnEdge) =>
    `[${quoted(nodes[from]?.name)}, ${quoted(nodes[to]?.name)}${hasCosts ? `, ${cost || 1}` : ""}]`;
  const estimates = nodes.filter(({ h }) => h).map(({ name, h }) => `${quoted(name)} = ${h}`);
  return [
    start !== undefined && `start = ${quoted(start.name)}`,
    goals.length > 0 && `goal = ${goals.length > 1 ? `[${goals.join(", ")}]` : goals[0]}`,
    is_directed && "directed = true",
    ...block("nodes", nodes.map(node)),
    ...block("edges", edges.map(edge)),
    ...(estimates.length > 0 ? [`\n[heuristics.${table === "h" ? table : quoted(table)}]`, ...estimates] : []),
  ];
}

export function written(drawing: Drawing): string {
  if (drawing.kind === "graph" && drawing.nodes.length === 0 && !drawing.kept) {
    return "";
  }
  const lines = drawing.kind === "graph" ? graphLines(drawing) : ['map = """', ...drawing.rows, '"""'];
  return `kind = "${drawing.kind}"\n${drawing.kept}${lines.filter(Boolean).join("\n")}\n`;
}
