import type { Logger } from 'pino';
import type { ColumnDefinition } from '@shared/core/api/column-choices';
import type { Route } from '@shared/core/api/route';
import type { Language } from '@shared/core/i18n/languages';
import type { Translate } from '@shared/core/i18n/messages';
import type { Topic } from '@shared/core/permissions';
import type { Actor } from './auth/actor';
import type { Ownership, Scope } from './auth/scope';
import type { ClockGuard } from './clock-guard';
import type { Database } from './db/database';
import type { Db, Tx } from './db/schema';
import type { EventHub } from './events';
import type { HasModules } from './module';
import type { SecretKey } from './secret-key';

/** Runs the worker process on a job's folder, and resolves when the process has ended. */
export type WorkerLauncher = (folder: string, signal: AbortSignal) => Promise<void>;

/** What the factory has set. These are what checking an input needs; `system` adds the other parameters. */
export interface Settings {
  timeZone: string;
  phonePattern: string;
  /** By table name. */
  tableDefinitions: Record<string, ColumnDefinition[]>;
}

/** Created once when the server starts. */
export interface Services extends HasModules {
  database: Database;
  /** What the computer says, right or wrong. A booking takes its time from its `Work`. */
  clock: () => number;
  /** Milliseconds that pass evenly, whatever the clock is set to. */
  uptime: () => number;
  clockGuard: ClockGuard;
  events: EventHub;
  settings: () => Promise<Settings>;
  log: Logger;
  secretKey: SecretKey;
}

export interface Client {
  ip: string;
  userAgent: string;
  /** The bearer token, or empty. */
  token: string;
}

/** What every handler is given. */
export interface RequestContext extends HasModules {
  now: number;
  settings: Settings;
  language: Language;
  t: Translate;
}

/** The context of an open route. It has no actor, and opens its own transactions. */
export interface PublicContext extends RequestContext {
  services: Services;
  client: Client;
  demo: boolean;
  /** The parameter, unless the server was started with verification codes off. */
  captchaEnabled: boolean;
}

/** What a shared result is of: a route, or a name of its own in `path`. */
export type SharedRead = Pick<Route, 'path' | 'watches' | 'passive'>;

export interface Reading extends RequestContext {
  db: Db;
  actor: Actor;
  /** The rows that the actor may reach with this route's permission. */
  scope: Scope;
  /** Gives callers who ask the same one result, until a watched topic changes. A transaction and the worker have none. */
  share?: <Result>(subject: SharedRead, question: string, compute: () => Promise<Result>) => Promise<Result>;
  /** In the worker process: tells the caller how far a long read has come, from 0 to 1. */
  onProgress?: (fraction: number) => void;
}

/** What an action remembers from one of its steps to the next. A module adds its own with `declare module`. */
export interface ActionState {}

/** One business action. Domain functions take this, so pages, imports, devices and the demo share them. */
export interface Work extends Reading {
  /** `db` is this same transaction. */
  tx: Tx;
  client: Client;
  /** Announces a change. It goes out after the commit, and only to those who may see `owner`'s rows. */
  changed: (topic: Topic, owner?: Ownership) => void;
  /** Shared by all copies of this `Work`, and empty again when the transaction is retried. */
  state: ActionState;
  /** For an action that is entered later than it happened, and has no time of its own. `now` is either of the two. */
  late?: { happenedAt: number; enteredAt: number };
}
