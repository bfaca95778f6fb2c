import { sql, type SqlBool } from 'kysely';
import type { ColumnChoices, DictionaryLabel } from '@shared/core/api/column-choices';
import { inLanguage } from '@shared/core/i18n/languages';
import type { Reading, Work } from '@server/core/context';
import { requireVersion } from '@server/core/db/rows';
import type { Db, Row } from '@server/core/db/schema';

/** The choices that hold for the caller, by table name. */
export async function storedChoices({ db, actor }: Reading, only?: string) {
  const forTable = only ? sql<SqlBool>`"tableName" = ${only}` : sql<SqlBool>`1 = 1`;
  const userId = actor.kind === 'user' ? actor.id : 0;
  const shared = await db.selectFrom('tableChoice').selectAll().where(forTable).execute();
  const own = await db.selectFrom('userLayout').selectAll().where('userId', '=', userId).where(forTable).execute();

  const tables = new Map<string, ColumnChoices>();
  for (const { tableName, kind, columns } of [...shared, ...own.map((row) => ({ ...row, kind: 'me' }))]) {
    const entries = JSON.parse(columns) as unknown[];
    if (entries.length > 0) tables.set(tableName, { ...tables.get(tableName), [kind]: entries });
  }
  return tables;
}

export const choicesFor = async (reading: Reading, tableName: string): Promise<ColumnChoices> =>
  (await storedChoices(reading, tableName)).get(tableName) ?? {};

/** The entries of the dictionaries that columns name. Disabled ones count too, since rows still hold their values. */
export async function dictionariesOf({ db, language }: Reading, columns: readonly { dictType?: string }[]) {
  const dictionaries = new Map<string, DictionaryLabel[]>();
  const types = [...new Set(columns.flatMap(({ dictType }) => dictType || []))];
  if (types.length === 0) return dictionaries;

  const rows = await db
    .selectFrom('dictEntry')
    .innerJoin('dictType', 'dictType.id', 'dictEntry.typeId')
    .selectAll('dictEntry')
    .select('dictType.type')
    .where('dictType.type', 'in', types)
    .orderBy('dictEntry.sort')
    .orderBy('dictEntry.id')
    .execute();
  for (const { type, value, listClass, nameZh, nameTw, nameEn } of rows) {
    const entries = dictionaries.get(type) ?? [];
    entries.push({ value, listClass, label: inLanguage(language, nameZh, nameTw, nameEn) });
    dictionaries.set(type, entries);
  }
  return dictionaries;
}

export async function columnSettings(reading: Reading, tableName: string) {
  const choices = await choicesFor(reading, tableName);
  return { choices, dictionaries: await dictionariesOf(reading, choices.definition ?? []) };
}

type Key = Pick<Row<'tableChoice'>, 'tableName' | 'kind'>;

const versionQuery = (db: Db, key: Key) =>
  db
    .selectFrom('tableChoice')
    .select('version')
    .where((eb) => eb.and(key));

export const versionOf = async (db: Db, key: Key) => (await versionQuery(db, key).executeTakeFirst())?.version ?? 0;

/** Holds a definition or everyone's layout until the transaction ends, unless it has changed since `version`. */
export async function lockChoice({ tx, changed }: Work, key: Key, version?: number | null) {
  await tx
    .insertInto('tableChoice')
    .values({ ...key, columns: '[]' })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  const row = await versionQuery(tx, key).forNoKeyUpdate().executeTakeFirstOrThrow();
  requireVersion(row, version);

  async function save(columns: readonly object[]) {
    await tx
      .updateTable('tableChoice')
      .set({ columns: JSON.stringify(columns), version: row.version + 1 })
      .where((eb) => eb.and(key))
      .execute();
    changed('table');
  }
  return { save };
}
