// The SQLite side of a copy.
import { existsSync } from 'node:fs';
import { DatabaseSync } from 'node:sqlite';
import { databaseFailure } from '@server/core/db/failures';
import { formatOf } from '@server/core/db/sqlite-files';
import { Refusal } from '@server/core/refusal';

export type Value = number | string | Uint8Array | null;

const quoted = (name: string) => `"${name.replaceAll('"', '""')}"`;

/** The lock fails while any other program has the file open, even idly, and keeps them all out until it is closed. */
function openAlone(file: string) {
  if (!existsSync(file)) throw new Refusal('desktop.error.copyNoFactory', { file });
  const handle = new DatabaseSync(file);
  try {
    handle.exec('pragma locking_mode = exclusive; begin exclusive');
    return handle;
  } catch (error) {
    handle.close();
    throw databaseFailure(error) === 'busy' ? new Refusal('desktop.error.copySourceInUse', { file }) : error;
  }
}

export function openSource(file: string) {
  const handle = openAlone(file);
  const firstColumn = (query: string, ...values: string[]) =>
    handle
      .prepare(query)
      .all(...values)
      .map((row) => Object.values(row)[0]);
  const meta = (key: string) => firstColumn('select value from meta where key = ?', key)[0];

  return {
    isWhole: () => firstColumn('pragma quick_check(1)')[0] === 'ok',
    tables: () =>
      firstColumn(`select name from sqlite_schema where type = 'table' and name not glob 'sqlite_*'`).map(String),
    columnsOf: (table: string) => firstColumn('select name from pragma_table_info(?)', table).map(String),
    format: () => formatOf(meta('version'), meta('migrations')),
    /** The highest id ever given, which a deleted row may have had. */
    lastId: (table: string) => Number(firstColumn('select seq from sqlite_sequence where name = ?', table)[0] ?? 0),
    *rowsOf(table: string, columns: readonly string[]) {
      const statement = handle.prepare(`select ${columns.map(quoted).join()} from ${quoted(table)}`);
      statement.setReturnArrays(true);
      yield* statement.iterate() as Iterable<unknown> as Iterable<Value[]>;
    },
    [Symbol.dispose]: () => handle.close(),
  };
}

export type Source = ReturnType<typeof openSource>;
