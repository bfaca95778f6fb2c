// A count from its start until it is submitted or cancelled.
import { sql } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { countFlow, countStatuses, type CountAction, type counts } from '@shared/crib/counts';
import { holdProducts } from '@server/catalogue/merged';
import { productLabel } from '@server/catalogue/products';
import type { Work } from '@server/core/context';
import { batches, findRow, lockRow, lockRows } from '@server/core/db/rows';
import type { Db, Row } from '@server/core/db/schema';
import { found, Refusal } from '@server/core/refusal';
import { fromBinsOf, walkingOrder } from '@server/stock/ledger/bin-names';
import { placeNamer } from '@server/stock/ledger/position';
import { recordLastCount } from '@server/stock/ledger/slot-quantities';
import { slotInScope, slotsWithCabinet, stockOrg } from '@server/stock/slots/slot-access';
import { nextNumber } from '@server/system/numbering/next-numbers';
import { declaredLostFrom, differenceOf, expectedStock, readCodes, type Line } from './lines';
import { differenceToApprove } from './post';
import { closeRequest, openRequest, userIdOf } from './requests';

export type Count = Row<'stockCount'>;

export const ownerOfCount = ({ orgId, creatorId }: Count) => ({ orgId, ownerId: creatorId });

/** Locks a count that allows the action, and gives it the status that follows. It is locked before any product. */
export async function lockCountFor(work: Work, id: number, action: CountAction): Promise<Count> {
  const count = await lockRow(work.tx, 'stockCount', id);
  work.scope.require(ownerOfCount(count));
  return advance(work, count, action);
}

async function advance({ tx, actor, now, changed }: Work, count: Count, action: CountAction): Promise<Count> {
  const status = countFlow[count.status][action];
  if (!status)
    throw new Refusal('count.error.wrongStatus', {
      code: count.code,
      status: { key: countStatuses.label(count.status) },
    });
  changed('count', ownerOfCount(count));
  if (status === count.status) return count;

  const stamp =
    action === 'submit' ? { submitterName: actor.name, submittedAt: now } : { closerName: actor.name, closedAt: now };
  return tx
    .updateTable('stockCount')
    .set({ status, ...stamp })
    .where('id', '=', count.id)
    .returningAll()
    .executeTakeFirstOrThrow();
}

const waitingDifferences = (db: Db, countId: number) =>
  db.selectFrom('approvalRequest').selectAll().where('countId', '=', countId).where('status', '=', 'unapproved');

/** Finishes a locked count if none of its differences is left to decide. */
export async function settleCount(work: Work, count: Count) {
  if (!(await waitingDifferences(work.tx, count.id).limit(1).executeTakeFirst())) await advance(work, count, 'settle');
}

/** Each slot's own product, even if it is empty, and whatever stock lies in a slot that has none. In walking order. */
async function cabinetLines({ tx, scope }: Work, cabinetId: number) {
  const productId = sql<number>`coalesce(slot."productId", stock."productId")`;
  const stock = expectedStock(tx)
    .select(['placeId', 'productId'])
    .distinct()
    .where('place', '=', 'slot')
    .where('placeId', 'in', tx.selectFrom('slot').select('id').where('cabinetId', '=', cabinetId));
  const lines = await slotsWithCabinet(tx)
    .leftJoin(stock.as('stock'), 'stock.placeId', 'slot.id')
    .select(['slot.id as placeId', productId.as('productId'), stockOrg.as('orgId')])
    .where((eb) => eb.and({ 'slot.cabinetId': cabinetId, 'slot.retired': 0 }))
    .where(productId, 'is not', null)
    .where(slotInScope(scope))
    .orderBy('slot.bank')
    .orderBy('slot.side', 'desc')
    .orderBy('slot.y')
    .orderBy('slot.x')
    .orderBy(productId)
    .execute();
  return lines.map((line) => ({ ...line, place: 'slot' as const }));
}

/** What has stock there or a bin, in walking order. The order is then fixed, so that the screen follows the paper. */
async function storeroomLines({ tx }: Work, placeId: number, orgId: number) {
  const stocked = expectedStock(tx).select('productId').where('place', '=', 'storeroom').where('placeId', '=', placeId);
  const firstBin = sql`(select min(${walkingOrder}) ${fromBinsOf(sql.val(placeId), 'product.id')})`;
  const products = await tx
    .selectFrom('product')
    .select('id')
    .where((eb) => eb.or([eb('id', 'in', stocked), eb('enabled', '=', 1).and(firstBin, 'is not', null)]))
    .orderBy(firstBin, (order) => order.asc().nullsLast())
    .orderBy('nameOrder')
    .orderBy('specificationOrder')
    .orderBy('id')
    .execute();
  return products.map(({ id }) => ({ place: 'storeroom' as const, placeId, productId: id, orgId }));
}

