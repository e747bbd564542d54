// Watching a search, or the result of any command line.

import { has, withValues } from "../command.ts";
import { button, decode, fill, h } from "../dom.ts";
import { type Page, run, type Screen } from "../page.ts";
import { offerCopy } from "../parts/copy.ts";
import { showDocument } from "../parts/documents.ts";
import { download, downloadZip, nameOf } from "../parts/files.ts";
import { attempt, note } from "../parts/messages.ts";
import { toolbar } from "../parts/toolbar.ts";
import { commandOf, setup, takes } from "../setup.ts";

async function showResult(page: Page, words: string[], place: HTMLElement): Promise<void> {
  const { say } = page;
  const command = commandOf(page, words);
  const choosesFormat = ["--format", "--output", "-o"].some((flag) => has(words, flag));
  const isPlayed = takes(command, "--format") && command?.name !== "generate" && !choosesFormat;
  const { value, output, files } = await run(page, isPlayed ? withValues(words, "--format", ["html"]) : words);
  const extras = value.notes.map((diagnostic) => note(say, diagnostic));
  if (files.size > 0) {
    const save = () => attempt(say, place, () => downloadZip(page, "search.zip", files));
    extras.push(button(`${say.download} search.zip`, save));
  }
  if (isPlayed) {
    showDocument(place, decode(output), ...extras);
    return;
  }
  const isText = !output.includes(0);
  const save = button(say.download, () => download(nameOf(value.name), output));
  fill(place, ...extras, output.length > 0 && save, isText && h("pre", { tabIndex: 0 }, decode(output)));
}

export const trace: Screen = (page, root) => {
  const words = setup(page);
  const commands = page.catalogue.commands.filter(({ family }) => family !== "other");
  const copy = button(page.say.copy, () => offerCopy(page, words));
  const result = h("div", { className: "result" });
  fill(root, toolbar(page, { words, commands, offers: () => true, buttons: [copy] }), result);
  page.announce(words);
  void attempt(page.say, result, () => showResult(page, words, result));
};
