import { createParser } from 'eventsource-parser';
import { useEffect } from 'react';
import { apiBase } from '@shared/core/api/route';
import type { Topic } from '@shared/core/permissions';
import { session, type RevocationCause } from '@shared/system/session';
import { host } from '../host/current';
import { currentBackend } from '../state/backend';
import { useSession } from '../state/session';
import { identifyBackend, recheckVersion } from './backend';
import { openEnvelope } from './call';
import { ApiError } from './error';
import { queryClient } from './queries';
import { closeConsole, reportExpiry, revocationIn } from './report';
import { commonHeaders } from './transport';

/** The server sends something every fifteen seconds. */
const longestSilence = 40_000;
const longestBackOff = 5000;
/** For a server that has no event stream. */
const pollInterval = 30_000;

const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

const stale = new Set<Topic>();
let refreshing = false;

/** One round of refreshes at a time, so that a steady stream of changes cannot keep cancelling them. */
async function refresh(topics: readonly Topic[]) {
  for (const topic of topics) stale.add(topic);
  if (refreshing) return;
  refreshing = true;
  while (stale.size > 0) {
    const round = new Set(stale);
    stale.clear();
    await queryClient.invalidateQueries({
      predicate: ({ meta }) => !!(meta?.watches as Topic[] | undefined)?.some((topic) => round.has(topic)),
    });
  }
  refreshing = false;
}

const refreshAll = () =>
  queryClient.invalidateQueries({
    predicate: ({ meta, state }) => meta?.watches !== undefined || state.status === 'error',
  });

/** What the stream tells every tab that relies on it. */
type StreamEvent =
  | { kind: 'changed'; topics: Topic[] }
  | { kind: 'revoked'; cause: RevocationCause }
  | { kind: 'opened' | 'alive' | 'silent' | 'unreachable' | 'expired' };
type Emit = (event: StreamEvent) => void;

function handle(event: StreamEvent) {
  const { kind } = event;
  if (kind === 'changed') void refresh(event.topics);
  if (kind === 'expired') reportExpiry(true);
  if (kind === 'revoked') void closeConsole(event.cause);
  if (kind === 'opened' || kind === 'silent') useSession.setState({ offline: kind === 'silent' });
  if (kind === 'opened') void recheckVersion();
  // Changes made before the stream opened were not pushed. And if a call failed while the stream stayed up, a
  // successful refetch is what takes the offline banner down.
  if (kind === 'opened' || kind === 'unreachable' || (kind === 'alive' && useSession.getState().offline))
    void refreshAll();
}

/** Reads the event stream until it ends. EventSource cannot send the token, hence fetch. */
async function listen(stop: AbortSignal, emit: Emit, onOpen: () => void) {
  const silent = new AbortController();
  function giveUp() {
    // A server that hangs breaks no connection, so silence is the only sign.
    emit({ kind: 'silent' });
    silent.abort();
  }
  let watchdog = setTimeout(giveUp, longestSilence);
  try {
    const response = await fetch(apiBase + session.events.path, {
      headers: commonHeaders(true),
      signal: AbortSignal.any([stop, silent.signal]),
    });
    if (!response.body || !response.headers.get('content-type')?.includes('event-stream'))
      return void openEnvelope(await response.text());
    onOpen();
    emit({ kind: 'opened' });
    const parser = createParser({
      onEvent: ({ data }) => emit({ kind: 'changed', topics: JSON.parse(data) as Topic[] }),
    });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      clearTimeout(watchdog);
      watchdog = setTimeout(giveUp, longestSilence);
      emit({ kind: 'alive' });
      parser.feed(chunk.value);
    }
  } finally {
    clearTimeout(watchdog);
  }
}

async function follow(stop: AbortSignal, emit: Emit) {
  let failures = 0;
  const onOpen = () => (failures = 0);

  while (!stop.aborted) {
    await identifyBackend();
    if (!currentBackend().has(session.events)) {
      await pause(pollInterval);
      if (!stop.aborted) emit({ kind: 'unreachable' });
      continue;
    }
    const failure = await listen(stop, emit, onOpen).catch((error: unknown) => error);
    if (stop.aborted) return;
    if (failure instanceof ApiError && failure.reply.code === 401) {
      const cause = revocationIn(failure);
      return emit(cause ? { kind: 'revoked', cause } : { kind: 'expired' });
    }
    // One broken stream is routine. It counts as a lost connection once opening another has failed too.
    if (failures > 0) emit({ kind: 'unreachable' });
    await pause(Math.min(250 * 2 ** failures, longestBackOff));
    failures += 1;
  }
}

/** A browser has six connections to a server, and a stream keeps one. So one tab reads it, and tells the others. */
async function followWithOtherTabs(stop: AbortSignal, token: string) {
  const { BroadcastChannel, createLeaderElection } = await import('broadcast-channel');
  if (stop.aborted) return;
  const channel = new BroadcastChannel<StreamEvent>(`events ${token.slice(0, 8)}`);
  const tab = { reads: false, heardAt: performance.now() };
  function read() {
    if (tab.reads || stop.aborted) return;
    tab.reads = true;
    void follow(stop, (event) => {
      handle(event);
      if (!stop.aborted) void channel.postMessage(event);
    });
  }

  channel.addEventListener('message', (event) => {
    tab.heardAt = performance.now();
    if (!tab.reads) handle(event);
  });
  // A phone suspends its hidden tabs, and so perhaps the one that reads.
  const watchdog = setInterval(() => {
    if (!document.hidden && performance.now() - tab.heardAt > 2 * longestSilence) read();
  }, longestBackOff);
  stop.addEventListener('abort', () => {
    clearInterval(watchdog);
    void channel.close();
  });
  await createLeaderElection(channel).awaitLeadership().then(read, read);
}

/** Keeps every query current while someone is signed in: by pushed events, and by polling while there are none. */
export function useLiveUpdates(enabled = true) {
  const token = useSession((state) => (state.expired || !enabled ? null : state.token));
  useEffect(() => {
    if (!token) return undefined;
    const stop = new AbortController();
    // The desktop app has no such limit, and a wall must not depend on another window.
    void (host.desktop
      ? follow(stop.signal, handle)
      : followWithOtherTabs(stop.signal, token).catch(() => follow(stop.signal, handle)));
    return () => stop.abort();
  }, [token]);
}
