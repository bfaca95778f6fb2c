import type { Parsed } from '@shared/core/api/route';
import { inLanguage } from '@shared/core/i18n/languages';
import { dictionaries } from '@shared/system/dictionaries';
import type { Work } from '@server/core/context';
import { isReferenced, lockRow, requireUnique, saveEdit } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { read, write } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { serveResource } from '@server/core/lists/resource';
import { Refusal } from '@server/core/refusal';
import { nameIn, namesToSave } from './dictionary-names';
import { columnUsing } from './dictionary-use';

const rows = listing(dictionaries.list, {
  query: ({ db, language }) =>
    db
      .selectFrom('dictType')
      .select(['id as dictId', 'type as dictType', nameIn(language, 'dictType').as('dictName')])
      .select(['nameZh', 'nameTw', 'nameEn', 'enabled as status', 'remark', 'createdAt as createTime', 'version']),
  order: [['dictId', 'asc']],
});

/** Table definitions name a dictionary by its type, so no foreign key guards it. */
async function requireNoColumnUses({ tx }: Work, type: string) {
  const use = await columnUsing(tx, type);
  if (use) throw new Refusal('dictionary.error.inUse', { type, ...use }, { field: 'dictType' });
}

async function checked(work: Work, form: Parsed<typeof dictionaries.add>, stored?: Row<'dictType'>) {
  const { dictType: type, status: enabled, remark } = form;
  await requireUnique(
    work,
    { area: 'dictionary', table: 'dictType', except: stored?.id, fields: { type: 'dictType' } },
    { type },
  );
  work.changed('dictionary');
  return { type, enabled, remark, ...namesToSave(work.language, form.dictName, form, stored) };
}

export const dictionaryTypeEndpoints = [
  ...serveResource(dictionaries, rows, {
    async add(work, form) {
      const values = { ...(await checked(work, form)), createdAt: work.now };
      return (await work.tx.insertInto('dictType').values(values).returning('id').executeTakeFirstOrThrow()).id;
    },
    async edit(work, { dictId: id, version, ...form }) {
      const stored = await lockRow(work.tx, 'dictType', id);
      if (form.dictType !== stored.type) await requireNoColumnUses(work, stored.type);
      await saveEdit(work.tx, 'dictType', { id, version }, await checked(work, form, stored));
    },
    async remove(work, id) {
      const { tx, language } = work;
      const stored = await lockRow(tx, 'dictType', id);
      await requireNoColumnUses(work, stored.type);
      const name = inLanguage(language, stored.nameZh, stored.nameTw, stored.nameEn);
      if (await isReferenced(tx, 'dictEntry', 'typeId', id)) throw new Refusal('dictionary.error.hasEntries', { name });
      await tx.deleteFrom('dictType').where('id', '=', id).execute();
      work.changed('dictionary');
    },
  }),
  read(dictionaries.all, (reading) => rows.all(reading)),
  // The server keeps no copy of the dictionaries. Open consoles do, and this makes them fetch it again.
  ...[dictionaries.clearCache, dictionaries.refreshCache].map((route) =>
    write(route, async ({ changed }) => changed('dictionary')),
  ),
];
