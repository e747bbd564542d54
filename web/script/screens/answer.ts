// One answer, pasted or dropped, and its feedback page.

import { button, decode, encode, field, fill, h, verbatim } from "../dom.ts";
import { run, type Screen } from "../page.ts";
import { article } from "../parts/documents.ts";
import { folderField, read } from "../parts/files.ts";
import { startRun } from "../parts/long-run.ts";
import { note } from "../parts/messages.ts";
import { privacy } from "../parts/privacy.ts";
import { toolbar } from "../parts/toolbar.ts";
import { ANSWER } from "../route.ts";
import { checkOf, exerciseOf, markable } from "../setup.ts";

const DROPPED = "answer";
const PASTED = "pasted";

export const answer: Screen = (page, root) => {
  const { say, store } = page;
  const commands = markable(page);
  const words = exerciseOf(page, commands);
  const dropped = store.paths(DROPPED);
  const name = page.lang === "fr" ? "Réponse.txt" : "Answer.txt";
  const paths = dropped.length > 0 ? dropped : [`${PASTED}/${name}`];
  const area = verbatim(h("textarea", { rows: 8, wrap: "off", value: store.draft("pasted", "") }));
  const result = h("div", { className: "feedback" });
  const hasAnswer = () => dropped.length > 0 || area.value.trim() !== "";

  area.oninput = () => {
    store.keepDraft("pasted", say.myAnswer, area.value);
    fill(result);
  };
  root.ondrop = (event) => {
    if (event.dataTransfer?.types.includes("Files") && !event.defaultPrevented) {
      event.preventDefault();
      void read(event.dataTransfer.files, (files) => store.replace(DROPPED, files).then(page.refresh));
    }
  };

  // Files that are checked together would be taken for a class.
  const feedback = async (path: string) => {
    const { value, output } = await run(page, [...checkOf(page, words, [path]), "--format", "html"]);
    return [...value.notes.map((diagnostic) => note(say, diagnostic)), article(decode(output))];
  };
  const check = () => {
    // Each check has a place of its own, so one that ends after the text has changed is not seen.
    const place = h("div");
    fill(result, place);
    return startRun(page, [...words, ...paths], place, async () => {
      await store.replace(PASTED, new Map([[name, encode(area.value)]]));
      fill(place, ...(await Promise.all(paths.map(feedback))).flat());
    });
  };
  const checkAndShow = async () => {
    if (hasAnswer()) {
      await check();
    } else {
      fill(result, h("p", { className: "message", role: "alert" }, say.nothingToCheck));
    }
    result.scrollIntoView();
  };
  fill(
    root,
    toolbar(page, { words, commands, offers: ({ is_view }) => !is_view }),
    dropped.length === 0 && field(say.yourAnswer, area),
    folderField(page, say.answerFile, DROPPED),
    dropped.length === 0 && button(say.checkIt, checkAndShow, "main"),
    result,
    privacy(page),
  );
  page.announce(checkOf(page, words, paths), [ANSWER, ...words]);
  if (hasAnswer()) {
    void check();
  }
};
