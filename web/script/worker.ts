// Runs the library, away from the page's own thread.

import init, { ask, Folder } from "#bindings";
import type { Bytes, Diagnostic, Files, FromWorker, ToWorker } from "./protocol.ts";

const PROGRESS_EVERY_MS = 100;

const post = (message: FromWorker) => self.postMessage(message);
let ready: Promise<unknown> | undefined;
let lastProgress = 0;

// The module calls it by this name.
Object.assign(self, {
  reportProgress(done: number, total: number) {
    if (performance.now() - lastProgress > PROGRESS_EVERY_MS) {
      lastProgress = performance.now();
      post({ progress: [done, total] });
    }
  },
});

function seed(): bigint {
  return crypto.getRandomValues(new BigUint64Array(2)).reduce((high, low) => (high << 64n) | low);
}

function answer(request: string, given: Files): FromWorker {
  const folder = new Folder();
  for (const [path, bytes] of given) {
    folder.add(path, bytes);
  }
  const reply = ask(request, folder, seed());
  const json: { value: unknown; refusal?: Diagnostic } = JSON.parse(reply.json());
  const files: Files = new Map(reply.paths().map((path, index) => [path, reply.take_file(index) as Bytes]));
  const output = reply.take_output() as Bytes;
  reply.free();
  return json.refusal ? { refusal: json.refusal } : { reply: { value: json.value, output, files } };
}

self.onmessage = async ({ data }: MessageEvent<ToWorker>) => {
  if ("module" in data) {
    ready = init({ module_or_path: data.module });
    return;
  }
  try {
    await ready;
    post(answer(data.request, data.files));
  } catch (error) {
    post({ crash: String(error) });
  }
};
