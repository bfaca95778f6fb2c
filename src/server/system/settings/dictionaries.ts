import { sql } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { inLanguage, type Language } from '@shared/core/i18n/languages';
import { dictionaries, dictionaryData, dictionaryEntries } from '@shared/system/dictionaries';
import { session } from '@shared/system/session';
import type { Work, Reading } from '@server/core/context';
import { findRow, insertRow, isReferenced, lockRow, requireUnique, saveEdit } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { read, write } from '@server/core/endpoint';
import { fieldLabel } from '@server/core/field-labels';
import { listing } from '@server/core/lists/listing';
import { serveResource } from '@server/core/lists/resource';
import { Refusal, found } from '@server/core/refusal';
import { requireMayDisable, requireTypeUnused, requireValueUnused } from './dictionary-uses';

const nameColumns = { 'zh-CN': 'nameZh', 'zh-TW': 'nameTw', en: 'nameEn' } as const;

type Names = Record<(typeof nameColumns)[Language], string>;
type SentNames = { [Column in keyof Names]?: string | null };

/** A row's name in a language, or in simplified Chinese where it has no such translation. */
export const nameIn = (language: Language, table: 'dictType' | 'dictEntry') =>
  sql<string>`coalesce(nullif(${sql.ref(`${table}.${nameColumns[language]}`)}, ''), ${sql.ref(`${table}.nameZh`)})`;

/**
 * The three names after a save. Clients send back the name that they were shown, which may be a translation. It counts
 * only if it was changed, and then only for the caller's own language.
 */
function namesToSave(language: Language, shown: string | null | undefined, sent: SentNames, stored?: Names) {
  const names: Names = {
    nameZh: sent.nameZh ?? stored?.nameZh ?? shown ?? '',
    nameTw: sent.nameTw ?? stored?.nameTw ?? '',
    nameEn: sent.nameEn ?? stored?.nameEn ?? '',
  };
  const changed = stored && shown && Object.values(nameColumns).every((column) => stored[column] !== shown);
  return changed ? { ...names, [nameColumns[language]]: shown } : names;
}

const typeRows = listing(dictionaries.list, {
  query: ({ db, language }) =>
    db
      .selectFrom('dictType')
      .select(['id as dictId', 'type as dictType', nameIn(language, 'dictType').as('dictName')])
      .select(['nameZh', 'nameTw', 'nameEn', 'enabled as status', 'remark', 'createdAt as createTime', 'version']),
  order: ['dictId'],
});

async function checkedType(work: Work, form: Parsed<typeof dictionaries.add>, stored?: Row<'dictType'>) {
  const { dictType: type, status: enabled, remark } = form;
  await requireUnique(
    work,
    { area: 'dictionary', table: 'dictType', except: stored?.id, fields: { type: 'dictType' } },
    { type },
  );
  work.changed('dictionary');
  return { type, enabled, remark, ...namesToSave(work.language, form.dictName, form, stored) };
}

const entries = ({ db, language }: Reading) =>
  db
    .selectFrom('dictEntry')
    .innerJoin('dictType', 'dictType.id', 'dictEntry.typeId')
    .select(['dictEntry.id as dictCode', 'type as dictType', 'value as dictValue', 'sort as dictSort'])
    .select([nameIn(language, 'dictEntry').as('dictLabel'), 'dictEntry.nameZh', 'dictEntry.nameTw', 'dictEntry.nameEn'])
    .select(['listClass', 'isDefault', 'dictEntry.enabled as status', 'dictEntry.remark'])
    .select(['dictEntry.createdAt as createTime', 'dictEntry.version']);

const entryRows = listing(dictionaryData.list, {
  query: (reading, { dictType }) => (dictType ? entries(reading).where('type', '=', dictType) : entries(reading)),
  order: ['dictType', 'dictSort', 'dictCode'],
});

