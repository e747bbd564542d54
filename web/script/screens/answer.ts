// One answer, pasted or dropped, and its feedback page.

import { button, decode, encode, field, fill, h, verbatim } from "../dom.ts";
import { run, type Screen } from "../page.ts";
import { showDocument } from "../parts/documents.ts";
import { folderField } from "../parts/files.ts";
import { attempt, note } from "../parts/messages.ts";
import { privacy } from "../parts/privacy.ts";
import { toolbar } from "../parts/toolbar.ts";
import { checkOf, exerciseOf, markable } from "../setup.ts";

const DROPPED = "answer";
const PASTED = "pasted";

export const answer: Screen = (page, root) => {
  const { say, store } = page;
  const commands = markable(page);
  const words = exerciseOf(page, commands);
  const area = verbatim(h("textarea", { rows: 8, wrap: "off", value: store.get("pasted", "") }));
  const result = h("div", { className: "feedback" });
  area.oninput = () => store.set("pasted", area.value);

  const check = async () => {
    const dropped = store.paths(DROPPED);
    const name = page.lang === "fr" ? "Réponse.txt" : "Answer.txt";
    const command = checkOf(page, words, dropped.length > 0 ? dropped : [`${PASTED}/${name}`]);
    page.announce(command);
    if (dropped.length > 0 || area.value.trim()) {
      await store.replace(PASTED, new Map([[name, encode(area.value)]]));
      const { value, output } = await run(page, [...command, "--format", "html"]);
      showDocument(result, decode(output), ...value.notes.map((diagnostic) => note(say, diagnostic)));
    }
  };
  const checkAndShow = async () => {
    await attempt(say, result, check);
    result.scrollIntoView();
  };
  const hasFile = store.paths(DROPPED).length > 0;
  fill(
    root,
    toolbar(page, { words, commands, offers: ({ is_view }) => !is_view }),
    !hasFile && field(say.yourAnswer, area),
    folderField(page, say.answerFile, DROPPED),
    !hasFile && button(say.checkIt, checkAndShow, "main"),
    result,
    privacy(page),
  );
  void attempt(say, result, check);
};
