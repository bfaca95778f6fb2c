import type { Db, Row } from '@server/core/db/schema';

export type Tool = Row<'tool'>;
export type Slot = Row<'slot'>;
export type Order = Row<'workOrder'>;

/** Everything that a crib action can change. Of the ledger, which only grows, it holds the end. */
export async function readState(db: Db) {
  const all = {
    products: db.selectFrom('product').selectAll().where('mergedIntoId', 'is', null).orderBy('id'),
    slots: db.selectFrom('slot').selectAll().orderBy('id'),
    tools: db.selectFrom('tool').selectAll().orderBy('id'),
    plans: db.selectFrom('fillPlan').selectAll().orderBy('id'),
    rooms: db.selectFrom('slotReservation').selectAll().orderBy('slotId').orderBy('workOrderId'),
    orders: db.selectFrom('workOrder').selectAll().orderBy('id'),
    orderLines: db.selectFrom('workOrderLine').selectAll().orderBy('id'),
    requests: db.selectFrom('approvalRequest').selectAll().orderBy('id'),
    counts: db.selectFrom('stockCount').selectAll().orderBy('id'),
    countLines: db.selectFrom('countLine').selectAll().orderBy('id'),
    bins: db.selectFrom('bin').selectAll().orderBy('id'),
    placements: db.selectFrom('binProduct').selectAll().orderBy('id'),
    shortageAlarms: db
      .selectFrom('alarm')
      .select('productId')
      .where('kind', '=', 'belowMinimum')
      .where('endedAt', 'is', null)
      .orderBy('productId'),
    latest: db.selectFrom('movement').selectAll().orderBy('id', 'desc').limit(20),
  };
  const read = Object.entries(all).map(async ([name, query]) => [name, await query.execute()]);
  return Object.fromEntries(await Promise.all(read)) as {
    [Name in keyof typeof all]: Awaited<ReturnType<(typeof all)[Name]['execute']>>;
  };
}

export type State = Awaited<ReturnType<typeof readState>>;

/** The ledger's entries since a state, one row per tool. */
export const bookedSince = (db: Db, { latest }: State) =>
  db
    .selectFrom('movement')
    .innerJoin('movementTool as line', 'line.movementId', 'movement.id')
    .innerJoin('product', 'product.id', 'movement.productId')
    .select('product.kind')
    .select(['toolId', 'action', 'fromStatus', 'fromPlace', 'fromPlaceId', 'toStatus', 'toPlace', 'toPlaceId'])
    .select(['line.charge', 'reason', 'productId', 'documentKind', 'occurredAt', 'postedAt'])
    .where('movement.id', '>', latest[0]?.id ?? 0)
    .orderBy('movement.id')
    .execute();

export type Booked = Awaited<ReturnType<typeof bookedSince>>;

export function rowOf<Item extends { id: number }>(rows: readonly Item[], id: number | null) {
  const row = rows.find((one) => one.id === id);
  if (!row) throw new Error(`There is no row ${id}`);
  return row;
}

export const spokenFor = (slot: Slot) => slot.held + slot.planned + slot.reserved;
/** Frozen tools leave their room free. When they are freed after a refill, the slot is over its maximum. */
export const roomIn = (slot: Slot) => Math.max(slot.maxQty + slot.frozen - spokenFor(slot), 0);
export const roomToLoad = (slot: Slot) => roomIn({ ...slot, planned: 0 });
export const isOpen = (slot: Slot) => !!slot.enabled && !slot.blocked;
export const isFree = (tool: Tool) => !tool.frozen && tool.reservedFor === null;
export const liesIn = (slot: Slot) => (tool: Tool) => tool.place === 'slot' && tool.placeId === slot.id;
export const takesReturns = (slot: Slot) => slot.side === 'return' || ['oldTool', 'scrap'].includes(slot.purpose);
