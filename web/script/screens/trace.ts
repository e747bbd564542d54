// Watching a search, or the result of any command line.

import { has, withValues } from "../command.ts";
import { button, decode, fill, h, verbatim } from "../dom.ts";
import { type Page, run, type Screen } from "../page.ts";
import { isDocument, offerCopy } from "../parts/copy.ts";
import { showDocument } from "../parts/documents.ts";
import { download, downloadZip, nameOf } from "../parts/files.ts";
import { startRun } from "../parts/long-run.ts";
import { attempt, note } from "../parts/messages.ts";
import { toolbar } from "../parts/toolbar.ts";
import { changeSetup, setup } from "../setup.ts";

/** Where the library says that it has left turns out, they can be asked for. */
function offerTurns(page: Page, words: string[], place: HTMLElement): void {
  for (const notice of place.querySelectorAll<HTMLElement>("[data-turns]")) {
    const range = verbatim(h("input", { id: "turns", value: notice.dataset.turns ?? "", required: true }));
    const onsubmit = (event: Event) => {
      event.preventDefault();
      changeSetup(page, withValues(words, "--turns", [range.value.trim()]));
    };
    const label = h("label", {}, `${page.say.turnsToShow} `, range);
    fill(
      notice,
      h("span", {}, ...notice.childNodes),
      h("form", { onsubmit }, label, h("button", {}, page.say.showTurns)),
    );
  }
}

async function showResult(page: Page, words: string[], place: HTMLElement): Promise<void> {
  const { say } = page;
  const choosesFormat = ["--format", "--output", "-o"].some((flag) => has(words, flag));
  const isPlayed = isDocument(page, words) && !choosesFormat;
  const { value, output, files } = await run(page, isPlayed ? withValues(words, "--format", ["html"]) : words);
  const extras = value.notes.map((diagnostic) => note(say, diagnostic));
  if (files.size > 0) {
    const save = () => attempt(say, place, () => downloadZip(page, "search.zip", files));
    extras.push(button(`${say.download} search.zip`, save));
  }
  if (isPlayed) {
    showDocument(place, decode(output), ...extras);
    offerTurns(page, words, place);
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
  void startRun(page, words, result, () => showResult(page, words, result));
};
