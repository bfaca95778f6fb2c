// Building a query costs more than SQLite takes to run it. This is only for those that the ledger runs at every booking.
import type { Compilable, CompiledQuery } from 'kysely';
import type { Db } from '@server/core/db/schema';

export type Scalar = string | number | null;

/** No stored text holds a NUL, so a placeholder cannot be mistaken for a value. */
const placeholder = (index: number) => `\0${index}`;
const placeOf = (parameter: unknown) =>
  typeof parameter === 'string' && parameter.startsWith('\0') ? Number(parameter.slice(1)) : undefined;

/**
 * A query that differs only in its values. `build` is given placeholders for them, so it must pass them on without
 * looking at them. The rows are always read afresh.
 */
export function prebuilt<Values extends Scalar[], Result>(build: (db: Db, ...values: Values) => Compilable<Result>) {
  const byDialect = new Map<unknown, { query: CompiledQuery<Result>; places: (number | undefined)[] }>();
  return async (db: Db, ...values: Values) => {
    const dialect = db.introspection.constructor;
    let built = byDialect.get(dialect);
    if (!built) {
      const query = build(db, ...(values.map((_, index) => placeholder(index)) as Values)).compile();
      byDialect.set(dialect, (built = { query, places: query.parameters.map(placeOf) }));
    }
    const { query, places } = built;
    const parameters = places.map((place, index) => (place === undefined ? query.parameters[index] : values[place]));
    return (await db.executeQuery<Result>({ ...query, parameters })).rows;
  };
}
