import type { ColumnChoices, DictionaryLabel } from '@shared/core/api/column-choices';
import { inLanguage } from '@shared/core/i18n/languages';
import type { Reading } from '@server/core/context';

/** The choices that hold for the caller, by table name. */
export async function storedChoices({ db, actor }: Reading, only?: string) {
  const shared = await db
    .selectFrom('tableChoice')
    .selectAll()
    .$if(!!only, (query) => query.where('tableName', '=', only ?? ''))
    .execute();
  const own = await db
    .selectFrom('userLayout')
    .selectAll()
    .where('userId', '=', actor.kind === 'user' ? actor.id : 0)
    .$if(!!only, (query) => query.where('tableName', '=', only ?? ''))
    .execute();

  const tables = new Map<string, ColumnChoices>();
  for (const { tableName, kind, columns } of [...shared, ...own.map((row) => ({ ...row, kind: 'me' }))]) {
    const entries = JSON.parse(columns) as unknown[];
    if (entries.length > 0) tables.set(tableName, { ...tables.get(tableName), [kind]: entries });
  }
  return tables;
}

export const choicesFor = async (reading: Reading, tableName: string): Promise<ColumnChoices> =>
  (await storedChoices(reading, tableName)).get(tableName) ?? {};

/** The enabled entries of the dictionaries that columns name. One that is gone, disabled or empty is left out. */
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
    .where('dictType.enabled', '=', 1)
    .where('dictEntry.enabled', '=', 1)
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
