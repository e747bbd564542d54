// Doing a search by hand, a turn at a time. The moves are all that is kept: the library replays them.

import { PRACTISE } from "../command.ts";
import { button, fill, h, row } from "../dom.ts";
import { inLanguage, type Page, run, type Screen } from "../page.ts";
import { article } from "../parts/documents.ts";
import { nameOf } from "../parts/files.ts";
import { identity, startRun } from "../parts/long-run.ts";
import { PracticeMap } from "../parts/map.ts";
import { attempt } from "../parts/messages.ts";
import { controls, type Draft, emptyDraft } from "../parts/moves.ts";
import { toolbar } from "../parts/toolbar.ts";
import type { Board, Move } from "../protocol.ts";
import { changeSetup, commandOf, exerciseOf, optionsIn, setup, withProblem } from "../setup.ts";

const RANDOM_MAP = "random.toml";
/** The second half of a double tap comes sooner than this, and nobody reads a question so fast. */
const DOUBLE_TAP_MS = 450;

interface Attempt {
  moves: Move[];
  draft: Draft;
}

interface Sitting extends Attempt {
  /** The exercise, with the text of its file, since moves mean nothing once that changes. */
  key: string;
  /** What "Start again" has put aside. */
  other?: Attempt;
}

async function drawMap(page: Page, words: string[]): Promise<void> {
  const rules = optionsIn(words, commandOf(page, ["generate"])?.options ?? []);
  const { files } = await run(page, ["generate", words[0] ?? "", ...rules]);
  const maps = [...files].filter(([path]) => path.includes("problems/") && nameOf(path).endsWith(".toml"));
  await page.store.add(new Map(maps.map(([, bytes]) => [RANDOM_MAP, bytes])));
  changeSetup(page, withProblem(page, words, RANDOM_MAP));
}

function verdict({ say }: Page, board: Board): HTMLElement {
  if (board.mistakes.length > 0) {
    const mistakes = board.mistakes.map((mistake) => h("p", {}, mistake));
    return h("div", { className: "message error", role: "alert" }, h("strong", {}, say.notQuite), ...mistakes);
  }
  return h("div", { className: "message right" }, board.is_begun && h("strong", {}, `${say.right} `), board.told);
}

export const practice: Screen = (page, root) => {
  const { say, store } = page;
  const commands = page.catalogue.commands.filter(({ can_practise }) => can_practise);
  const words = exerciseOf(page, commands);
  const key = identity(page, words);
  // The released page kept its practices in one list.
  const listed = store.get<Sitting[]>("practice", []).find((other) => other.key === key);
  const sitting = store.draft<Sitting>(`practice:${key}`, listed ?? { key, moves: [], draft: emptyDraft() });
  const save = () => store.keepDraft(`practice:${key}`, `${say.practice} (${words.slice(0, 2).join(" ")})`, sitting);

  const map = new PracticeMap(say);
  const [trouble, panel, record] = [h("div"), h("section", { className: "panel" }), h("section")];
  const board = h(
    "div",
    { className: "board" },
    map.element,
    h("div", { className: "side", tabIndex: 0 }, panel, record),
  );
  let isWaiting = false;
  let timer: number | undefined;

  /** What has just moved under the finger takes no tap for a moment. */
  const settle = () => {
    clearTimeout(timer);
    board.classList.add("just-moved");
    timer = window.setTimeout(() => board.classList.remove("just-moved"), DOUBLE_TAP_MS);
  };

  const show = (now: Board) => {
    const turn = controls({ say, board: now, draft: sitting.draft, saveDraft: save, play, settle });
    const question = h("h2", { tabIndex: -1 }, now.question);
    const { moves, draft, other } = sitting;
    const change = (attempt: Attempt) => replay(attempt, moves.length > 0 ? { moves, draft } : undefined);
    const again = now.is_begun && button(say.startAgain, () => change({ moves: [], draft: emptyDraft() }));
    const back = other && button(now.is_begun ? say.earlierTry : say.undo, () => change(other));
    const undo = !now.is_begun && back && h("div", { className: "message undo" }, say.startedAgain, back);
    const attempts = now.is_begun && row(again, back, !turn && button(say.randomMap, newMap, "main"));
    const bound = now.bound && turn && h("p", { className: "bound" }, now.bound);
    const hint = now.hint && h("p", { className: "hint" }, now.hint);
    board.dataset.stage = now.stage;
    board.classList.toggle("begun", now.is_begun);
    fill(
      panel,
      bound,
      undo || verdict(page, now),
      question,
      hint,
      turn?.element ?? attempts,
      now.mark && article(now.mark),
    );
    fill(record, article(now.record), turn && attempts);
    map.show(now, (state) => turn?.pick(state));
    return question;
  };
  const ask = async (moves: Move[]) =>
    (await page.engine.call("practise", { words: inLanguage(page, words), moves }, store.filesFor(words))).value;
  const replay = async ({ moves, draft }: Attempt, other: Attempt | undefined, isMove = false) => {
    // A second tap must not answer a question that is not yet on the screen.
    if (isWaiting) {
      return;
    }
    isWaiting = true;
    await attempt(say, trouble, async () => {
      const now = await ask(moves);
      const isAnswered = isMove && now.mistakes.length === 0;
      Object.assign(sitting, { moves, other, draft: isAnswered ? emptyDraft() : draft });
      save();
      fill(trouble);
      settle();
      show(now).focus({ preventScroll: true });
      board.scrollIntoView({ block: "start" });
      panel.parentElement?.scrollTo(0, 0);
    });
    isWaiting = false;
  };
  const play = (move: Move) => replay({ moves: [...sitting.moves, move], draft: sitting.draft }, sitting.other, true);
  const newMap = () => attempt(say, trouble, () => drawMap(page, words));

  const buttons = [button(say.randomMap, newMap)];
  const isOther = commandOf(page, setup(page)) !== commandOf(page, words);
  const notice = isOther && h("p", { className: "message" }, h("b", {}, setup(page)[0]), ` ${say.notPractised}`);
  fill(root, toolbar(page, { words, commands, offers: ({ is_view }) => !is_view, buttons }), notice, trouble);
  page.announce([PRACTISE, ...words]);
  void startRun(page, [...words, PRACTISE], trouble, async () => {
    const now = await ask(sitting.moves);
    root.append(board);
    show(now);
  });
};
