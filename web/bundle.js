// `node bundle.js PAGE`: puts the module, the scripts and the styles into one file.

import { createHash } from "node:crypto";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

/** @param {string} path */
const here = (path) => join(import.meta.dirname, path);

/** @param {string} entry */
async function bundled(entry) {
  const target = ["chrome111", "firefox121", "safari16.4"];
  const { outputFiles } = await build({ entryPoints: [here(entry)], bundle: true, minify: true, write: false, target });
  return outputFiles.map(({ text }) => text).join("");
}

/** @param {string} script */
function policy(script) {
  return [
    "default-src 'none'",
    `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}' 'wasm-unsafe-eval'`,
    "worker-src blob:",
    // Tables carry their styles, so as to keep them in Word.
    "style-src 'unsafe-inline'",
    "img-src blob: data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}

const page = process.argv[2];
if (!page) {
  throw new Error("usage: node bundle.js PAGE");
}
const script = await bundled("script/main.ts");
/** @type {Record<string, string>} */
const parts = {
  script,
  policy: policy(script),
  worker: await bundled("script/worker.ts"),
  style: await bundled("styles/main.css"),
  module: gzipSync(await readFile(here("generated/search_bg.wasm")), { level: 9 }).toString("base64"),
};
const html = (await readFile(here("page.html"), "utf8")).replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name] ?? "");
await mkdir(dirname(page), { recursive: true });
await writeFile(`${page}.part`, html);
await rename(`${page}.part`, page);
console.log(`${page}: ${(Buffer.byteLength(html) / 1e6).toFixed(2)} MB`);
