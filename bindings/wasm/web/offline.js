// The service worker, which keeps one whole build for use without a network.

/* global importScripts */
// It sets BUILD and FILES. A browser installs this worker anew whenever that changes.
importScripts("files.js");

const worker = /** @type {ServiceWorkerGlobalScope & {BUILD: string, FILES: string[]}} */ (/** @type {unknown} */ (self));
// Other sites of the same host share its caches.
const PREFIX = `${worker.registration.scope} `;
const CACHE = PREFIX + worker.BUILD;

async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll(["./", ...worker.FILES].map((file) => new Request(file, { cache: "no-cache" })));
  await worker.skipWaiting();
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
}

/** @param {Request} request */
const respond = async (request) =>
  (await caches.match(request, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true })) ?? fetch(request);

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
