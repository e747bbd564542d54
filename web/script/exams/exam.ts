// An exam is a folder of files, laid out as `src/app/binder` reads it. This is what its screens share.

import { decode, encode } from "../dom.ts";
import type { Page } from "../page.ts";
import { nameOf } from "../parts/files.ts";
import type { Bytes, Files } from "../protocol.ts";
import type { Changes, Folder } from "../records.ts";
import type { ExamValues } from "./protocol.ts";

export const SOURCE = "source/exam.toml";
export const PROBLEMS = "source";
export const SHEETS = "exam";
export const CLASS_LIST = "class-list";
export const WORKSHEET = "worksheet";
export const PAPERS = "papers";
export const DECISIONS = "decisions";
/** Marks that an earlier page held for other papers. */
export const EARLIER_MARKS = "earlier/marks.csv";

export const STEPS = ["setting", "papers", "desk", "results"] as const;
export type Step = (typeof STEPS)[number];

/** Where this tab is. With no exam, it is at the list. */
export interface Place {
  exam?: string;
  step?: Step;
  /** On the desk: a student's label and a question's index, null for the whole paper; or a loose file's path. */
  student?: string;
  question?: number | null;
  file?: string;
}

export interface OpenExam {
  page: Page;
  folder: Folder;
  place: Place;
  /** Goes elsewhere in this exam, as it now is, and may say something on arrival. */
  go(place: Place, news?: HTMLElement): Promise<void>;
  /** Does some work once all earlier work is done, and says why if it fails. */
  act(work: () => Promise<unknown>): Promise<void>;
}

/** `changed` is set from an edit until the sheets are made again. */
type Setting = "out-of" | "count" | "format" | "changed";

export function setting(folder: Folder, name: Setting): string {
  return decode(folder.files.get(`settings/${name}.txt`) ?? new Uint8Array());
}

export function withSetting(name: Setting, value: string): [string, Bytes | null] {
  return [`settings/${name}.txt`, value ? encode(value) : null];
}

export const hasSheets = (folder: Folder) => folder.paths(SHEETS).length > 0;

/** Changes what the sheets are made of. */
export function revise(folder: Folder, changes: Changes): Promise<void> {
  const isFirst = hasSheets(folder) && !setting(folder, "changed");
  return folder.change(isFirst ? new Map([...changes, withSetting("changed", "yes")]) : changes);
}

export const sourceFile = (bytes: Bytes | undefined): Files => new Map([[SOURCE, bytes ?? new Uint8Array()]]);

export async function valuesOf({ engine, lang }: Page, source: Bytes | undefined): Promise<ExamValues> {
  return (await engine.call("values", { lang }, sourceFile(source))).value;
}

export async function titleOf(page: Page, source: Bytes | undefined): Promise<string> {
  // A file with a fault still has its place in the list.
  const values = await valuesOf(page, source).catch(() => undefined);
  return String(values?.title || page.say.untitled);
}

/** The files of an exam, from a saved one, an `exam.zip`, or an exam's file with its problems. */
export async function opened({ engine, lang }: Page, files: Files): Promise<Files> {
  return (await engine.call("open", { lang }, files)).files;
}

export async function written(page: Page, values: ExamValues): Promise<Files> {
  return new Map([[nameOf(SOURCE), (await page.engine.call("write", { values })).output]]);
}

/** What is safe in the name of a file, on any system. */
export const fileName = (title: string) => title.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || "exam";
