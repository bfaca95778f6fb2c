import type { Work } from '@server/core/context';
import { findRow, lockRows } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { Refusal, found } from '@server/core/refusal';
import { closeRequest, openRequest } from './requests';
import { productLabel } from '@server/catalogue/products';
import { placeNamer } from '@server/stock/ledger/place-names';
import { declaredLostFrom, differenceOf, readCodes, type Line } from './lines';
import { differenceToApprove } from './post';
import { lockCountFor, settleCount, waitingDifferences } from './state';
import { recordLastCount } from '@server/stock/ledger/slot-quantities';

async function requireSound(work: Work, line: Line, product: Row<'product'>) {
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

/** A slot's actual inventory is what was found of its own product, or of any if it has none. */
async function noteActualInventory(work: Work, lines: readonly Line[]) {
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
      await requireSound(work, line, product);
      const { asked, tools } = await differenceToApprove(work, { ...line, note: count.note });
      await openRequest(work, asked, tools);
    }
  await noteActualInventory(work, lines);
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
