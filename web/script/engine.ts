// The page's side of the worker: one request at a time, and a new worker after a stop or a crash.

import type { Bytes, Calls, Diagnostic, Files, FromWorker, Reply, ToWorker } from "./protocol.ts";

/** The library turned the request down, and says why. */
export class Refusal extends Error {
  constructor(readonly diagnostic: Diagnostic) {
    super(diagnostic.cause);
  }
}

export class Stopped extends Error {}

/** A newer request has made this one pointless. */
export class Outdated extends Error {}

interface Job {
  message: ToWorker;
  resolve(reply: Reply<unknown>): void;
  reject(error: Error): void;
}

export interface Watcher {
  busy(): void;
  progress(done: number, total: number): void;
  idle(): void;
}

const embedded = (id: string) => document.getElementById(id)?.textContent ?? "";

function fromBase64(encoded: string): Bytes {
  const native = (Uint8Array as { fromBase64?(text: string): Bytes }).fromBase64;
  if (native) {
    return native(encoded);
  }
  const text = atob(encoded);
  // Ten times as fast as `Uint8Array.from`.
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) {
    bytes[index] = text.charCodeAt(index);
  }
  return bytes;
}

async function compile(): Promise<WebAssembly.Module> {
  const packed = fromBase64(embedded("module"));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}

export class Engine {
  private worker: Worker | undefined;
  private jobs: Job[] = [];
  private readonly script = URL.createObjectURL(new Blob([embedded("worker")], { type: "text/javascript" }));

  private constructor(
    private readonly module: WebAssembly.Module,
    private readonly watcher: Watcher,
  ) {}

  static async start(watcher: Watcher): Promise<Engine> {
    return new Engine(await compile(), watcher);
  }

  call<Name extends keyof Calls>(call: Name, given: Calls[Name][0], files: Files = new Map()) {
    return new Promise<Reply<Calls[Name][1]>>((resolve, reject) => {
      const message = { request: JSON.stringify({ call, ...given }), files };
      if (this.jobs.push({ message, resolve: resolve as Job["resolve"], reject }) === 1) {
        this.next();
      }
    });
  }

  /** Ends whatever is running or waiting, with this error. */
  abandon(error: Error): void {
    if (this.jobs.length > 0) {
      this.worker?.terminate();
      this.worker = undefined;
      for (const job of this.jobs.splice(0)) {
        job.reject(error);
      }
      this.watcher.idle();
    }
  }

  private next(): void {
    const [job] = this.jobs;
    if (job) {
      this.watcher.busy();
      this.worker ??= this.spawn();
      this.worker.postMessage(job.message);
    } else {
      this.watcher.idle();
    }
  }

  private spawn(): Worker {
    const worker = new Worker(this.script);
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => worker === this.worker && this.receive(data);
    worker.onerror = (event) => worker === this.worker && this.abandon(new Error(event.message));
    worker.postMessage({ module: this.module } satisfies ToWorker);
    return worker;
  }

  private receive(message: FromWorker): void {
    if ("progress" in message) {
      this.watcher.progress(...message.progress);
    } else if ("crash" in message) {
      // After a trap, the module's memory cannot be trusted.
      this.abandon(new Error(message.crash));
    } else {
      const job = this.jobs.shift();
      if ("reply" in message) {
        job?.resolve(message.reply);
      } else {
        job?.reject(new Refusal(message.refusal));
      }
      this.next();
    }
  }
}
