// axe-core's checks, on what is on the screen.

import assert from "node:assert/strict";
import axe from "axe-core";
import type { Page } from "playwright-core";

/** `within` is a selector. */
export async function violations(page: Page, within: string): Promise<string[]> {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>(`axe.run(${JSON.stringify(within)}, { preload: false })`);
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html.slice(0, 150)}`);
}

export async function assertAccessible(page: Page, within: string): Promise<void> {
  assert.deepEqual(await violations(page, within), []);
}