/** A place has one open count at most, so that no difference can be posted twice. A disabled one can be counted too. */
export async function startCount(
  work: Work,
  { cabinetId, storeroomId, note }: Parsed<typeof counts.start>,
): Promise<Count> {
  const { tx, actor, now } = work;
  const [table, field, placeId] =
    cabinetId === null
      ? (['storeroom', 'storeroomId', storeroomId ?? 0] as const)
      : (['cabinet', 'cabinetId', cabinetId] as const);
  if (!(await findRow(tx, table, placeId))) throw new Refusal('common.error.choiceGone', {}, { field });
  const { name, orgId } = await lockRow(tx, table, placeId);
  work.scope.require({ orgId });

  const open = await tx
    .selectFrom('stockCount')
    .select('code')
    .where(field, '=', placeId)
    .where('closedAt', 'is', null)
    .executeTakeFirst();
  if (open) throw new Refusal('count.error.alreadyOpen', { name, code: open.code }, { field });

  const code = await nextNumber(work, 'stockCount');
  const creation = { creatorId: userIdOf(actor), creatorName: actor.name, createdAt: now };
  const count = await tx
    .insertInto('stockCount')
    .values({ code, cabinetId, storeroomId, orgId, note, ...creation })
    .returningAll()
    .executeTakeFirstOrThrow();
  const lines = table === 'cabinet' ? await cabinetLines(work, placeId) : await storeroomLines(work, placeId, orgId);
  await holdProducts(
    tx,
    lines.map(({ productId }) => productId),
  );
  for (const batch of batches(lines.map((line) => ({ ...line, countId: count.id }))))
    await tx.insertInto('countLine').values(batch).execute();
  work.changed('count', ownerOfCount(count));
  return count;
}

async function requireSubmittable(work: Work, line: Line, product: Row<'product'>) {
  const { place, placeId, bookCodes, missingCodes } = line;
  const about = async () => ({
    place: (await placeNamer(work, [[place, placeId]]))(place, placeId),
    product: productLabel(product),
  });
  // A loss declared or rejected since may be these very tools, which would then be booked twice.
  if ((await declaredLostFrom(work.tx, line)) !== line.declaredLost)
    throw new Refusal('count.error.lossSince', await about());
  if (readCodes(bookCodes).length > 0 && readCodes(missingCodes).length === 0)
    throw new Refusal('count.error.nameMissing', await about());
}

/** A slot's last count is what was found of its own product, or of any if it has none. */
async function recordLastCounts(work: Work, lines: readonly Line[]) {
  const inSlots = lines.filter(({ place }) => place === 'slot');
  for (const [id, ofSlot] of Map.groupBy(inSlots, ({ placeId }) => placeId)) {
    const { productId } = found(await findRow(work.tx, 'slot', id));
    const own = ofSlot.filter((line) => productId === null || line.productId === productId);
    if (own.length === 0) continue;
    const counted = own.reduce((total, line) => total + (line.counted ?? 0), 0);
    const countedAt = Math.max(...own.map((line) => line.countedAt ?? 0));
    await recordLastCount(work, id, { counted, countedAt });
  }
  for (const orgId of new Set(inSlots.map((line) => line.orgId))) work.changed('stock', { orgId });
}

/** Sends the differences to the queue. Lines left blank change nothing. */
export async function submitCount(work: Work, { id }: { id: number }) {
  const { tx } = work;
  const count = await lockCountFor(work, id, 'submit');
  const lines = await tx
    .selectFrom('countLine')
    .selectAll()
    .where('countId', '=', id)
    .where('counted', 'is not', null)
    .orderBy('placeId')
    .orderBy('id')
    .execute();
  if (lines.length === 0) throw new Refusal('count.error.nothingCounted');

  const differing = Map.groupBy(
    lines.filter((line) => differenceOf(line) !== 0),
    (line) => line.productId,
  );
  for (const product of await lockRows(tx, 'product', [...differing.keys()]))
    for (const line of differing.get(product.id) ?? []) {
      await requireSubmittable(work, line, product);
      const { asked, tools } = await differenceToApprove(work, { ...line, note: count.note });
      await openRequest(work, asked, tools);
    }
  await recordLastCounts(work, lines);
  await settleCount(work, count);
  return { id };
}

/** Withdraws the differences that still wait, which frees their tools. Those already approved stay booked. */
export async function cancelCount(work: Work, { id }: { id: number }) {
  await lockCountFor(work, id, 'cancel');
  const waiting = await waitingDifferences(work.tx, id).orderBy('id').execute();
  const productIds = waiting.map(({ productId }) => productId);
  await lockRows(work.tx, 'product', productIds);
  for (const request of waiting) await closeRequest(work, request, { action: 'withdraw', note: '' });
  return { id };
}
