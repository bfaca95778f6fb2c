import type { Row, Tables, Version } from './seed';

export interface Call {
  /** The `:id` part of the path. */
  id: string;
  query: Record<string, string>;
  body: Row;
  token: string;
  user: Row;
}

/** Each key is a method and a path. A handler's result joins `code` and `msg`, unless it is a file. */
export type Routes = Record<string, (call: Call) => Row | Buffer | void>;

export interface State {
  version: Version;
  tables: Tables;
  /** The user behind each token. */
  sessions: Map<string, Row>;
}

export class Refused extends Error {
  constructor(
    readonly msg: string | null,
    readonly code = 500,
  ) {
    super(msg ?? '');
  }
}

export function refuse(msg: string | null, code?: number): never {
  throw new Refused(msg, code);
}

/** Jackson reads "7" and 7 as the same id. */
export const same = (one: unknown, other: unknown) => String(one) === String(other);
export const among = (ids: unknown, id: unknown) => (ids as unknown[]).some((each) => same(each, id));
export const textOf = (value: unknown) => (typeof value === 'string' ? value : '');
export const live = (rows: Row[]) => rows.filter((row) => row.delFlag !== '2');
