// Stock's part in merging two products: their pieces, slots and fills, and what the catalogue shows of their use.
import { sql } from 'kysely';
import type { MovedKind } from '@shared/catalogue/merging';
import { isStock, parkedStatuses, type PlaceKind, type ToolStatus } from '@shared/stock/tool-flow';
import { renameEpisodes } from '@server/alarms/episodes';
import type { Use } from '@server/catalogue/look-alikes';
import type { MergePart, Pair } from '@server/catalogue/merge';
import { survivorOf, withMerged } from '@server/catalogue/merged';
import type { Reading, Work } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { reviewGaugesOf } from './gauges/alarms';
import { notVoided, visibleMovements } from './ledger/movements';
import { reviewSlots } from './ledger/slot-alarms';
import { mergeTools, stockTotals } from './ledger/totals';
import { passBins } from './stores/bins';

function kindOf({ status, place }: { status: ToolStatus; place: PlaceKind }): MovedKind {
  if (isStock(status)) return place === 'slot' ? 'inSlots' : 'inStorerooms';
  if (status === 'inUse' || parkedStatuses.some((parked) => parked === status)) return 'inUse';
  return place === 'grinder' ? 'atGrinder' : 'returned';
}

async function countMoves(db: Db, productId: number) {
  const moves: MergePart['moves'] = {};
  for (const total of await db.selectFrom('toolTotal').selectAll().where('productId', '=', productId).execute())
    moves[kindOf(total)] = (moves[kindOf(total)] ?? 0) + total.quantity;
  const { movements } = await db
    .selectFrom('movement')
    .select(({ fn }) => fn.countAll<number>().as('movements'))
    .where('productId', 'in', await withMerged(db, [productId]))
    .executeTakeFirstOrThrow();
  return { ...moves, movements };
}

/** A product that never had a piece can become part of any other. */
function misfitOf({ from, into }: Pair) {
  if (from.kind !== into.kind) return new Refusal('merge.error.otherKind');
  return from.marked === into.marked ? undefined : new Refusal('merge.error.otherMarking');
}

export async function mergeInStock({ db }: Reading, pair: Pair): Promise<MergePart> {
  const { from, into } = pair;
  const moves = await countMoves(db, from.id);
  const slots = await db.selectFrom('slot').select(['id', 'planned']).where('productId', '=', from.id).execute();
  const bins = await db.selectFrom('binProduct').select('binId').where('productId', '=', from.id).execute();

  async function apply(work: Work) {
    const { tx } = work;
    await mergeTools(tx, from.id, into.id);
    await tx.updateTable('fillPlan').set({ productId: into.id }).where('productId', '=', from.id).execute();
    await tx
      .updateTable('slot')
      .set({ productId: into.id, version: sql`version + 1` })
      .where('productId', '=', from.id)
      .execute();
    await renameEpisodes(work, 'lowStock', into.id, (subject) => subject.replace(/\d+$/, String(into.id)));
    await reviewSlots(
      work,
      slots.map(({ id }) => id),
    );
    await passBins(work, from.id, into.id);
    for (const kind of ['belowMinimum', 'calibrationMissing'] as const)
      await renameEpisodes(work, kind, into.id, () => String(into.id));
    await reviewGaugesOf(work, into.id);
    for (const topic of ['stock', 'cabinet'] as const) work.changed(topic);
  }

  return {
    moves: {
      ...moves,
      bins: bins.length,
      slots: slots.length,
      fills: slots.filter(({ planned }) => planned > 0).length,
    },
    obstacle: moves.movements > 0 ? misfitOf(pair) : undefined,
    apply,
  };
}

/** Each product's stock and latest take, within the caller's scope. */
export async function useOfProducts(reading: Reading, productIds: readonly number[]) {
  const uses = new Map<number, Use>();
  for (const ids of batches(productIds)) {
    const stocks = await stockTotals(reading, ids)
      .select(['total.productId', sql<number>`sum(total.quantity)`.as('stock')])
      .groupBy('total.productId')
      .execute();
    for (const { productId, stock } of stocks) uses.set(productId, { stock, lastTakenAt: null });

    const takes = await visibleMovements(reading)
      .select([survivorOf('movement.productId').as('productId'), sql<number>`max("occurredAt")`.as('lastTakenAt')])
      .where('movement.productId', 'in', await withMerged(reading.db, ids))
      .where('action', '=', 'take')
      .where(notVoided)
      .groupBy(sql`1`)
      .execute();
    for (const { productId, lastTakenAt } of takes)
      uses.set(productId, { stock: uses.get(productId)?.stock ?? 0, lastTakenAt });
  }
  return uses;
}
