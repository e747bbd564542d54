// Asking the library about an exam's class, which the worker marks once and then keeps.

import type { Page } from "../page.ts";
import type { Files, Reply } from "../protocol.ts";
import type { Folder } from "../records.ts";
import { DECISIONS } from "./exam.ts";
import type { Queries } from "./protocol.ts";

export async function ask<About extends keyof Queries>(
  { page: { engine, lang }, folder }: { page: Page; folder: Folder },
  about: About,
  given: Queries[About][0],
  attached: Files = new Map(),
): Promise<Reply<Queries[About][1]>> {
  const others = [...folder.versions].filter(([path]) => !path.startsWith(`${DECISIONS}/`));
  const request = { lang, stamp: [lang, folder.id, ...others.sort()].join(), query: { about, ...given } };
  let reply = await engine.call(
    "desk",
    { ...request, opens: false },
    new Map([...attached, ...folder.under(DECISIONS)]),
  );
  if (reply.value === null) {
    reply = await engine.call("desk", { ...request, opens: true }, new Map([...attached, ...folder.files]));
  }
  return reply as Reply<Queries[About][1]>;
}
