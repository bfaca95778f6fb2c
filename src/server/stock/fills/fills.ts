// A fill promises a slot a quantity, and sets aside as much of it as one storeroom has.
import { sql, type Expression } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { maxQuantity } from '@shared/core/api/values';
import type { fills } from '@shared/stock/fills';
import { roomIn } from '@shared/stock/slot-figures';
import type { Reading, Work } from '@server/core/context';
import { findRow, lockRow } from '@server/core/db/rows';
import type { Db, Row } from '@server/core/db/schema';
import { found, notFound, Refusal } from '@server/core/refusal';
import { bookMoves } from '../ledger/book';
import { documentOfFill, releaseSetAside } from '../ledger/claims';
import { chosenStoreroom, inAnyStoreroom, requireEnabledProduct } from '../ledger/piles';
import type { Tool } from '../ledger/position';
import { changePlanned } from '../ledger/slot-quantities';
import { lockSlots, lockStockSlot, slotLabel, type Slot } from '../slots/slot-access';

export const loadableStatuses = ['unused', 'repaired', 'prefill'] as const;

/**
 * Free tools, reground or not, and those set aside for the given fill. It is the one rule for what storerooms can supply,
 * so that the refill proposal counts just what a fill sets aside and a load takes.
 */
const supplies = (db: Db, fillId: number) =>
  db
    .selectFrom('tool')
    .innerJoin('storeroom', 'storeroom.id', 'tool.placeId')
    .where(inAnyStoreroom)
    .where((eb) => eb.and({ 'tool.frozen': 0, 'storeroom.enabled': 1 }))
    .where('tool.reservedFor', 'is', null)
    .where('tool.status', 'in', loadableStatuses)
    .where((eb) => eb.or([eb('tool.status', '!=', 'prefill'), eb('tool.planId', '=', fillId)]));

/** In the storerooms within scope. */
export const loadable = ({ db, scope }: Reading, fillId = 0) =>
  supplies(db, fillId).where((eb) => scope.filter(eb.ref('storeroom.orgId')));

/** One product in one storeroom: first what is set aside for the fill, then the oldest, and at the end those where `last` is 1. */
export const loadableFrom = (db: Db, storeroomId: number, productId: number, fillId = 0, last?: Expression<number>) =>
  supplies(db, fillId)
    .selectAll('tool')
    .where((eb) => eb.and({ 'tool.placeId': storeroomId, 'tool.productId': productId }))
    .$call((query) => (last ? query.orderBy(last) : query))
    .orderBy((eb) => eb('tool.status', '=', 'prefill'), 'desc')
    .orderBy('tool.outOfCalibration')
    .orderBy('tool.receivedAt')
    .orderBy('tool.id');

type Fill = Row<'fillPlan'>;

/** What a fill still awaits. */
export const awaitedBy = ({ status, quantity, loaded }: Fill) => (status === 'open' ? quantity - loaded : 0);

/** For a query that has `fillPlan as fill`. */
export const fillAwaited = sql<number>`case when fill.status = 'open' then fill.quantity - fill.loaded else 0 end`;
export const fillSetAside = sql<number>`(select count(*) from tool where tool."planId" = fill.id and tool.status = 'prefill')`;

export const setAsideFor = (db: Db, fillId: number) =>
  db
    .selectFrom('tool')
    .selectAll()
    .where('planId', '=', fillId)
    .where('status', '=', 'prefill')
    .orderBy('receivedAt')
    .orderBy('id');

/** The storeroom within scope that has most of a product. */
async function bestStocked(work: Work, productId: number) {
  const best = await loadable(work)
    .select('storeroom.id')
    .where('tool.productId', '=', productId)
    .groupBy('storeroom.id')
    .orderBy(sql`count(*)`, 'desc')
    .orderBy('storeroom.id')
    .executeTakeFirst();
  return best?.id ?? null;
}

interface NewFill {
  slotId: number;
  quantity: number;
  /** By default the one that has most of the product. */
  storeroomId?: number | null;
  /** A supplier brings the tools, so none are set aside. */
  delivered?: boolean;
  workOrderId?: number;
  note?: string;
  sheetDigest?: string;
}

/** Locks a slot, if it can be given a fill. */
export async function lockFillableSlot(work: Work, slotId: number) {
  const { slot, product } = await lockStockSlot(work, slotId);
  const name = slotLabel(slot);
  requireEnabledProduct(product);
  if (slot.planned > 0) throw new Refusal('plan.error.alreadyPlanned', { slot: name, planned: slot.planned });
  return { slot, product, name };
}

