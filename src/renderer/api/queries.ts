import {
  keepPreviousData,
  QueryCache,
  QueryClient,
  useQuery,
  type QueryFilters,
  type RefetchOptions,
} from '@tanstack/react-query';
import { useCallback, useContext, useRef } from 'react';
import type { Received, Route, Sent } from '@shared/core/api/route';
import { minute } from '@shared/core/time';
import { useBackend } from '../state/backend';
import { useSession } from '../state/session';
import { ShowingContext, useOnShowing } from '../state/showing';
import { call, type CallOptions } from './call';
import { ApiError } from './error';

/** The queries whose answers were given under rights that the user no longer has. */
const outdated = new WeakSet<object>();

export const queryClient = new QueryClient({
  queryCache: new QueryCache({
    onSuccess: (_data, query) => void outdated.delete(query),
    onError(error, query) {
      const isRefused = error instanceof ApiError && error.kind === 'refused' && error.reply.code !== 401;
      if (isRefused && outdated.delete(query)) query.setState({ data: undefined });
    },
  }),
  defaultOptions: {
    // "always", because a PC with no network at all still reaches the server inside it.
    queries: { retry: false, networkMode: 'always', refetchOnWindowFocus: false, staleTime: minute },
  },
});

/** The queries whose answers a write can change. */
export const watching: QueryFilters = { predicate: ({ meta }) => meta?.watches !== undefined };

interface ReadOptions extends Pick<CallOptions, 'quiet' | 'opening' | 'debounceKey'> {
  enabled?: boolean;
  /** Show the last result while the one for a new input loads. */
  keepPrevious?: boolean;
  /** Milliseconds between polls. */
  poll?: number;
}

/**
 * A route's current answer. It is fetched again after any write, and when a topic that the route watches is pushed. In a
 * hidden tab it is paused, and catches up when the tab shows.
 */
export function useRead<R extends Route>(
  route: R,
  input: Sent<R>,
  { enabled = true, keepPrevious, poll, quiet, opening, debounceKey }: ReadOptions = {},
) {
  const expired = useSession((state) => state.expired);
  const showing = useContext(ShowingContext);
  const wanted = useBackend().has(route) && enabled;
  const staleTime = route.watches ? minute : 0;
  const asked = useRef(false);
  const query = useQuery<Received<R>, ApiError>({
    queryKey: [route.path, input],
    meta: { watches: route.watches },
    queryFn: ({ queryKey, signal }) => {
      // A first load and `refetch` are the user's doing. Any other refresh fails quietly and leaves the old answer.
      const state = queryClient.getQueryState(queryKey);
      const background = !asked.current && !!state && state.dataUpdateCount + state.errorUpdateCount > 0;
      return call(route, input, {
        signal,
        background,
        quiet: quiet || background,
        opening: opening && !state?.data,
        debounce: !!debounceKey,
        debounceKey,
      });
    },
    enabled: wanted && (() => showing.getState()),
    placeholderData: keepPrevious ? keepPreviousData : undefined,
    refetchInterval: expired && route.permission !== 'public' ? false : poll,
    staleTime,
  });

  const fetchAgain = query.refetch;
  useOnShowing((now) => {
    if (!now || !wanted) return;
    const cached = queryClient.getQueryCache().find({ queryKey: [route.path, input] });
    // A fetch also starts the polling again.
    if (poll || cached?.isStaleByTime(staleTime)) void fetchAgain({ cancelRefetch: false });
  });
  const refetch = useCallback(
    (options?: RefetchOptions) => {
      asked.current = true;
      return fetchAgain(options).finally(() => (asked.current = false));
    },
    [fetchAgain],
  );
  // A proxy, not a copy: TanStack Query tracks which fields are read, and renders again only when those change.
  return new Proxy(query, {
    get: (target, name): unknown => (name === 'refetch' ? refetch : Reflect.get(target, name)),
  });
}

/**
 * After a change to the user's rights: forgets what nothing shows, and fetches the rest again, in hidden tabs and closed
 * pickers too. An answer stays until the new one or a refusal comes, so that no form over it loses its text.
 */
export async function readAllAgain() {
  queryClient.removeQueries({ predicate: (query) => query.getObserversCount() === 0 });
  const used = queryClient
    .getQueryCache()
    .findAll({ predicate: ({ state }) => state.status !== 'pending' || state.fetchStatus !== 'idle' });
  for (const query of used) outdated.add(query);
  await queryClient.cancelQueries();
  await Promise.allSettled(used.map((query) => query.fetch()));
}

/** Calls a route that changes something, then refreshes what is on screen. */
export async function submit<R extends Route>(route: R, input: Sent<R>, options?: CallOptions): Promise<Received<R>> {
  const output = await call(route, input, options);
  void queryClient.invalidateQueries(watching);
  return output;
}

/** Resolves when what is on screen shows a write's result. It joins a refresh that has already begun. */
export const refreshed = () => queryClient.invalidateQueries(watching, { cancelRefetch: false });
