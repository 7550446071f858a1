// The service worker. It keeps a copy of every file, and serves that unless the host has a newer
// build. So a network that is slow, or fails half way, cannot hold up a page that has been kept.

/**
 * The build writes both. Each file comes with its hash, so that a damaged one is never kept.
 * @type {{ version: string, files: Record<string, string> }}
 */
const BUILD = { version: "", files: {} };
const HOST_PATIENCE_MS = 1500;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PREFIX = `ledlife ${worker.registration.scope} `;
const CACHE = PREFIX + BUILD.version;

let isOutdated = false;

/** Fetch whatever the copy lacks. A browser may clear its caches and still keep this worker. */
async function keepAll() {
  const cache = await caches.open(CACHE);
  const kept = new Set((await cache.keys()).map(({ url }) => url));
  const requests = Object.entries(BUILD.files).map(
    ([file, integrity]) => new Request(file, { cache: "no-cache", integrity }),
  );
  await cache.addAll(requests.filter(({ url }) => !kept.has(url)));
}

async function takeOver() {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  }
  await worker.clients.claim();
}

async function hostHasAnotherBuild() {
  try {
    const signal = AbortSignal.timeout(HOST_PATIENCE_MS);
    const response = await fetch("version.json", { cache: "no-store", signal });
    return response.ok && (await response.json()) !== BUILD.version;
  } catch {
    return false;
  }
}

/**
 * When the connection is cut half way, Chrome throws, and Firefox may just end the file there.
 * @param {Response} response
 */
async function isWhole(response) {
  const [{ byteLength }, { headers }] = [await response.clone().arrayBuffer(), response];
  return headers.has("Content-Encoding") || byteLength >= Number(headers.get("Content-Length"));
}

/** @param {Request} request */
async function respond(request) {
  if (request.mode === "navigate") isOutdated = await hostHasAnotherBuild();
  const kept = await caches.match(request, { cacheName: CACHE, ignoreSearch: true });
  if (!kept) return fetch(request);
  if (!isOutdated) return kept;
  try {
    const fresh = await fetch(request, { cache: "no-cache" });
    return fresh.ok && (await isWhole(fresh)) ? fresh : kept;
  } catch {
    return kept;
  }
}

/** @param {ExtendableMessageEvent} question whether the page would open with no network */
async function answer({ source }) {
  const isKept = await keepAll().then(
    () => true,
    () => false,
  );
  source?.postMessage({ isKept });
}

worker.addEventListener("install", (event) => {
  event.waitUntil(keepAll().then(() => worker.skipWaiting()));
});
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
worker.addEventListener("message", (event) => event.waitUntil(answer(event)));
