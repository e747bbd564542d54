// What the library says about an exam. `src/app/page/desk` writes the JSON that these types describe.
// A key, a text and a working are markup of the library's own making.

import type { Diagnostic, Lang } from "../protocol.ts";

/** The keys of an exam's file. The form leaves alone those that it does not know. */
export type Values = Record<string, unknown>;
export type ExamValues = Values & { questions?: Values[]; variants?: Values };

export interface MarkView {
  /** Null until it is sure. */
  points: number | null;
  is_waiting: boolean;
  is_decided: boolean;
}

export interface Student {
  name: string;
  id: string | null;
  label: string;
  code: string | null;
  remarks: string[];
  has_files: boolean;
  paper: MarkView;
  answers: MarkView[];
}

export interface ClassView {
  out_of: number;
  questions: { id: string; subject: string; text: string[]; points: number }[];
  students: Student[];
  loose: string[];
  notes: Diagnostic[];
}

/** Its bytes come under its path, and its pictures under `path/1`, `path/2`… */
export interface FileView {
  path: string;
  text: string;
  gift: string;
}

export interface Written {
  tables: string[][][];
  result: string;
}

export interface Differences {
  wrong_rows: number[];
  is_result_wrong: boolean;
  misconception: string | null;
}

export type Settlement =
  { by: "proposal" } | { by: "number"; typed: string } | ({ by: "table" } & Written) | ({ by: "key" } & Differences);

export interface Doubt {
  cause: string;
  place: string;
  quote: string | null;
}

export interface AnswerView {
  keys: string[];
  doubts: Doubt[];
  proposal: number | null;
  read: Written | null;
  is_read_in_part: boolean;
  right: Written | null;
  rows: { cells: string[][]; points: number[] }[];
  misconceptions: { word: string; name: string; points: number }[];
  decision: { way: Settlement; comment: string; points: number; counts: boolean } | null;
  records: string[];
}

export interface Outcome {
  points: number;
  working: string;
  doubts: Doubt[];
}

/** A null question is the whole paper. */
export interface Target {
  student: number;
  question: number | null;
}

/** `typed`, `give` and `settle` also reply with the files that would record them. */
export interface Queries {
  class: [object, ClassView];
  statistics: [object, string];
  typed: [{ name: string }, { replaced: string[]; changes: number; notes: Diagnostic[] }];
  work: [{ student: number }, FileView[]];
  file: [{ path: string }, FileView[]];
  give: [{ path: string; student: number }, true];
  answer: [Target, AnswerView];
  settle: [Target & { way: Settlement; comment: string }, Outcome];
}

export type Options = [name: string, value: string][];

export interface ExamCalls {
  open: [{ lang: Lang }, null];
  values: [{ lang: Lang }, ExamValues];
  write: [{ values: ExamValues }, null];
  names: [{ lang: Lang }, { names: string[]; notes: Diagnostic[] }];
  sheets: [{ lang: Lang; options: Options }, Diagnostic[]];
  check: [{ lang: Lang; options: Options }, Diagnostic[]];
  /** The value is null if the worker holds no class with this stamp. */
  desk: [{ lang: Lang; stamp: string; opens: boolean; query: object }, unknown];
}
