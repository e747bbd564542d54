// Starts the page, and draws the screen that the tab is on.

import { join } from "./command.ts";
import { fill, h } from "./dom.ts";
import { Engine, Outdated, Stopped } from "./engine.ts";
import { keepOffline } from "./offline.ts";
import type { Page, Screen } from "./page.ts";
import { banner } from "./parts/banner.ts";
import { commandLine } from "./parts/command-line.ts";
import { Toast } from "./parts/earlier.ts";
import { failure } from "./parts/messages.ts";
import { Progress } from "./parts/progress.ts";
import { applyTheme, DARK } from "./parts/theme.ts";
import { phrases } from "./phrases.ts";
import type { Catalogue, Lang } from "./protocol.ts";
import { Router, type ScreenName } from "./route.ts";
import { answer } from "./screens/answer.ts";
import { editing } from "./screens/editing.ts";
import { exams } from "./screens/exams.ts";
import { home } from "./screens/home.ts";
import { practice } from "./screens/practice.ts";
import { problems } from "./screens/problems.ts";
import { trace } from "./screens/trace.ts";
import { setup } from "./setup.ts";
import { Store } from "./store.ts";

const SCREENS: Record<ScreenName, Screen> = { home, trace, practice, answer, problems, editing, exams };

const warning = h("p", { className: "message", role: "alert", hidden: true });
const toast = new Toast();
const store = new Store({
  onLoss() {
    warning.hidden = false;
  },
  onDisplaced: (version) => toast.show(version),
});
const router = new Router(store);
const catalogues = new Map<Lang, Catalogue>();
let draws = 0;

const language = () => store.get<Lang>("lang", navigator.language.startsWith("fr") ? "fr" : "en");

async function draw(engine: Engine, progress: Progress): Promise<void> {
  const drawing = ++draws;
  engine.abandon(new Outdated());
  const lang = language();
  const say = phrases(lang);
  const catalogue = catalogues.get(lang) ?? (await engine.call("catalogue", { lang })).value;
  catalogues.set(lang, catalogue);
  await store.beginScreen();
  if (drawing !== draws) {
    return;
  }
  let announced = "";
  const line = commandLine(say, (words) => page.go(join(words) === announced ? {} : router.read(words)));
  const page: Page = {
    engine,
    store,
    router,
    lang,
    say,
    catalogue,
    announce(words, link = words) {
      announced = join(words);
      line.show(words);
      if (drawing === draws) {
        router.show(link);
      }
    },
    go(route) {
      toast.hide();
      router.go(route);
      page.refresh();
    },
    refresh: () => void draw(engine, progress).catch(giveUp),
  };
  const name = router.screen;
  const root = h("main", { className: `screen ${name}` });
  const focused = document.activeElement?.id;
  const isNew = !document.querySelector(`main.${name}`);
  applyTheme(store);
  document.documentElement.lang = lang;
  document.title = name === "home" ? "search" : `${say[name]} · search`;
  warning.textContent = say.notKept;
  progress.label(say, () => engine.abandon(new Stopped()));
  toast.page = page;
  const frame = [banner(page, line.element), warning, root, toast.element, progress.element];
  fill(document.getElementById("page") as HTMLElement, ...frame);
  store.setOfTab("setup", setup(page));
  store.set("setup", setup(page));
  SCREENS[name](page, root);
  // Whoever uses the keyboard stays where they were.
  document.getElementById(focused ?? "")?.focus({ preventScroll: true });
  if (isNew) {
    scrollTo(0, 0);
  }
}

function giveUp(error: unknown): void {
  if (!(error instanceof Outdated)) {
    const say = phrases(language());
    const isOld = !("DecompressionStream" in self && "WebAssembly" in self);
    fill(document.getElementById("page") as HTMLElement, isOld ? say.oldBrowser : failure(say, error));
  }
}

async function start(): Promise<void> {
  applyTheme(store);
  DARK.addEventListener("change", () => applyTheme(store));
  keepOffline();
  const progress = new Progress();
  const [engine] = await Promise.all([Engine.start(progress), store.open()]);
  addEventListener("popstate", () => {
    for (const dialog of document.querySelectorAll("dialog")) {
      dialog.remove();
    }
    router.arrive();
    draw(engine, progress).catch(giveUp);
  });
  // A file that is dropped beside its field would take the page's place.
  for (const event of ["dragover", "drop"] as const) {
    addEventListener(event, (drag) => drag.dataTransfer?.types.includes("Files") && drag.preventDefault());
  }
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  router.arrive(arrival?.type === "reload");
  await draw(engine, progress);
}

start().catch(giveUp);
