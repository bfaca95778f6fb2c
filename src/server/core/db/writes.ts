// Plain inserts and updates, prebuilt for each set of columns.
import type { Compilable, Insertable, Updateable } from 'kysely';
import { prebuilt, type Scalar } from './prebuilt';
import { anyTable, batches } from './rows';
import type { Db, Tables, TableWithId, Tx } from './schema';

type Fields = Record<string, Scalar | undefined>;

const mostShapes = 400;
const shapes = new Map<string, (db: Db, ...values: Scalar[]) => Promise<unknown[]>>();

function run(tx: Tx, shape: string, values: Scalar[], build: (db: Db, ...standIns: Scalar[]) => Compilable) {
  let query = shapes.get(shape);
  if (!query) {
    if (shapes.size >= mostShapes) shapes.clear();
    shapes.set(shape, (query = prebuilt(build)));
  }
  return query(tx, ...values);
}

const columnsOf = (row: Fields) => Object.keys(row).filter((column) => row[column] !== undefined);
const valuesOf = (row: Fields, columns: string[]) => columns.map((column) => row[column] ?? null);
const rowOf = (columns: string[], values: Scalar[], offset = 0) =>
  Object.fromEntries(columns.map((column, index) => [column, values[offset + index]]));

async function insert(tx: Tx, table: string, rows: readonly Fields[], returning: 'id' | 'nothing') {
  const columns = columnsOf(rows[0] ?? {});
  const results: unknown[] = [];
  for (const batch of batches(rows)) {
    const build = (db: Db, ...values: Scalar[]) => {
      const query = anyTable(db)
        .insertInto(table)
        .values(batch.map((_, index) => rowOf(columns, values, index * columns.length)));
      return returning === 'id' ? query.returning('id') : query;
    };
    const values = batch.flatMap((row) => valuesOf(row, columns));
    results.push(...(await run(tx, `insert ${table} ${columns.join()} ${batch.length} ${returning}`, values, build)));
  }
  return results;
}

/** Resolves to the new row's id. */
export async function insertRow<T extends TableWithId>(tx: Tx, table: T, row: Insertable<Tables[T]>) {
  const [{ id }] = (await insert(tx, table, [row as Fields], 'id')) as [{ id: number }];
  return id;
}

/** Any number of rows, which all name the same columns. */
export async function insertRows<T extends keyof Tables>(tx: Tx, table: T, rows: readonly Insertable<Tables[T]>[]) {
  await insert(tx, table, rows as readonly Fields[], 'nothing');
}

/** Gives rows the same new values. */
export async function updateRows<T extends TableWithId>(
  tx: Tx,
  table: T,
  ids: readonly number[],
  changes: Updateable<Tables[T]>,
) {
  const columns = columnsOf(changes as Fields);
  const build = (db: Db, ...values: Scalar[]) =>
    anyTable(db)
      .updateTable(table as string)
      .set(rowOf(columns, values))
      .where('id', 'in', values.slice(columns.length));
  for (const batch of batches(ids)) {
    const values = [...valuesOf(changes as Fields, columns), ...batch];
    await run(tx, `update ${table} ${columns.join()} ${batch.length}`, values, build);
  }
}
