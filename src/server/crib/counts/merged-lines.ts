// Which line a late entry concerns, where some were counted while its product was still two or more.
import { mergeTimes } from '@server/catalogue/merged';
import { findRow } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { found } from '@server/core/refusal';
import { differenceOf, type Line, type Shelf } from './lines';

/** Whether an entry brings stock to a shelf, or takes it away. */
export type Sign = 1 | -1;

/** The first of these lines whose figure included a product's pieces. */
async function firstToInclude<Counted extends Line>(db: Db, lines: readonly Counted[], productId: number) {
  const since = await mergeTimes(db, productId);
  return lines.find((line) => (line.countedAt ?? 0) >= (since.get(line.productId) ?? Infinity));
}

/** The ledger says under which product a movement was booked, and which line it has already changed. */
async function lineOfVoid<Counted extends Line>(db: Db, lines: readonly Counted[], movementId: number) {
  const entries = await db.selectFrom('lateEntry').select('lineId').where('movementId', '=', movementId).execute();
  const changed = lines.find(({ id }) => entries.some(({ lineId }) => lineId === id));
  if (changed) return changed;
  const { productId, documentKind, documentId } = found(await findRow(db, 'movement', movementId));
  const others = lines.filter(({ countId }) => documentKind !== 'stockCount' || countId !== documentId);
  return firstToInclude(db, others, productId);
}

/** The products that had piles of their own in a storeroom before they became one. */
async function pilesIn(db: Db, { placeId, productId }: Shelf, lines: readonly Line[]) {
  const since = await mergeTimes(db, productId);
  const lastMerge = Math.max(...since.values());
  const stocked = await db
    .selectFrom('movement')
    .select('productId')
    .distinct()
    .where('productId', 'in', [...since.keys()])
    .where((eb) => eb.and({ toPlace: 'storeroom', toPlaceId: placeId }))
    .where('recordedAt', '<=', lastMerge)
    .orderBy('productId')
    .execute();
  const counted = lines.filter(({ countedAt }) => (countedAt ?? 0) < lastMerge);
  return new Set([...stocked, ...counted].map((one) => one.productId));
}

/**
 * `lines` were counted after the entry happened, and come oldest first. A slot holds one product at a time, but a slip
 * for a storeroom does not say which pile it was about. It is taken to be the one whose difference it explains.
 * Failing that, it is taken to be a pile that has not been counted since, if there is one.
 */
export async function lineAmongMerged<Counted extends Line>(
  db: Db,
  shelf: Shelf,
  lines: readonly Counted[],
  { movementId, sign }: { movementId: number | undefined; sign: Sign },
) {
  if (lines.length === 0) return undefined;
  if (movementId !== undefined) return lineOfVoid(db, lines, movementId);
  if (shelf.place === 'slot') return lines[0];

  const firsts: (Counted | undefined)[] = [];
  for (const productId of await pilesIn(db, shelf, lines)) firsts.push(await firstToInclude(db, lines, productId));
  const counted = lines.filter((line) => firsts.includes(line));
  const explains = (line: Line) => sign * differenceOf(line);
  const [best] = counted.filter((line) => explains(line) > 0).toSorted((a, b) => explains(b) - explains(a));
  return best ?? (firsts.includes(undefined) ? undefined : lines[0]);
}
