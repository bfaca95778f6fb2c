// A plan promises a slot a quantity, and sets aside as much of it as one storeroom has.
import { sql } from 'kysely';
import { roomIn } from '@shared/stock/slot-figures';
import type { Work } from '@server/core/context';
import { findRow, lockRow } from '@server/core/db/rows';
import type { Db, Row } from '@server/core/db/schema';
import { Refusal, found } from '@server/core/refusal';
import { lockStockSlot, slotLabel } from '../slots/slot-access';
import { productLabel } from '@server/catalogue/products';
import { bookMoves } from '../ledger/book-move';
import { chosenStoreroom } from '../ledger/piles';
import { changePlanned } from '../ledger/slot-quantities';
import { loadable, loadableFrom } from './loadable';
import { documentOf, release } from '../ledger/release';
import type { Tool } from '../ledger/position';

export type Fill = Row<'fillPlan'>;

export const setAsideFor = (db: Db, planId: number) =>
  db
    .selectFrom('tool')
    .selectAll()
    .where('planId', '=', planId)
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

interface Planning {
  slotId: number;
  quantity: number;
  /** By default the one that has most of the product. */
  storeroomId?: number | null;
  workOrderId?: number;
  note?: string;
  sheetDigest?: string;
}

/** Locks a slot, if it can be given a fill. */
export async function lockFillableSlot(work: Work, slotId: number) {
  const { slot, product } = await lockStockSlot(work, slotId);
  const name = slotLabel(slot);
  if (!product.enabled) throw new Refusal('product.error.disabled', { name: productLabel(product) });
  if (slot.planned > 0) throw new Refusal('plan.error.alreadyPlanned', { slot: name, planned: slot.planned });
  return { slot, product, name };
}

export async function addFill(work: Work, { slotId, quantity, workOrderId, note = '', ...wish }: Planning) {
  const { tx, actor, now } = work;
  const { slot, product, name } = await lockFillableSlot(work, slotId);
  if (quantity > roomIn(slot)) {
    const figures = { slot: name, held: slot.held - slot.frozen, maxQty: slot.maxQty, room: roomIn(slot) };
    throw new Refusal('plan.error.aboveMaximum', figures, { field: 'quantity' });
  }

  const storeroomId = wish.storeroomId
    ? (await chosenStoreroom(work, wish.storeroomId)).id
    : await bestStocked(work, product.id);
  await changePlanned(work, slotId, quantity);
  const plan = await tx
    .insertInto('fillPlan')
    .values({
      slotId,
      productId: product.id,
      storeroomId,
      quantity,
      workOrderId,
      note,
      sheetDigest: wish.sheetDigest,
      createdAt: now,
      creatorName: actor.name,
    })
    .returningAll()
    .executeTakeFirstOrThrow();
  if (storeroomId === null) return plan;

  await bookMoves(work, await loadableFrom(tx, storeroomId, product.id).limit(quantity).execute(), {
    action: 'plan',
    to: { status: 'prefill' },
    document: documentOf(plan),
    changes: () => ({ planId: plan.id }),
  });
  return plan;
}

/** Frees what is set aside beyond what a plan still awaits. A frozen tool follows once it is decided. */
export async function releaseSurplus(work: Work, planId: number) {
  const plan = found(await findRow(work.tx, 'fillPlan', planId));
  const awaited = plan.status === 'open' ? plan.quantity - plan.loaded : 0;
  const surplus = (await setAsideFor(work.tx, planId).where('frozen', '=', 0).execute()).slice(awaited);
  await release(work, surplus);
}

/** The same for every fill that these tools are set aside for. */
export async function releaseSurplusOf(work: Work, tools: readonly Tool[]) {
  for (const id of new Set(tools.flatMap(({ planId }) => planId ?? []))) await releaseSurplus(work, id);
}

/** Gives up what a plan still awaits. A closed plan is left as it is. The caller has checked the scope. */
export async function dropFill(work: Work, planId: number) {
  const { tx, now } = work;
  await lockRow(tx, 'product', found(await findRow(tx, 'fillPlan', planId)).productId);
  const plan = await lockRow(tx, 'fillPlan', planId);
  if (plan.status !== 'open') return;
  await changePlanned(work, plan.slotId, plan.loaded - plan.quantity);
  await tx.updateTable('fillPlan').set({ status: 'dropped', closedAt: now }).where('id', '=', planId).execute();
  await releaseSurplus(work, planId);
}
