import { sql } from 'kysely';
import type { Parsed } from '@shared/api/route';
import { cabinets } from '@shared/crib/cabinets';
import type { Work } from '@server/core/context';
import { chosenRow, isReferenced, lockRow, requireUnique, saveEdit } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { initialsOf } from '@server/core/db/text-search';
import { listing } from '@server/core/lists/listing';
import { serveOptions } from '@server/core/lists/options';
import { serveResource } from '@server/core/lists/resource';
import { Refusal } from '@server/core/refusal';
import { reviewCabinet } from '../alarms/watch';
import { layOutSlots, lockSlotsOf } from './layout';
import { requireEmpty, slotInScope, slotLabel } from './slot-access';

type CabinetForm = Parsed<typeof cabinets.add>;

const rows = listing(cabinets.list, {
  query: ({ db, scope }) =>
    db
      .selectFrom('cabinet')
      .innerJoin('org', 'org.id', 'cabinet.orgId')
      .leftJoin('cabinet as main', 'main.id', 'cabinet.mainCabinetId')
      .select([
        'cabinet.id',
        'cabinet.name',
        'cabinet.serialNumber',
        'cabinet.type',
        'cabinet.mainCabinetId',
        'cabinet.usage',
        'cabinet.orgId',
      ])
      .select([
        'cabinet.takeX',
        'cabinet.takeY',
        'cabinet.returnX',
        'cabinet.returnY',
        'cabinet.takeCapacity',
        'cabinet.returnCapacity',
      ])
      .select(['cabinet.takeLimit', 'cabinet.advertImage', 'cabinet.sort', 'cabinet.enabled', 'cabinet.version'])
      .select([
        'org.name as orgName',
        'main.name as mainCabinetName',
        sql<number>`coalesce(main.online, cabinet.online)`.as('online'),
      ])
      .where((eb) => scope.filter(eb.ref('cabinet.orgId'))),
  order: [
    ['sort', 'asc'],
    ['id', 'asc'],
  ],
});

async function lockVisibleCabinet({ tx, scope, changed }: Work, id: number) {
  const cabinet = await lockRow(tx, 'cabinet', id);
  scope.require(cabinet);
  changed('cabinet', cabinet);
  return cabinet;
}

async function checked(work: Work, form: CabinetForm, except?: number) {
  const { tx, scope } = work;
  scope.require(form);
  await chosenRow(tx, 'org', form.orgId, 'orgId');
  await requireUnique(
    work,
    { area: 'cabinet', table: 'cabinet', except },
    { name: form.name, serialNumber: form.serialNumber },
  );

  const mainCabinetId = form.type === 'auxiliary' ? form.mainCabinetId : null;
  if (mainCabinetId) {
    const field = 'mainCabinetId';
    await chosenRow(tx, 'cabinet', mainCabinetId, field);
    const main = await lockVisibleCabinet(work, mainCabinetId);
    if (main.type !== 'main' || main.id === except)
      throw new Refusal('cabinet.error.notMain', { name: main.name }, { field });
    if (except && (await isReferenced(tx, 'cabinet', field, except)))
      throw new Refusal('cabinet.error.hasAuxiliaries', { name: form.name });
  }
  work.changed('cabinet', form);
  return { ...form, mainCabinetId, initials: await initialsOf(form.name) };
}

export async function addCabinet(work: Work, form: CabinetForm) {
  const cabinet = await work.tx
    .insertInto('cabinet')
    .values(await checked(work, form))
    .returningAll()
    .executeTakeFirstOrThrow();
  await layOutSlots(work.tx, cabinet);
  return cabinet.id;
}

/** A public slot's binding names an organization and a personal one's an occupant, so neither carries over. */
async function requireUnbound({ tx }: Work, cabinet: Row<'cabinet'>) {
  const bound = (await lockSlotsOf(tx, cabinet)).find((slot) => slot.side === 'take' && slot.maxQty > 0);
  if (bound) throw new Refusal('cabinet.error.usageWhileBound', { slot: slotLabel(bound) }, { field: 'usage' });
}

async function removeCabinet(work: Work, id: number) {
  const { tx } = work;
  const cabinet = await lockVisibleCabinet(work, id);
  const { name } = cabinet;
  if (await isReferenced(tx, 'cabinet', 'mainCabinetId', id))
    throw new Refusal('cabinet.error.hasAuxiliaries', { name });
  (await lockSlotsOf(tx, cabinet)).forEach(requireEmpty);

  const slotIds = tx.selectFrom('slot').select('id').where('cabinetId', '=', id);
  const history = tx
    .selectFrom('movement')
    .select('id')
    .where('toPlace', '=', 'slot')
    .where('toPlaceId', 'in', slotIds)
    .limit(1);
  if (await history.executeTakeFirst()) throw new Refusal('common.error.hasHistory', { name });
  await reviewCabinet(work, id, { removed: true });
  await tx.deleteFrom('cabinet').where('id', '=', id).execute();
}

export const cabinetEndpoints = [
  ...serveResource(cabinets, rows, {
    add: addCabinet,
    async edit(work, { id, version, ...form }) {
      const before = await lockVisibleCabinet(work, id);
      if (before.usage !== form.usage) await requireUnbound(work, before);
      await saveEdit(work.tx, 'cabinet', { id, version }, await checked(work, form, id));
      await layOutSlots(work.tx, await lockRow(work.tx, 'cabinet', id));
      await reviewCabinet(work, id);
    },
    remove: removeCabinet,
  }),
  // A cabinet is offered to anyone who may see one of its slots.
  serveOptions(cabinets.options, ({ db, scope }) =>
    db
      .selectFrom('cabinet')
      .select(['id as value', 'name as label', 'serialNumber as hint', 'initials as terms', 'enabled'])
      .where((eb) =>
        eb.exists(
          eb
            .selectFrom('slot')
            .select('slot.id')
            .whereRef('slot.cabinetId', '=', 'cabinet.id')
            .where(slotInScope(scope)),
        ),
      ),
  ),
];
