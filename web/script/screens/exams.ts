// The teacher's side: the list of exams, and the frame around the steps of one.

import { button, fill, h } from "../dom.ts";
import { Outdated } from "../engine.ts";
import { notice, trouble } from "../exams/controls.ts";
import { desk } from "../exams/desk.ts";
import { fileName, hasSheets, type OpenExam, type Place, SOURCE, STEPS, type Step, titleOf } from "../exams/exam.ts";
import { list } from "../exams/list.ts";
import { migrate } from "../exams/migration.ts";
import { papers } from "../exams/papers.ts";
import { results } from "../exams/results.ts";
import { settingForm } from "../exams/setting.ts";
import type { Screen } from "../page.ts";
import { downloadZip } from "../parts/files.ts";
import { Conflict } from "../records.ts";

const BODIES = { setting: settingForm, papers, desk, results } satisfies Record<Step, unknown>;

/** What is being stored. It outlives the screen, so that no screen is drawn from before an edit. */
let pending: Promise<unknown> = Promise.resolve();

async function heading(exam: OpenExam): Promise<HTMLElement> {
  const { page, folder, place, go, act } = exam;
  const { say, store } = page;
  const title = await titleOf(page, folder.files.get(SOURCE));
  const save = async () => {
    const { files } = (await store.exams.read(folder.id)) ?? folder;
    await downloadZip(page, `${fileName(await titleOf(page, files.get(SOURCE)))}.search.zip`, files);
  };
  const step = (name: Step, index: number) => {
    const control = button(say[name], () => go({ ...place, step: name }));
    control.prepend(h("b", { ariaHidden: "true" }, String(index + 1)));
    return Object.assign(control, { id: `step-${name}`, ariaCurrent: name === place.step ? "step" : null });
  };
  return h(
    "header",
    { className: "exam-bar" },
    Object.assign(
      button("←", () => go({})),
      { ariaLabel: say.allExams, title: say.allExams },
    ),
    h("h1", { id: "exam-title" }, title),
    h("nav", { ariaLabel: say.steps }, ...STEPS.map(step)),
    Object.assign(
      button(say.saveExam, () => act(save)),
      { title: say.saveExamHint },
    ),
  );
}

export const exams: Screen = (page, root) => {
  const { say, store } = page;
  const news = h("div", { className: "news" });
  let draws = 0;

  const report = (error: unknown) => {
    if (error instanceof Conflict) {
      void go(store.ofTab<Place>("place", {}), trouble(page, error));
    } else if (!(error instanceof Outdated)) {
      fill(news, trouble(page, error));
      news.scrollIntoView({ block: "nearest" });
    }
  };
  const act = (work: () => Promise<unknown>) => {
    const done = pending.then(work).then(() => undefined, report);
    pending = done;
    return done;
  };
  const content = async (place: Place): Promise<HTMLElement[]> => {
    const folder = place.exam ? await store.exams.read(place.exam) : undefined;
    if (!folder) {
      return [news, await list({ page, go, act })];
    }
    const exam: OpenExam = { page, folder, place, act, go: (to, said) => go({ ...to, exam: folder.id }, said) };
    const bar = await heading({ ...exam, go });
    const body = await BODIES[place.step ?? "setting"](exam).catch((error) => {
      if (error instanceof Outdated) {
        throw error;
      }
      return h("div", { className: "step" }, trouble(page, error), !hasSheets(folder) && notice(say.mendEarlier));
    });
    return [bar, news, body];
  };
  async function go(place: Place, said?: HTMLElement): Promise<void> {
    const draw = ++draws;
    const left = store.ofTab<Place>("place", {});
    // Back goes through the steps, and not through each paper.
    if (left.exam !== place.exam || left.step !== place.step) {
      page.router.go({ place });
    }
    store.setOfTab("place", place);
    // Nothing of the last screen can be pressed while the next is on its way.
    const focused = document.activeElement?.id;
    root.inert = true;
    try {
      await pending;
      const parts = await content(place);
      if (draw === draws) {
        fill(root, ...parts);
        fill(news, said);
        root.inert = false;
        const first = root.querySelector<HTMLElement>("[data-first]") ?? document.getElementById(focused ?? "");
        first?.focus({ preventScroll: true });
        const [work, doubted] = [root.querySelector(".work"), root.querySelector<HTMLElement>(".work mark")];
        if (work && doubted) {
          work.scrollTop =
            doubted.getBoundingClientRect().top - work.getBoundingClientRect().top - work.clientHeight / 2;
        }
        root.scrollTo(0, 0);
        scrollTo(0, 0);
      }
    } catch (error) {
      root.inert = false;
      report(error);
    }
  }

  page.announce(["exams"]);
  fill(root, news);
  let failed: HTMLElement | undefined;
  pending = pending
    .then(() => migrate(page))
    .catch((error) => {
      failed = error instanceof Outdated ? undefined : trouble(page, error);
    });
  void pending.then(() => (root.isConnected ? go(store.ofTab<Place>("place", {}), failed) : undefined));
};
