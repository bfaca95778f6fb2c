// Who may come in is not restored. It stays as it is today.
import type { SQLInputValue } from 'node:sqlite';
import type { AccessToReview } from '@shared/system/backups';
import { modules } from '../modules';
import type { MergeDb, Reference } from './merge-db';

const accessTables = modules.flatMap(({ restore }) => restore?.access ?? []);
const accessColumns = modules.flatMap(({ restore }) => Object.entries(restore?.accessColumns ?? {}));
const reviews = modules.flatMap(({ restore }) => Object.entries(restore?.review ?? {}));
const accessParameters = `(key like 'sys.account.%' or key like 'cutter.counter.%')`;

const dangling = ({ key, parent }: Reference) =>
  `"${key}" not in (select id from main."${parent}") and "${key}" is not null`;

/** A deleted user or organization that the restored books name comes back. The user is disabled, with no role or badge. */
function bringBack(merge: MergeDb, table: string, id: number) {
  const [was] = merge.all<Record<string, SQLInputValue>>(`select * from temp."was_${table}" where id = ?`, id);
  if (!was) throw new Error(`The backup has no ${table} ${id}`);
  const isUser = table === 'user';
  const columns = isUser
    ? merge.list(`select name from pragma_table_info('user', 'main') where pk or ("notnull" and dflt_value is null)`)
    : Object.keys(was);
  const insert = (row: typeof was) =>
    merge.run(
      `insert into main."${table}" ("${columns.join('", "')}") values (${columns.map(() => '?').join()}) on conflict do nothing`,
      ...columns.map((name) => row[name] ?? null),
    );
  // Its name may have been given to another since.
  const names = isUser ? ['userName', 'signInName'] : ['name'];
  const renamed = names.map((name) => [name, `${was[name] as string}#${id}`] as const);
  if (!insert(was) && !insert({ ...was, ...Object.fromEntries(renamed) }))
    throw new Error(`The ${table} ${id} cannot be brought back`);
  if (isUser) merge.run('update main.user set enabled = 0 where id = ?', id);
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
  const parts = references.filter(
    ({ parent, onDelete }) => onDelete === 'CASCADE' && ['user', 'role'].includes(parent),
  );
  const tables = [...new Set([...accessTables, ...parts.map(({ child }) => child)])];

  for (const table of ['org', 'user']) merge.run(`create temp table "was_${table}" as select * from main."${table}"`);
  for (const table of tables) merge.replaceRows(table);
  merge.replaceRows('parameter', accessParameters);
  // Replicas keep their certificate authority here, and clients have pinned it.
  merge.replaceRows('meta', `key = 'authority'`);
  merge.copyRows('codeSpelling');
  merge.copyRows('image', 'key in (select substr(avatar, -length(image.key)) from today.user)');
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

/** Everyone signs in again, and no code that was on a screen works any longer. */
export function endSessions(merge: MergeDb) {
  for (const table of ['session', 'personalCode', 'pairingCode', 'captcha']) merge.run(`delete from main.${table}`);
}

/** Everyone and everything that the restored file lets in. */
export const accessToReview = (merge: MergeDb) =>
  Object.fromEntries(reviews.map(([kind, query]) => [kind, merge.list(query)])) as AccessToReview;
