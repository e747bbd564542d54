// `node bundle.js PAGE [--draft]`: puts the module, the scripts and the styles into one file.
// Beside it, `site/` gets the same page for a static address, with the service worker that keeps it offline.

import { createHash } from "node:crypto";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import zopfli from "@gfx/zopfli";
import { build } from "esbuild";

/** @param {string} path */
const here = (path) => join(import.meta.dirname, path);

/** @param {string} entry @param {Record<string, string>} define */
async function bundled(entry, define = {}) {
  const target = ["chrome111", "firefox121", "safari16.4"];
  const { outputFiles } = await build({
    entryPoints: [here(entry)],
    bundle: true,
    minify: true,
    write: false,
    target,
    define,
  });
  return outputFiles.map(({ text }) => text).join("");
}

const digest = (/** @type {string} */ text) => createHash("sha256").update(text).digest("base64");

/** @param {string} path @param {string} text */
async function save(path, text) {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(`${path}.part`, text);
  await rename(`${path}.part`, path);
}

/** @param {string} script @param {string} workers */
function policy(script, workers) {
  return [
    "default-src 'none'",
    `script-src 'sha256-${digest(script)}' 'wasm-unsafe-eval'`,
    `worker-src ${workers}`,
    // Tables carry their styles, so as to keep them in Word.
    "style-src 'unsafe-inline'",
    "img-src blob: data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}

const [page, draft] = process.argv.slice(2);
if (!page) {
  throw new Error("usage: node bundle.js PAGE [--draft]");
}
const script = await bundled("script/main.ts");
const module = await readFile(here("generated/search_bg.wasm"));
// Zopfli writes the same format as gzip, smaller and much more slowly.
const packed = draft ? gzipSync(module) : await zopfli.gzipAsync(module, { numiterations: 1 });
/** @type {Record<string, string>} */
const parts = {
  script,
  policy: policy(script, "blob:"),
  worker: await bundled("script/worker.ts"),
  style: await bundled("styles/main.css"),
  module: Buffer.from(packed).toString("base64"),
};
const template = await readFile(here("page.html"), "utf8");
const filled = (/** @type {Record<string, string>} */ parts) =>
  template.replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name] ?? "");
const html = filled(parts);
await save(page, html);

const keeper = "keeper.js";
const published = filled({ ...parts, keeper, policy: policy(script, "blob: 'self'") });
const site = join(dirname(page), "site");
await save(join(site, "index.html"), published);
await save(join(site, keeper), await bundled("script/keeper.ts", { EDITION: JSON.stringify(digest(published)) }));
console.log(`${page}: ${(Buffer.byteLength(html) / 1e6).toFixed(2)} MB`);
