// The command that gives what is on the screen. It can be edited and run.

import { join, PRACTISE, split, withoutProgram } from "../command.ts";
import { h, verbatim } from "../dom.ts";
import type { Phrases } from "../phrases.ts";

export function commandLine(say: Phrases, onRun: (words: string[]) => void) {
  const input = verbatim(
    h("input", { id: "command", ariaLabel: say.command, enterKeyHint: "go", placeholder: "search astar senegal" }),
  );
  const element = h("form", { className: "command" }, input, h("button", { id: "run" }, say.run));
  element.onsubmit = (event) => {
    event.preventDefault();
    onRun(withoutProgram(split(input.value)));
  };
  const show = (words: string[]) => {
    input.value = join(
      words.length === 0 || [PRACTISE, "problems", "exams"].includes(words[0] ?? "") ? words : ["search", ...words],
    );
  };
  return { element, show };
}
