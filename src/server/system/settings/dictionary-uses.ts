// What relies on a dictionary names it by its type, and holds its entries by their values. No foreign key guards either.
import { sql, type Expression } from 'kysely';
import type { ColumnDefinition } from '@shared/core/api/column-choices';
import type { Reading } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import type { Db, Row } from '@server/core/db/schema';
import { Refusal, found } from '@server/core/refusal';
import type { ReadyDictionaries } from '../declarations';
import { systemCodes } from '../install';

interface DictionaryUse {
  /** A form cannot be saved without one of its entries, so it stays enabled. */
  required?: boolean;
  /** Selects the records that hold an entry. */
  holders: (db: Db, entry: Row<'dictEntry'>) => Expression<unknown>;
}

declare module '@server/core/module' {
  interface Module {
    dictionaryUses?: Partial<Record<keyof ReadyDictionaries, DictionaryUse>>;
  }
}

const systemEntries = new Map(Object.entries(systemCodes));

const declaredUse = ({ modules }: Reading, type: string) =>
  new Map(modules.flatMap(({ dictionaryUses = {} }) => Object.entries(dictionaryUses))).get(type);

/** A table column that takes its labels from a dictionary, if there is one. The cached settings may lag behind. */
async function columnUsing(db: Db, type: string) {
  const tables = await db
    .selectFrom('tableChoice')
    .selectAll()
    .where('kind', '=', 'definition')
    .orderBy('tableName')
    .execute();
  for (const { tableName: table, columns } of tables) {
    const column = (JSON.parse(columns) as ColumnDefinition[]).find(({ dictType }) => dictType === type)?.key;
    if (column) return { table, column };
  }
  return undefined;
}

/** Before a dictionary is deleted or given another type. */
export async function requireTypeUnused(reading: Reading, type: string) {
  const under = { field: 'dictType' };
  if (systemEntries.has(type) || declaredUse(reading, type))
    throw new Refusal('dictionary.error.builtIn', { type }, under);
  const use = await columnUsing(reading.db, type);
  if (use) throw new Refusal('dictionary.error.inUse', { type, ...use }, under);
}

export function requireMayDisable(reading: Reading, type: string) {
  if (declaredUse(reading, type)?.required) throw new Refusal('dictionary.error.required', {}, { field: 'status' });
}

/** Before an entry is deleted, given another value or moved to another dictionary. */
export async function requireValueUnused(reading: Reading, entry: Row<'dictEntry'>) {
  const { db } = reading;
  const { value } = entry;
  const under = { field: 'dictValue' };
  const { type } = found(await findRow(db, 'dictType', entry.typeId));
  if (await columnUsing(db, type)) throw new Refusal('dictionaryEntry.error.inUse', { value }, under);

  const holders = declaredUse(reading, type)?.holders(db, entry);
  const isHeld = holders
    ? (await sql`select 1 where exists ${holders}`.execute(db)).rows.length > 0
    : systemEntries.get(type)?.some(([code]) => code === value);
  if (isHeld) throw new Refusal('dictionaryEntry.error.held', { value }, under);
}
