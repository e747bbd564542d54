// Light or dark: as the device is, until the user chooses.

import type { Store } from "../store.ts";

export const DARK = matchMedia("(prefers-color-scheme: dark)");

export const isDark = (store: Store) => store.get("dark", DARK.matches);

export function applyTheme(store: Store): void {
  document.documentElement.dataset.theme = isDark(store) ? "dark" : "light";
}
