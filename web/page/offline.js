// The service worker. It keeps a copy of every file, and uses it when the network fails.

/** The build writes both. A new version makes the browser fetch a whole new copy. */
const BUILD = { version: "", files: [""] };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PREFIX = `ledlife ${worker.registration.scope} `;
const CACHE = PREFIX + BUILD.version;

async function keepAll() {
  const requests = BUILD.files.map((file) => new Request(file, { cache: "no-cache" }));
  await (await caches.open(CACHE)).addAll(requests);
  await worker.skipWaiting();
}

async function takeOver() {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  }
  await worker.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const fresh = await fetch(request).catch(() => Response.error());
  if (fresh.ok) return fresh;
  return (await caches.match(request, { cacheName: CACHE, ignoreSearch: true })) ?? fresh;
}

worker.addEventListener("install", (event) => event.waitUntil(keepAll()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
