// The crib's part in merging two products: counts, approvals, cabinet orders and the alarms of loans.
import { sql } from 'kysely';
import { cabinetOrderStatuses, isOpenOrder } from '@shared/crib/order-flow';
import { renameEpisodes } from '@server/alarms/episodes';
import type { MergePart, Pair } from '@server/catalogue/merge';
import { withMerged } from '@server/catalogue/merged';
import { productLabel } from '@server/catalogue/products';
import type { Reading, Work } from '@server/core/context';
import type { Db } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { reviewOverdue } from './loans/tool-alarms';

const openLines = (db: Db, { from, into }: Pair) =>
  db
    .selectFrom('countLine as line')
    .innerJoin('stockCount', 'stockCount.id', 'line.countId')
    .select(['line.id', 'line.countId', 'line.placeId', 'line.productId', 'line.counted', 'code', 'status'])
    .where('line.productId', 'in', [from.id, into.id])
    .where('closedAt', 'is', null)
    .orderBy('line.id')
    .execute();

/** A line notes how much had been declared lost there, so that it can tell a later loss. The other product's are none. */
async function addDeclaredLosses({ tx }: Work, countedId: number, otherId: number) {
  const declared = sql<number>`(select coalesce(sum(quantity), 0) from "approvalRequest" as request
    where request."productId" = ${otherId} and request."placeId" = "countLine"."placeId"
      and request.place = "countLine".place and kind = 'loss' and "ofStock" = 1 and status <> 'rejected')`;
  await tx
    .updateTable('countLine')
    .set((eb) => ({ declaredLost: eb('declaredLost', '+', declared) }))
    .where('productId', 'in', await withMerged(tx, [countedId]))
    .where('counted', 'is not', null)
    .where(declared, '>', 0)
    .execute();
}

async function countWaiting(db: Db, productId: number) {
  const requests = await db
    .selectFrom('approvalRequest')
    .select('id')
    .where((eb) => eb.and({ productId, status: 'unapproved' }))
    .execute();
  const orders = await db
    .selectFrom('workOrder')
    .select('id')
    .where('status', 'in', cabinetOrderStatuses.values.filter(isOpenOrder))
    .where('id', 'in', db.selectFrom('workOrderLine').select('workOrderId').where('productId', '=', productId))
    .execute();
  return { approvals: requests.length, orders: orders.length };
}

/** A closed count keeps its lines as they were counted. */
export async function mergeInCrib({ db }: Reading, pair: Pair): Promise<MergePart> {
  const { from, into } = pair;
  const lines = await openLines(db, pair);
  const own = lines.filter(({ productId }) => productId === from.id);
  const beside = ({ countId, placeId }: (typeof lines)[number]) =>
    lines.find((line) => line.productId === into.id && line.countId === countId && line.placeId === placeId);
  // A figure that was entered for one of two piles would be read as that of both.
  const counted = own.flatMap((line) => [line, beside(line) ?? []].flat()).find((line) => line.counted !== null);
  const cause = counted?.status === 'counting' ? 'merge.error.beingCounted' : 'merge.error.countUndecided';

  return {
    moves: { countLines: own.length, ...(await countWaiting(db, from.id)) },
    obstacle:
      counted &&
      new Refusal(cause, { code: counted.code, name: productLabel(counted.productId === from.id ? from : into) }),
    async apply(work) {
      const { tx } = work;
      const survivor = { productId: into.id };
      for (const line of own)
        await (beside(line)
          ? tx.deleteFrom('countLine').where('id', '=', line.id).execute()
          : tx.updateTable('countLine').set(survivor).where('id', '=', line.id).execute());
      await addDeclaredLosses(work, from.id, into.id);
      await addDeclaredLosses(work, into.id, from.id);
      await tx.updateTable('approvalRequest').set(survivor).where('productId', '=', from.id).execute();
      await tx.updateTable('workOrderLine').set(survivor).where('productId', '=', from.id).execute();

      for (const kind of ['auditFailed', 'toolOverdue'] as const)
        await renameEpisodes(work, kind, into.id, (subject) => subject.replace(/^\d+/, String(into.id)));
      await reviewOverdue(work, into.id);
      for (const topic of ['count', 'approval', 'workOrder'] as const) work.changed(topic);
    },
  };
}
