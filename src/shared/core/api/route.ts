import type * as z from 'zod';
import type { Area } from '../i18n/messages';
import type { Permission, Topic } from '../permissions';

export const apiBase = '/api';

/** A list means any one of them. */
export type Access = 'public' | 'signedIn' | Permission | readonly Permission[];

/**
 * `organization`: the rows belong to an organization or a person, and the handler must apply the caller's data scope.
 * `serving`: the same, widened to the caller's own organization and those above it, which serve them.
 * `factory`: the rows are shared by everyone who holds the permission, or are the caller's own.
 */
export type ScopeKind = 'organization' | 'serving' | 'factory';

export const logKinds = [
  'other',
  'add',
  'edit',
  'remove',
  'grant',
  'export',
  'import',
  'signOut',
  'generate',
  'clear',
] as const;
export type LogKind = (typeof logKinds)[number];

/** Who may call a route besides signed-in users. `system/pairing.ts` adds the fields. */
export interface OtherCallers {}

export interface RouteDeclaration<Input extends z.ZodObject, Output extends z.ZodType> extends OtherCallers {
  method: 'GET' | 'POST' | 'PUT' | 'DELETE';
  /** Relative to the API base. A `:name` part is that field of the input. */
  path: string;
  permission: Access;
  scope: ScopeKind;
  input: Input;
  output: Output;
  /**
   * Where the output goes: under `data` (the default), beside `code`, into `msg`, or as a file or an event stream.
   * `rows` is a list that is not paged, with just its rows under `data`.
   */
  reply?: 'data' | 'top' | 'rows' | 'msg' | 'file' | 'stream';
  /** How the input travels when it is not in the query (GET, DELETE) or a JSON body (POST, PUT). */
  body?: 'form' | 'multipart' | 'query';
  /** The largest file of a multipart body. By default an import's. */
  maxFileBytes?: number;
  watches?: readonly Topic[];
  /** Polled or pushed, so it does not keep a session alive. */
  passive?: boolean;
  /** It may take minutes, so a client waits for it as for a file. */
  slow?: boolean;
  /** The reply holds a secret, so it is never stored for a repeat. */
  secret?: boolean;
  /** Only our own pages need it, so it may change with any release. A released route cannot become one. */
  internal?: boolean;
  /** A write that books nothing, and so goes on while the server's clock is in doubt. */
  anyClock?: boolean;
  /** How the operation log files a write. The default follows the method. */
  log?: LogKind | 'none';
}

export interface Route<
  Input extends z.ZodObject = z.ZodObject,
  Output extends z.ZodType = z.ZodType,
  A extends Area = Area,
> extends RouteDeclaration<Input, Output> {
  area: A;
}

/** What a client sends and receives. */
export type Sent<R extends Route> = z.input<R['input']>;
export type Received<R extends Route> = z.input<R['output']>;

/** What a handler is given and returns. */
export type Parsed<R extends Route> = z.output<R['input']>;
export type Produced<R extends Route> = z.output<R['output']>;

export const routeKey = (route: Route) => `${route.method} ${route.path}`;

export const pathFields = (route: Route) => [...route.path.matchAll(/:(\w+)/g)].map(([, name = '']) => name);

export const travelsInQuery = (route: Route) =>
  route.body === 'query' || route.method === 'GET' || route.method === 'DELETE';

/** The permissions of which the caller needs one. Empty when none is needed. */
export function permissionsOf(access: Access): readonly Permission[] {
  if (access === 'public' || access === 'signedIn') return [];
  return typeof access === 'string' ? [access] : access;
}

export const headers = {
  idempotencyKey: 'idempotency-key',
  /** Sent with a read that no person asked for, which must not keep the session alive. */
  background: 'x-background',
  fileName: 'download-filename',
  /** Sent with an export, to ask under it how far the export has come. */
  progressKey: 'x-progress-key',
} as const;
