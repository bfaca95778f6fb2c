import type { Parsed, Produced, Route } from '@shared/core/api/route';
import type { Actor } from './auth/actor';
import type { Reading, Services, PublicContext, Work } from './context';
import type { Job } from './worker/job';
import type { JobOptions } from './worker/queue';

type Handler<Context, R extends Route> = (context: Context, input: Parsed<R>) => Promise<Produced<R>>;

export interface Preparation {
  services: Services;
  actor: Actor;
  ip: string;
  /** The bearer token. */
  token: string;
  now: number;
  reading: Reading;
  /** Whether its idempotency key already has a result. */
  isRepeat: () => Promise<boolean>;
  /** Runs a job in the worker process, for as long as the caller waits. */
  runInWorker: (job: Job, options?: JobOptions) => Promise<unknown>;
}

export interface ReadOptions {
  /**
   * Long work: it runs in the worker process, on one snapshot of the database. `size` counts its rows beforehand, so
   * that too many are refused at once and a few do not wait behind a large job.
   */
  inWorker?: boolean | { size: (reading: Reading, input: Parsed<Route>) => Promise<number> };
  /** Callers with the same scope, language and input share one result until a watched topic changes. */
  shared?: boolean;
}

export type ReadEndpoint = { kind: 'read'; route: Route; handler: Handler<Reading, Route> } & ReadOptions;
export interface WriteEndpoint {
  kind: 'write';
  route: Route;
  prepare?: (preparation: Preparation, input: Parsed<Route>) => Promise<Parsed<Route>>;
  handler: Handler<Work, Route>;
}
type OpenEndpoint = { kind: 'open'; route: Route; handler: Handler<PublicContext, Route> };
export type Endpoint = ReadEndpoint | WriteEndpoint | OpenEndpoint;

/** The handler gets parsed input from a caller who holds the permission. Its result is cut down to the route's output. */
export const read = <R extends Route>(route: R, handler: Handler<Reading, R>, options?: ReadOptions): Endpoint => ({
  kind: 'read',
  route,
  handler: handler as Handler<Reading, Route>,
  ...options,
});

/** As `read`, inside one transaction with the idempotency key and the operation log's row. */
export const write = <R extends Route>(route: R, handler: Handler<Work, R>): Endpoint => ({
  kind: 'write',
  route,
  handler: handler as Handler<Work, Route>,
});

/** A `write` with a first step outside its transaction: for slow work, and for what must stay even if it refuses. */
export const preparedWrite = <R extends Route, Prepared extends Parsed<Route>>(
  route: R,
  prepare: (preparation: Preparation, input: Parsed<R>) => Promise<Prepared>,
  handler: (work: Work, prepared: Prepared) => Promise<Produced<R>>,
): Endpoint => ({
  kind: 'write',
  route,
  prepare: prepare as WriteEndpoint['prepare'],
  handler: handler as Handler<Work, Route>,
});

/** For a route that is declared public. */
export function open<R extends Route>(route: R, handler: Handler<PublicContext, R>): Endpoint {
  if (route.permission !== 'public') throw new Error(`${route.path} needs a permission, so it cannot be open`);
  return { kind: 'open', route, handler: handler as Handler<PublicContext, Route> };
}
