/* global GAME */
// Keeps the game's files. A new version takes over once the old one's tabs are closed, so that the two never mix.
const PREFIX = `hybrid-stage ${self.registration.scope} `;
const CACHE = PREFIX + GAME.version;

async function store() {
  const cache = await caches.open(CACHE);
  const keep = async (address) => {
    const response = await fetch(address, { cache: 'no-cache' });
    if (!response.ok) throw new Error(`${address} could not be stored: the server answered ${response.status}.`);
    // Some hosts redirect index.html to its folder, and a browser shows no redirected answer from a cache.
    await cache.put(address, new Response(response.body, response));
  };
  await Promise.all(GAME.addresses.map(keep));
}

async function takeOver() {
  for (const name of await caches.keys()) if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  await self.clients.claim();
}

async function answer(request) {
  const url = new URL(request.url);
  const path = url.pathname.replace(/\/$/, '/index.html').split('/');
  url.pathname = path.map((name) => encodeURIComponent(decodeURIComponent(name))).join('/');
  return (await caches.match(url, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true })) ?? fetch(request);
}

self.addEventListener('install', (event) => event.waitUntil(store()));
self.addEventListener('activate', (event) => event.waitUntil(takeOver()));
self.addEventListener('fetch', (event) => {
  const { method, url } = event.request;
  if (method === 'GET' && url.startsWith(self.registration.scope)) event.respondWith(answer(event.request));
});
