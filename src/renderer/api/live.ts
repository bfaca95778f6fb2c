import { createParser } from 'eventsource-parser';
import { useEffect } from 'react';
import { apiBase } from '@shared/api/route';
import type { Topic } from '@shared/api/topics';
import { session } from '@shared/system/session';
import { useSession } from '../state/session';
import { identifyBackend, useBackend } from './backend';
import { openEnvelope } from './call';
import { ApiError } from './error';
import { queryClient } from './queries';
import { reportExpiry } from './report';
import { commonHeaders } from './transport';

/** The server sends something every fifteen seconds. */
const longestSilence = 40_000;
const longestBackOff = 5000;
/** How often to ask, of a backend that cannot push. */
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

/** Reads the event stream until it ends. EventSource cannot send the token, hence fetch. */
async function listen(stop: AbortSignal, onOpen: () => void) {
  const silent = new AbortController();
  function giveUp() {
    // A server that hangs breaks no connection, so silence is the only sign.
    useSession.setState({ offline: true });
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
    const parser = createParser({ onEvent: ({ data }) => void refresh(JSON.parse(data) as Topic[]) });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      clearTimeout(watchdog);
      watchdog = setTimeout(giveUp, longestSilence);
      // A call failed while the stream lived on. Asking again takes the banner down once calls get through.
      if (useSession.getState().offline) void refreshAll();
      parser.feed(chunk.value);
    }
  } finally {
    clearTimeout(watchdog);
  }
}

async function follow(stop: AbortSignal) {
  let failures = 0;
  const onOpen = () => {
    failures = 0;
    useSession.setState({ offline: false });
    // Whatever changed before the stream opened was not pushed.
    void refreshAll();
  };

  while (!stop.aborted) {
    await identifyBackend();
    const { known, health } = useBackend.getState();
    if (known && !health) {
      await pause(pollInterval);
      if (!stop.aborted) await refreshAll();
      continue;
    }
    const failure = await listen(stop, onOpen).catch((error: unknown) => error);
    if (stop.aborted) return;
    if (failure instanceof ApiError && failure.reply.code === 401) return reportExpiry(true);
    // One broken stream is routine. It counts as a lost connection once opening another has failed too.
    if (failures > 0) void refreshAll();
    await pause(Math.min(250 * 2 ** failures, longestBackOff));
    failures += 1;
  }
}

/** Keeps every query current while someone is signed in: by pushed events, and by polling while those are not to be had. */
export function useLiveUpdates(enabled = true) {
  const token = useSession((state) => (state.expired || !enabled ? null : state.token));
  useEffect(() => {
    if (!token) return undefined;
    const stop = new AbortController();
    void follow(stop.signal);
    return () => stop.abort();
  }, [token]);
}
