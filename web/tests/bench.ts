// How long the page takes from its opening to its first table, each time in a new profile.

import { statSync } from "node:fs";
import { address, launch, PAGE, visit } from "./support.ts";

const RUNS = 9;
const browser = await launch();
const times: number[] = [];
for (let run = 0; run < RUNS; run++) {
  await visit(browser, "laptop", address("astar senegal"), async (page) => {
    const shown = await page.waitForFunction(() => document.querySelector("table") && performance.now());
    times.push(Math.round(Number(await shown.jsonValue())));
  });
}
await browser.close();
times.sort((a, b) => a - b);
console.log(`size: ${(statSync(PAGE).size / 1e6).toFixed(2)} MB`);
console.log(`first table: ${times[RUNS >> 1]} ms (median of ${RUNS}; from ${times[0]} to ${times.at(-1)})`);
