import type { Route } from '@shared/core/api/route';
import { movedPaths } from '@shared/system/other-backend';
import { ApiError } from './error';

/** Those that this backend has been seen to answer at their newer path. */
const moved = new Set<string>();

/** A path that the backend lacks often lands on its route for an id, which fails with code 500. */
const mayBeMissing = (error: unknown) =>
  error instanceof ApiError && [404, 500].includes(error.status ?? error.reply.code ?? 0);

/** Asks another backend at a route's v2.5.0 path, and failing that where later versions have it. */
export async function atEitherPath<T>(route: Route, ask: (route: Route) => Promise<T>): Promise<T> {
  const path = movedPaths[route.path];
  if (!path) return ask(route);
  if (moved.has(path)) return ask({ ...route, path });
  try {
    return await ask(route);
  } catch (first) {
    if (!mayBeMissing(first)) throw first;
    const answer = await ask({ ...route, path }).catch((second: unknown) =>
      Promise.reject(mayBeMissing(second) ? first : second),
    );
    moved.add(path);
    return answer;
  }
}
