// The checks that every editable table needs. Kysely cannot type a query over "any table", hence the one cast.
import { PostgresIntrospector, sql, type Insertable, type Kysely, type Updateable } from 'kysely';
import type { Area } from '@shared/core/i18n/messages';
import type { Work } from '../context';
import { fieldLabel } from '../field-labels';
import { MergedMeanwhile, Refusal, found } from '../refusal';
import type { Db, Row, Tables, TableWithId, Tx, VersionedTable } from './schema';

export const anyTable = (db: Db) => db as unknown as Kysely<Record<string, Record<string, unknown>>>;

const byId = (db: Db, table: string, id: number) => anyTable(db).selectFrom(table).selectAll().where('id', '=', id);

export const findRow = async <T extends TableWithId>(db: Db, table: T, id: number) =>
  (await byId(db, table, id).executeTakeFirst()) as Row<T> | undefined;

/** A transaction on SQLite holds the whole database instead. */
export const locksRows = (db: Db) => db.introspection instanceof PostgresIntrospector;

/**
 * Reads a row and holds it until the transaction ends. Others may still read it and refer to it. If it was merged into
 * another meanwhile, the transaction is run again, and then finds that other.
 */
export async function lockRow<T extends TableWithId>(tx: Tx, table: T, id: number) {
  const row = found(await byId(tx, table, id).forNoKeyUpdate().executeTakeFirst());
  if (row.mergedIntoId) throw new MergedMeanwhile();
  return row as Row<T>;
}

/** Locks in the order of the ids, so that two such calls cannot deadlock. */
export async function lockRows<T extends TableWithId>(tx: Tx, table: T, ids: readonly number[]) {
  const rows: Row<T>[] = [];
  for (const id of [...new Set(ids)].sort((a, b) => a - b)) rows.push(await lockRow(tx, table, id));
  return rows;
}

/** The row that an input field names. If it is gone or disabled, the refusal shows under that field. */
export async function chosenRow<T extends TableWithId>(db: Db, table: T, id: number, field: string): Promise<Row<T>> {
  const row = await byId(db, table, id).executeTakeFirst();
  if (!row) throw new Refusal('common.error.choiceGone', {}, { field });
  if (row.enabled === 0) throw new Refusal('common.error.choiceDisabled', {}, { field });
  return row as Row<T>;
}

/** Resolves to the new row's id. */
export async function insertRow<T extends TableWithId>(tx: Tx, table: T, row: Insertable<Tables[T]>) {
  const inserted = anyTable(tx).insertInto<string>(table).values(row).returning('id');
  return (await inserted.executeTakeFirstOrThrow()).id as number;
}

export function requireVersion(row: { version: number }, version: number | null | undefined) {
  if (version != null && version !== row.version) throw new Refusal('common.error.stale');
}

/** Saves an edit, unless someone else has saved one since `version` was loaded. */
export async function saveEdit<T extends VersionedTable>(
  tx: Tx,
  table: T,
  { id, version }: { id: number; version?: number | null },
  values: Updateable<Tables[T]>,
) {
  requireVersion((await lockRow(tx, table, id)) as { version: number }, version);
  await anyTable(tx)
    .updateTable(table as string)
    .set({ ...values, version: sql`version + 1` })
    .where('id', '=', id)
    .execute();
}

interface Unique<T extends TableWithId> {
  area: Area;
  table: T;
  /** The row being edited. */
  except?: number;
  /** The input field behind each column, where its name differs. */
  fields?: Record<string, string>;
}

/** Refuses a value that another row has, under its field. Empty values may repeat. */
export async function requireUnique<T extends TableWithId>(
  work: Work,
  { area, table, except = 0, fields }: Unique<T>,
  values: Partial<Record<keyof Row<T> & string, string>>,
) {
  for (const [column, value] of Object.entries<string | undefined>(values)) {
    if (!value) continue;
    const others = anyTable(work.tx)
      .selectFrom(table as string)
      .select('id')
      .where(column, '=', value)
      .where('id', '!=', except);
    const field = fields?.[column] ?? column;
    if (await others.executeTakeFirst())
      throw new Refusal('common.error.taken', { field: fieldLabel(work, area, field), value }, { field });
  }
}

/** Whether any row of `table` has `id` in `column`. */
export async function isReferenced<T extends keyof Tables>(
  db: Db,
  table: T,
  column: keyof Row<T> & string,
  id: number,
) {
  const query = anyTable(db)
    .selectFrom(table as string)
    .select(column as string)
    .where(column as string, '=', id);
  return (await query.limit(1).executeTakeFirst()) !== undefined;
}

/** Batches keep a statement under both databases' limit on parameters. */
export function* batches<Item>(items: readonly Item[], size = 500): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}
