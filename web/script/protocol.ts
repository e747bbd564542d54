// What the page and its worker say to each other. `web/src` writes the JSON that these types describe.

import type { Focus } from "../../src/document/format/player.js";
import type { ExamCalls } from "./exams/protocol.ts";
import type { Preview } from "./problems/drawing.ts";

export type Lang = "en" | "fr";
export type Bytes = Uint8Array<ArrayBuffer>;
export type Files = Map<string, Bytes>;

export interface Diagnostic {
  cause: string;
  help: string | null;
  /** The offsets count UTF-16 units, as a text field does. */
  place: { file: string; text: string; start: number; end: number } | null;
}

export interface Option {
  flag: string;
  help: string;
  group: string;
  /** Whether it only changes what is shown, and not the search. */
  is_view: boolean;
  /** Whether it is about h, which the command does not look at by default. */
  is_idle: boolean;
  /** What stands for its value, or null for a switch. */
  value: string | null;
  choices: string[];
  repeats: boolean;
}

export interface Command {
  name: string;
  aliases: string[];
  about: string;
  family: "path" | "changes" | "local" | "study" | "other";
  can_practise: boolean;
  options: Option[];
}

export interface Catalogue {
  problems: { name: string; title: string; kind: string; text: string }[];
  commands: Command[];
}

export interface Entry {
  state: string;
  numbers: string[];
}

export type Move =
  | { move: "pop"; state: string; g: string | null }
  | { move: "stop" }
  | { move: "enter"; entries: Entry[] }
  | { move: "bound"; bound: string }
  | { move: "result"; path: string[]; cost: string };

export interface Choice {
  state: string;
  detail: string;
  g: string | null;
}

/** Where a practice stands. `figure`, `record` and `mark` are markup of the library's own making. */
export interface Board {
  stage: "pop" | "enter" | "bound" | "result" | "done";
  is_begun: boolean;
  may_stop: boolean;
  told: string;
  bound: string | null;
  question: string;
  hint: string;
  mistakes: string[];
  choices: Choice[];
  fields: string[];
  figure: string | null;
  focus: Focus | null;
  spots: { state: string; x: number; y: number; radius: number }[];
  record: string;
  mark: string | null;
}

/** Each request, with the value that answers it. */
export interface Calls extends ExamCalls {
  catalogue: [{ lang: Lang }, Catalogue];
  run: [{ words: string[] }, { name: string; notes: Diagnostic[] }];
  practise: [{ words: string[]; moves: Move[] }, Board];
  preview: [{ words: string[] }, Preview];
  text: [object, null];
  zip: [object, null];
}

export interface Reply<Value> {
  value: Value;
  output: Bytes;
  files: Files;
}

export type ToWorker = { module: WebAssembly.Module } | { request: string; files: Files };

export type FromWorker =
  { progress: [done: number, total: number] } | { reply: Reply<unknown> } | { refusal: Diagnostic } | { crash: string };
