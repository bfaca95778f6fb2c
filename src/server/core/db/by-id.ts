import type { Compilable, CompiledQuery } from 'kysely';
import type { Db } from './schema';

/** Holds the id's place among the parameters. */
const standIn = -0.5;

/**
 * A query that differs only in an id, built once per transaction. Building one costs more than SQLite takes to run
 * it, and an action on many tools asks for the same few rows again and again. The rows are always read afresh.
 */
export function queryById<Result>(build: (db: Db, id: number) => Compilable<Result>) {
  const built = new WeakMap<Db, CompiledQuery<Result>>();
  return async (db: Db, id: number) => {
    const query = built.get(db) ?? build(db, standIn).compile();
    built.set(db, query);
    const parameters = query.parameters.map((value) => (value === standIn ? id : value));
    return (await db.executeQuery<Result>({ ...query, parameters })).rows;
  };
}
