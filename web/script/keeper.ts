// The service worker of the published page. It keeps one copy, and serves it with or without a network.

/** A digest of the page. When it changes, so does this script, and the browser installs it again. */
declare const EDITION: string;

interface KeeperEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const keeper = self as unknown as {
  registration: { scope: string };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: KeeperEvent) => void): void;
};
const { scope } = keeper.registration;
// Other pages of the site have their caches under the same origin.
const family = `search ${scope} `;
const current = family + EDITION;

async function keep(): Promise<void> {
  await (await caches.open(current)).add(new Request(scope, { cache: "no-cache" }));
  await keeper.skipWaiting();
}

async function dropOlder(): Promise<unknown> {
  const older = (await caches.keys()).filter((name) => name.startsWith(family) && name !== current);
  return Promise.all(older.map((name) => caches.delete(name)));
}

keeper.addEventListener("install", (event) => event.waitUntil(keep()));
keeper.addEventListener("activate", (event) => event.waitUntil(dropOlder()));
keeper.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if ([scope, `${scope}index.html`].includes(origin + pathname)) {
    event.respondWith(caches.match(scope, { cacheName: current }).then((copy) => copy ?? fetch(event.request)));
  }
});
