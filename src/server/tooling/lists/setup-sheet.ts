// What a setter needs of a part or an order: each operation's times and tools, and where those lie.
import { setupSheets } from '@shared/tooling/tool-lists';
import type { Reading } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { naturally } from '@server/core/db/text-search';
import { read } from '@server/core/endpoint';
import { found } from '@server/core/refusal';
import { requireOrderSeen, stepsOf } from '@server/production/order-access';
import { binsOf } from '@server/stock/ledger/bin-names';
import { isOpenSlot, slotInScope, slotLabel, slotsWithCabinet, stockOrg } from '@server/stock/slots/slot-access';
import { linesOfPart } from './list-rows';
import { operationsOf } from './save-list';

/** Paper outlasts today's stock, so an empty slot or bin that is the product's own is named too. */
async function placesOf({ db, scope }: Reading, partId: number, orgId: number | null) {
  const productIds = linesOfPart(db, partId).clearSelect().clearOrderBy().select('toolLine.productId');
  const slots = await slotsWithCabinet(db)
    .select(['slot.productId', 'cabinet.name as cabinetName', 'position', stockOrg.as('orgId')])
    .where('slot.productId', 'in', productIds)
    .where(isOpenSlot)
    .where('slot.occupantId', 'is', null)
    .where(slotInScope(scope))
    .orderBy('slot.id')
    .execute();
  const stocked = db
    .selectFrom('toolTotal')
    .select(['productId', 'placeId'])
    .where('productId', 'in', productIds)
    .where((eb) => eb.and({ place: 'storeroom', status: 'unused' }))
    .where('quantity', '>', 0);
  const binned = db
    .selectFrom('binProduct')
    .innerJoin('bin', 'bin.id', 'binProduct.binId')
    .select(['productId', 'storeroomId as placeId'])
    .where('productId', 'in', productIds);
  const storerooms = await db
    .selectFrom(stocked.union(binned).as('kept'))
    .innerJoin('storeroom', 'storeroom.id', 'kept.placeId')
    .select([
      'kept.productId',
      'storeroom.name',
      'storeroom.orgId',
      binsOf('storeroom.id', 'kept.productId').as('bins'),
    ])
    .where('storeroom.enabled', '=', 1)
    .where((eb) => scope.filter(eb.ref('storeroom.orgId')))
    .orderBy((eb) => naturally(eb.ref('storeroom.name')))
    .orderBy('storeroom.id')
    .execute();
  const places = [
    ...slots.map((slot) => ({ ...slot, name: slotLabel(slot) })),
    ...storerooms.map((room) => ({ ...room, name: `${room.name} ${room.bins}`.trim() })),
  ].toSorted((a, b) => Number(b.orgId === orgId) - Number(a.orgId === orgId));
  return (productId: number) => places.filter((place) => place.productId === productId).map(({ name }) => name);
}

type Operation = Omit<Row<'operation'>, 'partId'> & { operationId: number | null };

async function sheetOf(reading: Reading, partId: number, operations: readonly Operation[], orgId: number | null) {
  const { db } = reading;
  const part = found(await findRow(db, 'part', partId));
  const places = await placesOf(reading, partId, orgId);
  const stored = await linesOfPart(db, partId).select(['product.enabled', 'product.kind']).execute();
  const lines = stored.map((line) =>
    Object.assign(line, { lent: Number(line.kind === 'lent'), places: places(line.productId) }),
  );
  return {
    part,
    operations: operations.map((one) => ({
      ...one,
      outsourced: Number(one.supplierId !== null),
      lines: lines.filter(({ operationId }) => operationId === one.operationId),
    })),
  };
}

export const setupSheetEndpoints = [
  read(setupSheets.ofPart, async (reading, { id }) => {
    const operations = (await operationsOf(reading.db, id)).map((one) => Object.assign(one, { operationId: one.id }));
    return { ...(await sheetOf(reading, id, operations, reading.actor.orgId)), order: null };
  }),
  read(setupSheets.ofOrder, async (reading, { id }) => {
    const order = found(await findRow(reading.db, 'productionOrder', id));
    await requireOrderSeen(reading, 'id', id);
    return { ...(await sheetOf(reading, order.partId, await stepsOf(reading.db, id), order.orgId)), order };
  }),
];
