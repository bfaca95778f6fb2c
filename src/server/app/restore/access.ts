// Who may come in is not restored. It stays as it is today.
import type { SQLInputValue } from 'node:sqlite';
import type { AccessToReview } from '@shared/system/backups';
import type { MergeDb, Reference } from '@server/core/db/merge-db';
import { modules } from '../modules';

const accessTables = modules.flatMap(({ restore }) => restore?.access ?? []);
const accessColumns = modules.flatMap(({ restore }) => Object.entries(restore?.accessColumns ?? {}));
const reviews = modules.flatMap(({ restore }) => Object.entries(restore?.review ?? {}));
const accessRows = modules.flatMap(({ restore }) => Object.entries(restore?.accessRows ?? {}));
const accessNeeds = modules.flatMap(({ restore }) => Object.entries(restore?.accessNeeds ?? {}));
const accessHolders: string[] = modules.flatMap(({ restore }) => restore?.accessHolders ?? []);
const broughtBack = new Map(modules.flatMap(({ restore }) => Object.entries(restore?.broughtBack ?? {})));

const dangling = ({ key, parent }: Reference) =>
  `"${key}" not in (select id from main."${parent}") and "${key}" is not null`;

function bringBack(merge: MergeDb, table: string, id: number) {
  const [was] = merge.all<Record<string, SQLInputValue>>(`select * from temp."was_${table}" where id = ?`, id);
  if (!was) throw new Error(`The backup has no ${table} ${id}`);
  const { names = [], disabled } = broughtBack.get(table) ?? {};
  const columns = disabled
    ? merge.list(`select name from pragma_table_info(?, 'main') where pk or ("notnull" and dflt_value is null)`, table)
    : Object.keys(was);
  const insert = (row: typeof was) =>
    merge.run(
      `insert into main."${table}" ("${columns.join('", "')}") values (${columns.map(() => '?').join()}) on conflict do nothing`,
      ...columns.map((name) => row[name] ?? null),
    );
  // Its name may have been given to another since.
  const renamed = names.map((name) => [name, `${was[name] as string}#${id}`] as const);
  if (!insert(was) && !insert({ ...was, ...Object.fromEntries(renamed) }))
    throw new Error(`The ${table} ${id} cannot be brought back`);
  if (disabled) merge.run(`update main."${table}" set enabled = 0 where id = ?`, id);
}

/** Treats rows whose parent is gone as deleting that parent would have. Gives how many it changed. */
function repairReferences(merge: MergeDb, reference: Reference) {
  const { child, key, parent, onDelete } = reference;
  const where = dangling(reference);
  if (onDelete === 'CASCADE') return merge.run(`delete from main."${child}" where ${where}`);
  if (onDelete === 'SET NULL') return merge.run(`update main."${child}" set "${key}" = null where ${where}`);
  const ids = merge.list<number>(`select distinct "${key}" from main."${child}" where ${where}`);
  for (const id of ids) bringBack(merge, parent, id);
  return ids.length;
}

export function keepTodaysAccess(merge: MergeDb) {
  const references = merge.references();
  const parts = references.filter(({ parent, onDelete }) => onDelete === 'CASCADE' && accessHolders.includes(parent));
  const tables = [...new Set([...accessTables, ...parts.map(({ child }) => child)])];

  for (const table of broughtBack.keys())
    merge.run(`create temp table "was_${table}" as select * from main."${table}"`);
  for (const table of tables) merge.replaceRows(table);
  for (const [table, where] of accessRows) merge.replaceRows(table, where);
  for (const [table, where] of accessNeeds) merge.copyRows(table, where);
  for (const [table, columns] of accessColumns)
    merge.run(`update or ignore main."${table}" as old set ${columns.map((name) => `"${name}" = now."${name}"`).join()}
      from today."${table}" as now where now.id = old.id`);

  const touched = references.filter(({ child, parent }) => tables.includes(child) || tables.includes(parent));
  // What comes back may need its own parent, and keeps the rows that are part of it.
  for (const isRequired of [true, false]) {
    const some = touched.filter(({ onDelete }) => (onDelete === 'NO ACTION') === isRequired);
    while (some.filter((reference) => repairReferences(merge, reference) > 0).length > 0);
  }
}

/** Everyone and everything that the restored file lets in. */
export const accessToReview = (merge: MergeDb) =>
  Object.fromEntries(reviews.map(([kind, query]) => [kind, merge.list(query)])) as AccessToReview;
