// Which screen a tab is on. The address and the browser's history mirror it, so that links and Back work.

import { fromFragment, PRACTISE, toFragment, valuesOf, withValues } from "./command.ts";
import type { Store } from "./store.ts";

const SCREENS = ["home", "trace", "practice", "answer", "problems", "editing", "exams"] as const;
export type ScreenName = (typeof SCREENS)[number];

/** Before a search's command line, it opens Check. Only the page knows it. */
export const ANSWER = "answer";
/** The tab's own values that an entry of the history holds. */
const PARTS = ["screen", "setup", "problem", "place"] as const;
export type Route = { screen?: ScreenName; setup?: string[]; problem?: string; place?: object };

/** The links of one word that name a screen. */
const NAMED = new Map<string, ScreenName>([
  ["problems", "problems"],
  ["exams", "exams"],
  ["generate", "exams"],
  ["check", "exams"],
  [PRACTISE, "practice"],
  [ANSWER, "answer"],
]);

function routeOf(words: string[]): Route {
  const [first, ...rest] = withValues(words, "--lang", []);
  const screen = first === undefined ? "home" : NAMED.get(first);
  if (screen && rest.length === 0) {
    return { screen };
  }
  const hasSetup = screen === "practice" || screen === "answer";
  return hasSetup ? { screen, setup: words.slice(words.indexOf(first ?? "") + 1) } : { screen: "trace", setup: words };
}

export class Router {
  constructor(private readonly store: Store) {}

  get screen(): ScreenName {
    return this.store.ofTab<ScreenName>("screen", "home");
  }

  /** Takes in the address, when the page opens and when the history moves. */
  arrive(isReload = false): void {
    if (SCREENS.includes(history.state?.screen) && "setup" in history.state) {
      this.take(isReload && this.store.ofTab("screen", null) ? {} : history.state);
    } else if (!isReload || history.state || !this.store.ofTab("screen", null)) {
      this.take(this.read(fromFragment(location.hash)));
    }
  }

  /** Where a command line leads. Its language becomes the page's. */
  read(words: string[]): Route {
    const lang = valuesOf(words, "--lang")[0]?.toLowerCase();
    if (lang === "en" || lang === "fr") {
      this.store.set("lang", lang);
    }
    return routeOf(words);
  }

  /** Back will return to the screen that is left. */
  go(route: Route): void {
    const before = JSON.stringify(this.state());
    this.take(route);
    if (JSON.stringify(this.state()) !== before) {
      this.write("pushState", location.href);
    }
  }

  /** Makes `words` the address of this screen. */
  show(words: string[]): void {
    this.write("replaceState", words.length > 0 ? toFragment(words) : (location.href.split("#")[0] ?? ""));
  }

  private take(route: Route): void {
    for (const part of PARTS.filter((part) => part in route)) {
      this.store.setOfTab(part, route[part]);
    }
  }

  private state(): Route {
    return Object.fromEntries(PARTS.map((part) => [part, this.store.ofTab(part, null)]));
  }

  private write(how: "pushState" | "replaceState", address: string): void {
    try {
      history[how](this.state(), "", address);
    } catch {
      // Some viewers of attachments keep their address to themselves.
    }
  }
}
