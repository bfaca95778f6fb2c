// Who may come in is not restored. It stays as it is today.
import type { SQLInputValue } from 'node:sqlite';
import type { AccessToReview } from '@shared/system/backups';
import { modules } from '../modules';
import type { Both, Reference } from './both-files';

const accessTables = modules.flatMap(({ restore }) => restore?.access ?? []);
const accessColumns = modules.flatMap(({ restore }) => Object.entries(restore?.accessColumns ?? {}));
const accessParameters = `(key like 'sys.account.%' or key like 'cutter.counter.%')`;

const dangling = ({ key, parent }: Reference) =>
  `"${key}" not in (select id from main."${parent}") and "${key}" is not null`;

/** A deleted user or organization that the restored books name comes back. The user is disabled, with no role or badge. */
function bringBack(both: Both, table: string, id: number) {
  const [was] = both.all<Record<string, SQLInputValue>>(`select * from temp."was_${table}" where id = ?`, id);
  if (!was) throw new Error(`The backup has no ${table} ${id}`);
  const isUser = table === 'user';
  const columns = isUser
    ? both.list(`select name from pragma_table_info('user', 'main') where pk or ("notnull" and dflt_value is null)`)
    : Object.keys(was);
  const insert = (row: typeof was) =>
    both.run(
      `insert into main."${table}" ("${columns.join('", "')}") values (${columns.map(() => '?').join()}) on conflict do nothing`,
      ...columns.map((name) => row[name] ?? null),
    );
  // Its name may have been given to another since.
  const names = isUser ? ['userName', 'signInName'] : ['name'];
  const renamed = names.map((name) => [name, `${was[name] as string}#${id}`] as const);
  if (!insert(was) && !insert({ ...was, ...Object.fromEntries(renamed) }))
    throw new Error(`The ${table} ${id} cannot be brought back`);
  if (isUser) both.run('update main.user set enabled = 0 where id = ?', id);
}

/** How many rows it had to mend, each as deleting its parent would have. */
function mend(both: Both, reference: Reference) {
  const { child, key, parent, onDelete } = reference;
  const where = dangling(reference);
  if (onDelete === 'CASCADE') return both.run(`delete from main."${child}" where ${where}`);
  if (onDelete === 'SET NULL') return both.run(`update main."${child}" set "${key}" = null where ${where}`);
  const ids = both.list<number>(`select distinct "${key}" from main."${child}" where ${where}`);
  for (const id of ids) bringBack(both, parent, id);
  return ids.length;
}

export function keepTodaysAccess(both: Both) {
  const references = both.references();
  const parts = references.filter(
    ({ parent, onDelete }) => onDelete === 'CASCADE' && ['user', 'role'].includes(parent),
  );
  const tables = [...new Set([...accessTables, ...parts.map(({ child }) => child)])];

  for (const table of ['org', 'user']) both.run(`create temp table "was_${table}" as select * from main."${table}"`);
  for (const table of tables) both.replaceRows(table);
  both.replaceRows('parameter', accessParameters);
  // Replicas keep their certificate authority here, and clients have pinned it.
  both.replaceRows('meta', `key = 'authority'`);
  both.copyRows('codeSpelling');
  both.copyRows('image', 'key in (select substr(avatar, -length(image.key)) from today.user)');
  for (const [table, columns] of accessColumns)
    both.run(`update or ignore main."${table}" as old set ${columns.map((name) => `"${name}" = now."${name}"`).join()}
      from today."${table}" as now where now.id = old.id`);

  const touched = references.filter(({ child, parent }) => tables.includes(child) || tables.includes(parent));
  // What comes back may need its own parent, and keeps the rows that are part of it.
  for (const isRequired of [true, false]) {
    const some = touched.filter(({ onDelete }) => (onDelete === 'NO ACTION') === isRequired);
    while (some.filter((reference) => mend(both, reference) > 0).length > 0);
  }
}

/** Everyone signs in again, and no code that was on a screen works any longer. */
export function endSessions(both: Both) {
  for (const table of ['session', 'personalCode', 'pairingCode', 'captcha']) both.run(`delete from main.${table}`);
}

/** Everyone and everything that the restored file lets in. */
export const whoCanComeIn = (both: Both): AccessToReview => ({
  users: both.list('select userName from main.user where enabled order by id'),
  devices: both.list('select name from main.device order by id'),
  cabinets: both.list(
    'select name from main.cabinet where id in (select cabinetId from main.cabinetSecret) order by id',
  ),
  keyHolders: both.list('select userName from main.user where id in (select userId from main.apiKey) order by id'),
});
