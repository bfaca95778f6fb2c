// The writes of every booking, prebuilt once for each set of columns.
import type { Compilable, Insertable, Updateable } from 'kysely';
import { anyTable, batches } from '@server/core/db/rows';
import type { Db, Tables, Tx } from '@server/core/db/schema';
import { prebuilt, type Scalar } from './prebuilt';

type Fields = Record<string, Scalar | undefined>;

const queries = new Map<string, (db: Db, ...values: Scalar[]) => Promise<unknown[]>>();

function runPrebuilt(tx: Tx, name: string, fields: Fields, build: (db: Db, fields: Fields) => Compilable) {
  const columns = Object.keys(fields).filter((column) => fields[column] !== undefined);
  const key = `${name} ${columns.join()}`;
  let query = queries.get(key);
  if (!query) {
    query = prebuilt((db, ...values: Scalar[]) =>
      build(db, Object.fromEntries(columns.map((column, index) => [column, values[index]]))),
    );
    queries.set(key, query);
  }
  return query(tx, ...columns.map((column) => fields[column] ?? null));
}

/** Resolves to its id. */
export async function insertMovement(tx: Tx, movement: Insertable<Tables['movement']>) {
  const rows = await runPrebuilt(tx, 'movement', movement, (db, fields) =>
    anyTable(db).insertInto('movement').values(fields).returning('id'),
  );
  return (rows as [{ id: number }])[0].id;
}

/** Gives rows the same new values. */
export async function updateRows<T extends 'tool' | 'slot'>(
  tx: Tx,
  table: T,
  ids: readonly number[],
  changes: Updateable<Tables[T]>,
) {
  const update = (db: Db, fields: Fields) =>
    anyTable(db)
      .updateTable(table as string)
      .set(fields);
  if (ids.length === 1)
    await runPrebuilt(tx, table, { ...changes, id: ids[0] }, (db, { id, ...fields }) =>
      update(db, fields).where('id', '=', id),
    );
  else
    for (const batch of batches(ids))
      await update(tx, changes as Fields)
        .where('id', 'in', batch)
        .execute();
}
