// The teacher's own marks. Each belongs to the exam and the papers that it was given on.

import { encode } from "../dom.ts";
import type { Bytes, Files } from "../protocol.ts";
import type { Store } from "../store.ts";

export interface Decision {
  /** The student's id, or else their name. */
  student: string;
  /** Beside an id, which two numberings may share. */
  name?: string;
  question: string;
  mark: string;
  outOf: number;
  comment: string;
}

type Subject = Pick<Decision, "student" | "question">;
type Kept = Decision & { sitting: number };

export const isAbout = (one: Subject, other: Subject) =>
  one.student === other.student && one.question === other.question;

/** Tells one exam and its papers from another: FNV-1a over the words and the files of their command. */
export function sittingOf(words: string[], files: Files): number {
  let hash = 0x811c9dc5;
  for (const bytes of [encode(words.join(" ")), ...[...files.keys()].sort().map((path) => files.get(path) ?? [])]) {
    for (const byte of bytes) {
      hash = Math.imul(hash ^ byte, 0x01000193);
    }
  }
  return hash;
}

export class Decisions {
  constructor(
    private readonly store: Store,
    readonly sitting: number,
  ) {}

  /** Read afresh each time, since another tab may have added some. */
  private kept(): Kept[] {
    return this.store.shared<Kept[]>("decisions", []);
  }

  all(): Decision[] {
    return this.kept().filter(({ sitting }) => sitting === this.sitting);
  }

  /** Those that were last given on other files, such as the same class before a late paper came. */
  earlier(): Decision[] {
    const others = this.kept().filter(({ sitting }) => sitting !== this.sitting);
    return others.filter(({ sitting }) => sitting === others.at(-1)?.sitting);
  }

  add(decision: Decision): void {
    this.withdraw(decision);
    this.store.set("decisions", [...this.kept(), { ...decision, sitting: this.sitting }]);
  }

  withdraw(subject: Subject): void {
    const stays = (other: Kept) => other.sitting !== this.sitting || !isAbout(other, subject);
    this.store.set("decisions", this.kept().filter(stays));
  }

  /** As `--marks` takes them. */
  file(): Bytes {
    const line = ({ student, name, question, mark, comment, outOf }: Decision) =>
      [name ? `${name} (${student})` : student, question, mark, comment, String(outOf)].map(cell).join(",");
    // Without its first sign, Excel would not take the file for UTF-8.
    return encode(["\ufeffstudent,question,mark,comment,maximum", ...this.all().map(line), ""].join("\r\n"));
  }
}

/** A spreadsheet would run a cell that starts like a formula. */
const cell = (text: string) => `"${text.replace(/^[=+\-@]/, "'$&").replaceAll('"', '""')}"`;