async function checkedEntry(work: Work, form: Parsed<typeof dictionaryData.add>, stored?: Row<'dictEntry'>) {
  const { tx } = work;
  const { dictType, dictValue: value, dictSort: sort, listClass, isDefault, status: enabled, remark } = form;
  // The lock on the type keeps two saves from each making their entry the default.
  const type = await tx
    .selectFrom('dictType')
    .select('id')
    .where('type', '=', dictType)
    .forNoKeyUpdate()
    .executeTakeFirst();
  if (!type) throw new Refusal('dictionaryEntry.error.noType', { type: dictType }, { field: 'dictType' });

  const others = await tx
    .selectFrom('dictEntry')
    .select(['id', 'value', 'isDefault'])
    .where('typeId', '=', type.id)
    .where('id', '!=', stored?.id ?? 0)
    .execute();
  if (others.some((other) => other.value === value))
    throw new Refusal(
      'common.error.taken',
      { field: fieldLabel(work, 'dictionaryEntry', 'dictValue'), value },
      { field: 'dictValue' },
    );
  const former = others.find((other) => other.isDefault);
  if (isDefault && former) await saveEdit(tx, 'dictEntry', former, { isDefault: 0 });

  work.changed('dictionary');
  const names = namesToSave(work.language, form.dictLabel, form, stored);
  return { typeId: type.id, value, sort, listClass, isDefault, enabled, remark, ...names };
}

export const dictionaryEndpoints = [
  ...serveResource(dictionaries, typeRows, {
    async add(work, form) {
      const values = { ...(await checkedType(work, form)), createdAt: work.now };
      return insertRow(work.tx, 'dictType', values);
    },
    async edit(work, { dictId: id, version, ...form }) {
      const stored = await lockRow(work.tx, 'dictType', id);
      if (form.dictType !== stored.type) await requireTypeUnused(work, stored.type);
      if (stored.enabled && form.status === 0) requireMayDisable(work, stored.type);
      await saveEdit(work.tx, 'dictType', { id, version }, await checkedType(work, form, stored));
    },
    async remove(work, id) {
      const { tx, language } = work;
      const stored = await lockRow(tx, 'dictType', id);
      await requireTypeUnused(work, stored.type);
      const name = inLanguage(language, stored.nameZh, stored.nameTw, stored.nameEn);
      if (await isReferenced(tx, 'dictEntry', 'typeId', id)) throw new Refusal('dictionary.error.hasEntries', { name });
      await tx.deleteFrom('dictType').where('id', '=', id).execute();
      work.changed('dictionary');
    },
  }),
  read(dictionaries.all, (reading) => typeRows.all(reading)),
  read(session.dictionaryTypes, (reading) => typeRows.all(reading)),
  // The server keeps no copy of the dictionaries. Open consoles do, and this makes them fetch it again.
  ...[dictionaries.clearCache, dictionaries.refreshCache].map((route) =>
    write(route, async ({ changed }) => changed('dictionary')),
  ),
  ...serveResource(dictionaryData, entryRows, {
    async add(work, form) {
      const values = { ...(await checkedEntry(work, form)), createdAt: work.now };
      return insertRow(work.tx, 'dictEntry', values);
    },
    async edit(work, { dictCode: id, version, ...form }) {
      const stored = found(await findRow(work.tx, 'dictEntry', id));
      const values = await checkedEntry(work, form, stored);
      if (values.value !== stored.value || values.typeId !== stored.typeId) await requireValueUnused(work, stored);
      await saveEdit(work.tx, 'dictEntry', { id, version }, values);
    },
    async remove(work, id) {
      const { tx, changed } = work;
      await requireValueUnused(work, await lockRow(tx, 'dictEntry', id));
      await tx.deleteFrom('dictEntry').where('id', '=', id).execute();
      changed('dictionary');
    },
  }),
  read(dictionaryEntries, (reading, { dictType }) =>
    entries(reading)
      .where('type', '=', dictType)
      .where('dictType.enabled', '=', 1)
      .where('dictEntry.enabled', '=', 1)
      .orderBy('sort')
      .orderBy('dictEntry.id')
      .execute(),
  ),
];
