import { createParser } from 'eventsource-parser';
import { useEffect } from 'react';
import { apiBase } from '@shared/core/api/route';
import type { Topic } from '@shared/core/permissions';
import { commonHeaders } from './call';
import { queryClient } from './queries';
import { routes } from './routes';
import { useSession } from './session';

/** The server sends something every fifteen seconds. */
const longestSilence = 40_000;
const retryTime = 3000;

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

/** Reads the event stream until it ends or falls silent. EventSource cannot send the token, hence fetch. */
async function listen(stop: AbortSignal, onOpen: () => void) {
  const silent = new AbortController();
  let watchdog = setTimeout(() => silent.abort(), longestSilence);
  try {
    const signal = AbortSignal.any([stop, silent.signal]);
    const response = await fetch(apiBase + routes.events.path, { headers: commonHeaders(), signal });
    if (!response.body || !response.headers.get('content-type')?.includes('event-stream')) return;
    onOpen();
    const parser = createParser({ onEvent: ({ data }) => void refresh(JSON.parse(data) as Topic[]) });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => silent.abort(), longestSilence);
      parser.feed(chunk.value);
    }
  } finally {
    clearTimeout(watchdog);
  }
}

async function follow(stop: AbortSignal) {
  // What changed while no stream was open was not pushed.
  const catchUp = () => void queryClient.invalidateQueries({}, { cancelRefetch: false });
  for (;;) {
    await listen(stop, catchUp).catch(() => undefined);
    if (stop.aborted) return;
    // This read finds out whether the network is gone or the session has ended.
    void queryClient.invalidateQueries({ queryKey: [routes.info.path] }, { cancelRefetch: false });
    await new Promise((resolve) => setTimeout(resolve, retryTime));
  }
}

/** Keeps every read current while someone is signed in. */
export function useLiveUpdates() {
  const token = useSession((state) => state.signedIn?.token);
  useEffect(() => {
    const stop = new AbortController();
    if (token) void follow(stop.signal);
    return () => stop.abort();
  }, [token]);
}
