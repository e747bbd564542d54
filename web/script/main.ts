// Starts the page, and goes from the address to a screen.

import { fromFragment, join, PRACTISE, toFragment, valuesOf, withValues } from "./command.ts";
import { button, fill, h } from "./dom.ts";
import { Engine, Outdated, Stopped } from "./engine.ts";
import type { Page, Screen } from "./page.ts";
import { commandLine } from "./parts/command-line.ts";
import { failure } from "./parts/messages.ts";
import { Progress } from "./parts/progress.ts";
import { phrases } from "./phrases.ts";
import type { Catalogue, Lang } from "./protocol.ts";
import { answer } from "./screens/answer.ts";
import { exams } from "./screens/exams.ts";
import { practice } from "./screens/practice.ts";
import { trace } from "./screens/trace.ts";
import { commandOf, setup, takes } from "./setup.ts";
import { Store } from "./store.ts";

const SCREENS = { trace, practice, answer, exams } satisfies Record<string, Screen>;
type ScreenName = keyof typeof SCREENS;

const warning = h("p", { className: "message", role: "alert", hidden: true });
const store = new Store(() => {
  warning.hidden = false;
});
const catalogues = new Map<Lang, Catalogue>();

const language = () => store.get<Lang>("lang", navigator.language.startsWith("fr") ? "fr" : "en");

/** Takes in a command line from a link or from the keyboard. The one that is already shown changes nothing. */
function follow(words: string[]): void {
  if (words.length === 0 || join(words) === store.get("announced", "")) {
    return;
  }
  const lang = valuesOf(words, "--lang")[0]?.toLowerCase();
  if (lang === "en" || lang === "fr") {
    store.set("lang", lang);
  }
  const bare = ["exams", "generate", "check"].includes(join(withValues(words, "--lang", []))) ? "exams" : undefined;
  const isPractice = words[0] === PRACTISE;
  store.set("screen", bare ?? (isPractice ? "practice" : "trace"));
  if (!bare) {
    store.set("setup", words.slice(isPractice ? 1 : 0));
  }
}

function tabs(page: Page, current: ScreenName): HTMLElement {
  const tab = (name: ScreenName) => {
    const open = () => {
      store.set("screen", name);
      page.refresh();
    };
    return Object.assign(button(page.say[name], open), { id: name, ariaCurrent: name === current ? "page" : null });
  };
  const other = page.lang === "fr" ? "en" : "fr";
  const translate = () => {
    store.set("lang", other);
    if (takes(commandOf(page, setup(page)), "--lang")) {
      store.set("setup", withValues(setup(page), "--lang", [other]));
    }
    page.refresh();
  };
  const toggle = button(other.toUpperCase(), translate);
  Object.assign(toggle, { id: "language", lang: other, ariaLabel: page.say.otherLanguage });
  const names = Object.keys(SCREENS) as ScreenName[];
  return h("nav", { className: "tabs", ariaLabel: page.say.screens }, ...names.map(tab), toggle);
}

async function draw(engine: Engine, progress: Progress): Promise<void> {
  engine.abandon(new Outdated());
  const lang = language();
  const say = phrases(lang);
  const catalogue = catalogues.get(lang) ?? (await engine.call("catalogue", { lang })).value;
  catalogues.set(lang, catalogue);
  const line = commandLine(say, (words) => {
    follow(words);
    page.refresh();
  });
  const page: Page = {
    engine,
    store,
    lang,
    say,
    catalogue,
    announce(words) {
      line.show(words);
      store.set("announced", join(words));
      try {
        history.replaceState({ screen: name }, "", toFragment(words));
      } catch {
        // Some viewers of attachments keep their address to themselves.
      }
    },
    refresh: () => void draw(engine, progress).catch(giveUp),
  };
  // The first page had two other screens, both for teachers.
  const stored = store.get("screen", "trace");
  const name = (stored in SCREENS ? stored : "exams") as ScreenName;
  line.element.hidden = name === "exams";
  const root = h("main", { className: `screen ${name}` });
  const focused = document.activeElement?.id;
  document.documentElement.lang = lang;
  warning.textContent = say.notKept;
  progress.label(say, () => engine.abandon(new Stopped()));
  fill(document.getElementById("page") as HTMLElement, tabs(page, name), line.element, warning, root, progress.element);
  SCREENS[name](page, root);
  // Whoever uses the keyboard stays where they were.
  document.getElementById(focused ?? "")?.focus({ preventScroll: true });
}

function giveUp(error: unknown): void {
  if (!(error instanceof Outdated)) {
    const say = phrases(language());
    const isOld = !("DecompressionStream" in self && "WebAssembly" in self);
    fill(document.getElementById("page") as HTMLElement, isOld ? say.oldBrowser : failure(say, error));
  }
}

async function start(): Promise<void> {
  const progress = new Progress();
  const [engine] = await Promise.all([Engine.start(progress), store.open()]);
  const open = (screen: string | undefined) => {
    if (screen && !["trace", "practice"].includes(screen)) {
      store.set("screen", screen);
    } else {
      follow(fromFragment(location.hash));
    }
    return draw(engine, progress).catch(giveUp);
  };
  addEventListener("hashchange", () => open(history.state?.screen));
  // A file that is dropped beside its field would take the page's place.
  for (const event of ["dragover", "drop"] as const) {
    addEventListener(event, (drag) => drag.dataTransfer?.types.includes("Files") && drag.preventDefault());
  }
  // After a reload, the address is one that a screen wrote, and not a link. Its state is gone if
  // that screen wrote another while the reload was under way.
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  await open(history.state?.screen ?? (arrival?.type === "reload" ? store.get("screen", undefined) : undefined));
}

start().catch(giveUp);
