import type { Generated, Kysely, Selectable, Transaction } from 'kysely';

/** A column that an insert may leave out. */
export type Defaulted<T> = Generated<T>;

export interface Identified {
  id: Generated<number>;
}

/** A row that people edit. Each edit raises `version`, so that an edit based on an older one can be refused. */
export interface Editable extends Identified {
  version: Generated<number>;
}

/** Each module adds its own tables, with `declare module`. */
export interface Tables {
  meta: { key: string; value: string };
  /** How far the books have come: the latest of its rows. There are several, so that commits do not queue up for one. */
  booksTime: {
    lane: number;
    /** The latest booking. */
    bookedAt: number;
    /** The latest sign of life under a clock that was not in doubt: a booking, a scheduled job or a confirmed date. */
    seenAt: number;
  };
}

export type Db = Kysely<Tables>;
export type Tx = Transaction<Tables>;
export type Row<Table extends keyof Tables> = Selectable<Tables[Table]>;

export type TableWithId = {
  [T in keyof Tables]: Tables[T] extends { id: Generated<number> } ? T : never;
}[keyof Tables];
export type VersionedTable = { [T in TableWithId]: Tables[T] extends { version: unknown } ? T : never }[TableWithId];
