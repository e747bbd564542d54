// How long the page takes from its opening to its first screen, each time in a new profile.

import { statSync } from "node:fs";
import { address, launch, PAGE, visit } from "./support.ts";

const RUNS = 9;
const browser = await launch();
const OPENINGS = [
  ["first screen", "", ".choice"],
  ["first table of a link", "astar senegal", "table"],
] as const;
console.log(`size: ${(statSync(PAGE).size / 1e6).toFixed(2)} MB`);
for (const [name, link, awaited] of OPENINGS) {
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    await visit(browser, "laptop", address(link), async (page) => {
      const shown = await page.waitForFunction((part) => document.querySelector(part) && performance.now(), awaited);
      times.push(Math.round(Number(await shown.jsonValue())));
    });
  }
  times.sort((a, b) => a - b);
  console.log(`${name}: ${times[RUNS >> 1]} ms (median of ${RUNS}; from ${times[0]} to ${times.at(-1)})`);
}
await browser.close();
