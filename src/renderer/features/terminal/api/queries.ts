import { keepPreviousData, QueryClient, useQuery } from '@tanstack/react-query';
import type { Received, Route, Sent } from '@shared/core/api/route';
import { minute } from '@shared/core/time';
import { ApiError } from '@renderer/api/error';
import { call, newKey } from './call';
import { useSession } from './session';

export const queryClient = new QueryClient({
  // "always", because a workshop's Wi-Fi may have no way to the internet.
  defaultOptions: { queries: { retry: false, networkMode: 'always' } },
});

// Nothing that one person loaded is shown to the next.
useSession.subscribe((now, before) => now.signedIn?.token !== before.signedIn?.token && queryClient.clear());

interface ReadOptions {
  enabled?: boolean;
  /** Show the last result while the one for a new input loads. */
  keepPrevious?: boolean;
  /** Milliseconds between polls. */
  poll?: number;
}

/** A route's current answer. It is fetched again after any write, and when a topic that the route watches is pushed. */
export const useRead = <R extends Route>(route: R, input: Sent<R>, { enabled, keepPrevious, poll }: ReadOptions = {}) =>
  useQuery<Received<R>, ApiError>({
    queryKey: [route.path, input],
    meta: { watches: route.watches },
    queryFn: ({ queryKey, signal }) =>
      call(route, input, { signal, background: queryClient.getQueryData(queryKey) !== undefined }),
    enabled,
    placeholderData: keepPrevious ? keepPreviousData : undefined,
    refetchInterval: poll,
    staleTime: route.watches ? minute : 0,
  });

/** The last write, if it got no answer. It may have been booked, so the same tap again goes under the same key. */
let unanswered: { request: string; key: string } | undefined;

/** Calls a route that changes something, then refreshes what is on screen. */
export async function submit<R extends Route>(route: R, input: Sent<R>): Promise<Received<R>> {
  const request = JSON.stringify([useSession.getState().signedIn?.token, route.method, route.path, input]);
  const key = unanswered?.request === request ? unanswered.key : newKey();
  unanswered = undefined;
  try {
    return await call(route, input, { idempotencyKey: key });
  } catch (error) {
    if (error instanceof ApiError && error.kind === 'network') unanswered = { request, key };
    throw error;
  } finally {
    // Also after a refusal, whose cause is often that the screen was out of date.
    void queryClient.invalidateQueries();
  }
}
