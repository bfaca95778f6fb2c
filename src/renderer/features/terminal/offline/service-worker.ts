// Opens the terminal when the server cannot be reached. It is built by itself, and runs only for the terminal's pages.
import { terminalPath } from '@shared/core/terminal-path';

/** Filled in by the build: the files without which no first screen can be drawn. */
declare const terminalBuild: { version: string; files: string[] };

// The project is typed for pages, whose library lacks a service worker's own names.
type Lasting = Event & { waitUntil: (work: Promise<unknown>) => void };
type Fetching = Lasting & { request: Request; respondWith: (response: Promise<Response>) => void };
declare const self: {
  skipWaiting: () => Promise<void>;
  addEventListener: ((type: 'install' | 'activate', listener: (event: Lasting) => void) => void) &
    ((type: 'fetch', listener: (event: Fetching) => void) => void);
};

const prefix = 'terminal-';
const cacheName = prefix + terminalBuild.version;

/** A weak signal hangs rather than fails. */
const patience = 4000;

async function install() {
  const cache = await caches.open(cacheName);
  await cache.addAll([new Request(terminalPath, { cache: 'no-cache' }), ...terminalBuild.files]);
  await self.skipWaiting();
}

async function dropOlderVersions() {
  for (const name of await caches.keys()) if (name.startsWith(prefix) && name !== cacheName) await caches.delete(name);
}

/** The server's page whenever it answers, so that an upgrade shows at once. */
async function page(request: Request) {
  const fresh = fetch(request);
  const overdue = new Promise<undefined>((resolve) => setTimeout(resolve, patience));
  const answer = await Promise.race([fresh.catch(() => undefined), overdue]);
  if (answer && answer.status < 500) return answer;
  return (await caches.match(terminalPath, { cacheName, ignoreVary: true })) ?? fresh;
}

/** An asset's name holds the hash of its content, so a stored one is never out of date. */
async function asset(event: Fetching) {
  const stored = await caches.match(event.request, { cacheName, ignoreVary: true });
  if (stored) return stored;
  const answer = await fetch(event.request);
  // A guest network answers anything with its own page.
  if (answer.ok && !answer.headers.get('content-type')?.includes('html')) {
    const copy = answer.clone();
    event.waitUntil(caches.open(cacheName).then((cache) => cache.put(event.request, copy)));
  }
  return answer;
}

self.addEventListener('install', (event) => event.waitUntil(install()));
self.addEventListener('activate', (event) => event.waitUntil(dropOlderVersions()));
self.addEventListener('fetch', (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.mode === 'navigate' && `${pathname}/`.startsWith(`${terminalPath}/`)) event.respondWith(page(request));
  else if (pathname.startsWith('/assets/')) event.respondWith(asset(event));
});
