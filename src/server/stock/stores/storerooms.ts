import { sql, type Expression, type SqlBool } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { storerooms } from '@shared/stock/storerooms';
import type { Work } from '@server/core/context';
import { requireNoHistory } from '@server/core/db/history';
import { chosenRow, insertRow, lockRow, requireUnique, saveEdit } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { initialsOf } from '@server/core/db/text-search';
import { listing } from '@server/core/lists/listing';
import { serveResource } from '@server/core/lists/resource';
import { Refusal } from '@server/core/refusal';
import { totalIsStock } from '../ledger/totals';

type StoreroomForm = Parsed<typeof storerooms.add>;

const held = (figure: 'quantity' | 'value', test: Expression<SqlBool>) => sql<number>`(
  select coalesce(sum(${sql.ref(`total.${figure}`)}), 0) from "toolTotal" as total
  where total.place = 'storeroom' and total."placeId" = storeroom.id and ${test})`;

const rows = listing(storerooms.list, {
  query: ({ db, scope }) =>
    db
      .selectFrom('storeroom')
      .innerJoin('org', 'org.id', 'storeroom.orgId')

      .selectAll('storeroom')
      .select([
        'org.name as orgName',
        held('quantity', totalIsStock).as('quantity'),
        held('value', totalIsStock).as('value'),
        held('quantity', sql`not ${totalIsStock}`).as('returned'),
      ])
      .where((eb) => scope.filter(eb.ref('storeroom.orgId'))),
  order: ['id'],
});

async function requireEmpty(db: Db, { id, name }: { id: number; name: string }) {
  const { count } = await db
    .selectFrom('tool')
    .select(({ fn }) => fn.countAll<number>().as('count'))
    .where((eb) => eb.and({ place: 'storeroom', placeId: id }))
    .executeTakeFirstOrThrow();
  if (count > 0) throw new Refusal('storeroom.error.holdsTools', { name, count }, { field: 'enabled' });
}

async function checkedForm(work: Work, form: StoreroomForm, before?: { id: number; orgId: number }) {
  work.scope.require(form);
  if (form.orgId !== before?.orgId) await chosenRow(work.tx, 'org', form.orgId, 'orgId');
  await requireUnique(work, { area: 'storeroom', table: 'storeroom', except: before?.id }, { name: form.name });
  work.changed('storeroom');
  return { ...form, initials: await initialsOf(form.name) };
}

export async function addStoreroom(work: Work, form: StoreroomForm) {
  const values = await checkedForm(work, form);
  return insertRow(work.tx, 'storeroom', values);
}

export const storeroomEndpoints = serveResource(storerooms, rows, {
  add: addStoreroom,
  async edit(work, { id, version, ...form }) {
    const before = await lockRow(work.tx, 'storeroom', id);
    work.scope.require(before);
    if (before.enabled && !form.enabled) await requireEmpty(work.tx, before);
    await saveEdit(work.tx, 'storeroom', { id, version }, await checkedForm(work, form, before));
  },
  async remove(work, id) {
    const { tx, scope, changed } = work;
    const storeroom = await lockRow(tx, 'storeroom', id);
    scope.require(storeroom);
    await requireNoHistory(work, 'storeroom', storeroom);
    await tx.deleteFrom('storeroom').where('id', '=', id).execute();
    changed('storeroom');
  },
});
