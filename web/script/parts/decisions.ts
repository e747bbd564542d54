// The teacher's own marks, as the file that `--marks` takes.

import { encode } from "../dom.ts";
import type { Bytes } from "../protocol.ts";

export interface Decision {
  student: string;
  question: string;
  mark: string;
  comment: string;
}

/** A spreadsheet would run a cell that starts like a formula. */
const cell = (text: string) => `"${text.replace(/^[=+\-@]/, "'$&").replaceAll('"', '""')}"`;

export function marksFile(decisions: Decision[]): Bytes {
  const line = ({ student, question, mark, comment }: Decision) =>
    [student, question, mark, comment].map(cell).join(",");
  // Without its first sign, Excel would not take the file for UTF-8.
  return encode(["\ufeffstudent,question,mark,comment", ...decisions.map(line), ""].join("\r\n"));
}
