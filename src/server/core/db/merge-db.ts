// One connection to the backup that is being prepared, as `main`, and to a copy of the file that it replaces, as `today`.
import { constants, DatabaseSync, type SQLInputValue } from 'node:sqlite';

export interface Reference {
  child: string;
  key: string;
  parent: string;
  onDelete: string;
}

export function openMergeDb(ready: string) {
  // Whole tables are replaced, which must not cascade. The keys are checked afterwards.
  const handle = new DatabaseSync(ready, { enableForeignKeyConstraints: false });
  const all = <Row>(query: string, ...values: SQLInputValue[]) => handle.prepare(query).all(...values) as Row[];
  const run = (statement: string, ...values: SQLInputValue[]) =>
    Number(handle.prepare(statement).run(...values).changes);
  const list = <Value = string>(query: string, ...values: SQLInputValue[]) =>
    all<Record<string, Value>>(query, ...values).flatMap((row) => Object.values(row));
  const columnsOf = (table: string, schema = 'main') => list('select name from pragma_table_info(?, ?)', table, schema);

  /** Adds today's rows that clash with none. A file of a newer version may have columns that are unknown here. */
  function copyRows(table: string, where = 'true') {
    const theirs = columnsOf(table, 'today');
    const columns = columnsOf(table).flatMap((name) => (theirs.includes(name) ? `"${name}"` : []));
    run(`insert into main."${table}" (${columns.join()})
      select ${columns.join()} from today."${table}" where ${where} on conflict do nothing`);
  }

  function isSound(table: string) {
    try {
      return list(`pragma today.integrity_check("${table}")`)[0] === 'ok';
    } catch {
      return false;
    }
  }

  /** Makes every read of a damaged table fail, since it may give wrong rows and no error. False if there is one. */
  function barDamagedTables() {
    const damaged = list(`select name from today.sqlite_schema where type = 'table'`).filter((one) => !isSound(one));
    if (damaged.length === 0) return true;
    // Node 22 has no authorizer. This throws there, and the whole file then counts as unreadable.
    handle.setAuthorizer((action, table, _column, schema) =>
      action === constants.SQLITE_READ && schema === 'today' && damaged.includes(table ?? '')
        ? constants.SQLITE_DENY
        : constants.SQLITE_OK,
    );
    return false;
  }

  return {
    barDamagedTables,
    columnsOf,
    prepare: (statement: string) => handle.prepare(statement),
    all,
    run,
    list,
    copyRows,
    number: (query: string, ...values: SQLInputValue[]) => list<number | null>(query, ...values)[0] ?? 0,
    replaceRows(table: string, where = 'true') {
      run(`delete from main."${table}" where ${where}`);
      copyRows(table, where);
    },
    references: () =>
      all<Reference>(`select child.name as child, link."from" as key, link."table" as parent, link.on_delete as onDelete
        from main.sqlite_schema as child, pragma_foreign_key_list(child.name, 'main') as link where child.type = 'table'`),
    /** All or nothing. */
    atomically(change: () => void) {
      handle.exec('begin');
      try {
        change();
        handle.exec('commit');
      } finally {
        if (handle.isTransaction) handle.exec('rollback');
      }
    },
    [Symbol.dispose]: () => handle.close(),
  };
}

export type MergeDb = ReturnType<typeof openMergeDb>;
