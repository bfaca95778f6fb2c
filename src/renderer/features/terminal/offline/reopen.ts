// What lets the terminal be opened again with no network: its own files, and the jobs that it last showed.
import type { QueryKey } from '@tanstack/react-query';
import { terminalPath } from '@shared/core/terminal-path';
import { queryClient } from '../api/queries';
import { useNetwork, useSession } from '../api/session';
import { readStored, store } from './storage';
import { useDevice } from './unsent';

const name = 'terminal-reads';
const mostReads = 20;

interface StoredReads {
  userId: number | undefined;
  /** Another version's answers may have another shape. */
  version: string;
  reads: [QueryKey, unknown][];
}

const signedInId = () => useSession.getState().signedIn?.account.user.userId;

function keepReads(paths: readonly string[]) {
  // Unused answers are otherwise dropped after five minutes, and the network may be out for longer.
  for (const path of paths) queryClient.setQueryDefaults([path], { gcTime: Infinity });
  const stored = readStored(name) as StoredReads | undefined;
  if (stored && stored.userId === signedInId() && stored.version === ownScript())
    for (const [key, data] of stored.reads) queryClient.setQueryData(key, data, { updatedAt: 1 });

  const cache = queryClient.getQueryCache();
  cache.subscribe((event) => {
    if (event.type !== 'updated' || event.action.type !== 'success') return;
    const answered = paths.flatMap((path) => cache.findAll({ queryKey: [path] })).filter(({ state }) => state.data);
    if (!answered.includes(event.query as (typeof answered)[number])) return;
    const newest = answered.sort((a, b) => b.state.dataUpdatedAt - a.state.dataUpdatedAt).slice(0, mostReads);
    const reads = newest.map(({ queryKey, state }) => [queryKey, state.data]);
    store(name, { userId: signedInId(), version: ownScript(), reads });
  });
  useSession.subscribe(({ signedIn }) => signedIn || localStorage.removeItem(name));
}

const scriptOf = (page: Document) => page.querySelector('script[type=module][src^="/assets/"]')?.getAttribute('src');
const ownScript = () => scriptOf(document);

async function isOutdated() {
  const answer = await fetch(terminalPath, { cache: 'no-store' });
  const current = scriptOf(new DOMParser().parseFromString(await answer.text(), 'text/html'));
  return !!current && current !== ownScript();
}

/** On the first screen, with nothing to read or to finish typing. */
const isAtRest = () =>
  location.pathname.replace(/\/$/, '') === terminalPath &&
  !document.querySelector('[role=alertdialog], [aria-busy=true], input:focus') &&
  !useDevice.getState().lacksRoom &&
  !useNetwork.getState().offline;

/** A page that was opened without the server, or has outlasted an upgrade, gives way to the server's. */
function followUpgrades() {
  let waiting: number | undefined;
  async function check() {
    if (await isOutdated().catch(() => false))
      waiting ??= window.setInterval(() => isAtRest() && location.reload(), 2000);
  }
  useNetwork.subscribe((now, before) => before.offline && !now.offline && void check());
  void check();
}

/** `paths` are the routes whose last answers are kept. */
export function prepareToReopen(paths: readonly string[]) {
  keepReads(paths);
  // Later, so that it does not compete with the first screen for the network.
  setTimeout(() => {
    followUpgrades();
    // Browsers offer none over plain HTTP, and refuse it under a certificate that they do not trust.
    if ('serviceWorker' in navigator)
      navigator.serviceWorker.register(`${terminalPath}-worker.js`, { scope: terminalPath }).catch(console.warn);
  }, 2000);
}