export async function addFill(work: Work, { slotId, quantity, workOrderId, note = '', ...options }: NewFill) {
  const { tx, actor, now } = work;
  const { slot, product, name } = await lockFillableSlot(work, slotId);
  if (quantity > roomIn(slot)) {
    const figures = { slot: name, held: slot.held - slot.frozen, maxQty: slot.maxQty, room: roomIn(slot) };
    throw new Refusal('plan.error.aboveMaximum', figures, { field: 'quantity' });
  }

  const storeroomId = options.storeroomId
    ? (await chosenStoreroom(work, options.storeroomId)).id
    : options.delivered
      ? null
      : await bestStocked(work, product.id);
  await changePlanned(work, slotId, quantity);
  const fill = await tx
    .insertInto('fillPlan')
    .values({
      slotId,
      productId: product.id,
      storeroomId,
      quantity,
      workOrderId,
      note,
      sheetDigest: options.sheetDigest,
      createdAt: now,
      creatorName: actor.name,
    })
    .returningAll()
    .executeTakeFirstOrThrow();
  if (storeroomId === null) return fill;

  await bookMoves(work, await loadableFrom(tx, storeroomId, product.id).limit(quantity).execute(), {
    action: 'plan',
    to: { status: 'prefill' },
    document: documentOfFill(fill),
    changes: () => ({ planId: fill.id }),
  });
  return fill;
}

/** Frees what is set aside beyond what a fill still awaits. A frozen tool follows once it is decided. */
export async function releaseExcess(work: Work, fillId: number) {
  const awaited = awaitedBy(found(await findRow(work.tx, 'fillPlan', fillId)));
  const excess = (await setAsideFor(work.tx, fillId).where('frozen', '=', 0).execute()).slice(awaited);
  await releaseSetAside(work, excess);
}

/** Leaves a fill to a supplier's delivery. The caller has locked its product. */
export async function dropSetAside(work: Work, fillId: number) {
  await releaseSetAside(work, await setAsideFor(work.tx, fillId).where('frozen', '=', 0).execute());
  await work.tx.updateTable('fillPlan').set({ storeroomId: null }).where('id', '=', fillId).execute();
}

/** `releaseExcess` for every fill that these tools are set aside for. */
export async function releaseExcessOf(work: Work, tools: readonly Tool[]) {
  for (const id of new Set(tools.flatMap(({ planId }) => planId ?? []))) await releaseExcess(work, id);
}

/** Gives up what a fill still awaits. A closed fill is left as it is. The caller has checked the scope. */
export async function dropFill(work: Work, fillId: number) {
  const { tx, now } = work;
  await lockRow(tx, 'product', found(await findRow(tx, 'fillPlan', fillId)).productId);
  const fill = await lockRow(tx, 'fillPlan', fillId);
  if (fill.status !== 'open') return;
  await changePlanned(work, fill.slotId, fill.loaded - fill.quantity);
  await tx.updateTable('fillPlan').set({ status: 'dropped', closedAt: now }).where('id', '=', fillId).execute();
  await releaseExcess(work, fillId);
}

/** The fills that a person makes, for all of the slots or none. A cabinet order makes and drops its own. */
export async function addFills(work: Work, { slotIds, quantity, storeroomId, note }: Parsed<typeof fills.add>) {
  const made: Fill[] = [];
  for (const slot of await lockSlots(work, slotIds)) {
    // At least one, so that a full slot is refused for being full.
    const wanted = quantity ?? Math.min(Math.max(roomIn(slot), 1), maxQuantity);
    made.push(await addFill(work, { slotId: slot.id, quantity: wanted, storeroomId, note }));
  }
  const ids = made.map(({ id }) => id);
  const { setAside } = await work.tx
    .selectFrom('tool')
    .select(({ fn }) => fn.countAll<number>().as('setAside'))
    .where('planId', 'in', ids)
    .executeTakeFirstOrThrow();
  return { ids, quantity: made.reduce((total, fill) => total + fill.quantity, 0), setAside };
}

export async function dropByHand(work: Work, fill: Fill, slot: Slot) {
  if (fill.status !== 'open') throw new Refusal('plan.error.closed', { slot: slotLabel(slot) });
  if (fill.workOrderId !== null) throw new Refusal('plan.error.belongsToOrder', { slot: slotLabel(slot) });
  await dropFill(work, fill.id);
}

export async function dropFills(work: Work, { ids }: Parsed<typeof fills.drop>) {
  const named = await work.tx.selectFrom('fillPlan').select(['id', 'slotId']).where('id', 'in', ids).execute();
  if (named.length < new Set(ids).size) throw notFound();
  const bySlot = Map.groupBy(named, ({ slotId }) => slotId);
  for (const slot of await lockSlots(work, [...bySlot.keys()]))
    for (const { id } of bySlot.get(slot.id) ?? [])
      await dropByHand(work, await lockRow(work.tx, 'fillPlan', id), slot);
}
