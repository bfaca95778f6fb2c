import type { Parsed } from '@shared/core/api/route';
import { dictionaryData } from '@shared/system/dictionaries';
import { dictionaryEntries } from '@shared/system/dictionary-entries';
import type { Reading, Work } from '@server/core/context';
import { found, Refusal } from '@server/core/refusal';
import { findRow, lockRow, saveEdit } from '@server/core/db/rows';
import type { Row, Tx } from '@server/core/db/schema';
import { read } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { serveResource } from '@server/core/lists/resource';
import { nameIn, namesToSave } from './dictionary-names';
import { columnUsing } from './dictionary-use';

const entries = ({ db, language }: Reading) =>
  db
    .selectFrom('dictEntry')
    .innerJoin('dictType', 'dictType.id', 'dictEntry.typeId')
    .select(['dictEntry.id as dictCode', 'type as dictType', 'value as dictValue', 'sort as dictSort'])
    .select([nameIn(language, 'dictEntry').as('dictLabel'), 'dictEntry.nameZh', 'dictEntry.nameTw', 'dictEntry.nameEn'])
    .select(['listClass', 'isDefault', 'dictEntry.enabled as status', 'dictEntry.remark'])
    .select(['dictEntry.createdAt as createTime', 'dictEntry.version']);

const rows = listing(dictionaryData.list, {
  query: (reading, { dictType }) => (dictType ? entries(reading).where('type', '=', dictType) : entries(reading)),
  order: [
    ['dictType', 'asc'],
    ['dictSort', 'asc'],
    ['dictCode', 'asc'],
  ],
});

async function checked(work: Work, form: Parsed<typeof dictionaryData.add>, stored?: Row<'dictEntry'>) {
  const { tx, t } = work;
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
      { field: t('dictionaryEntry.field.dictValue'), value },
      { field: 'dictValue' },
    );
  const former = others.find((other) => other.isDefault);
  if (isDefault && former) await saveEdit(tx, 'dictEntry', former, { isDefault: 0 });

  work.changed('dictionary');
  const names = namesToSave(work.language, form.dictLabel, form, stored);
  return { typeId: type.id, value, sort, listClass, isDefault, enabled, remark, ...names };
}

async function requireValueUnused(tx: Tx, { typeId, value }: Row<'dictEntry'>) {
  const { type } = found(await findRow(tx, 'dictType', typeId));
  if (await columnUsing(tx, type)) throw new Refusal('dictionaryEntry.error.inUse', { value }, { field: 'dictValue' });
}

export const dictionaryDataEndpoints = [
  ...serveResource(dictionaryData, rows, {
    async add(work, form) {
      const values = { ...(await checked(work, form)), createdAt: work.now };
      return (await work.tx.insertInto('dictEntry').values(values).returning('id').executeTakeFirstOrThrow()).id;
    },
    async edit(work, { dictCode: id, version, ...form }) {
      const stored = found(await findRow(work.tx, 'dictEntry', id));
      const values = await checked(work, form, stored);
      if (values.value !== stored.value || values.typeId !== stored.typeId) await requireValueUnused(work.tx, stored);
      await saveEdit(work.tx, 'dictEntry', { id, version }, values);
    },
    async remove({ tx, changed }, id) {
      await requireValueUnused(tx, await lockRow(tx, 'dictEntry', id));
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
