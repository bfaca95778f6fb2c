// Books an approved count difference. The caller has locked its count and its product.
import { sql } from 'kysely';
import { amountOf } from '@shared/core/unit-prices';
import { roomIn } from '@shared/stock/slot-figures';
import { slotAccepts } from '@shared/stock/slots';
import { stockStatuses } from '@shared/stock/tool-flow';
import { productLabel } from '@server/catalogue/products';
import type { Work } from '@server/core/context';
import { findRow, lockRow } from '@server/core/db/rows';
import type { Db, Row } from '@server/core/db/schema';
import { found, Refusal } from '@server/core/refusal';
import { lowestBalance } from '@server/stock/ledger/backdating';
import { bookMoves, bookNewTools } from '@server/stock/ledger/book';
import { chosenStoreroom } from '@server/stock/ledger/piles';
import { gone, inStoreroom, type Tool } from '@server/stock/ledger/position';
import { declaredLostFrom, differenceOf, requestFor, toolsForShortage, type Line, type NotedLine } from './lines';
import { attachTools, valueOf, type Request } from './requests';

/** A difference is dated when it was found, so that it falls in the month that was counted. */
export const postingOf = ({ countId, note, countedAt }: NotedLine) =>
  ({ note, document: { kind: 'stockCount', id: countId }, occurredAt: countedAt }) as const;

/**
 * How much of a shortage can be written off: at most the lowest book stock since the count. If that is lower, tools were
 * taken that the count had overlooked, and those that arrived later must not be written off in their place.
 */
export async function stillMissing(db: Db, line: Line, shortage: number) {
  const lowest = await lowestBalance(db, line.productId, { status: 'unused', ...line }, line.countedAt ?? 0);
  return Math.max(Math.min(shortage, lowest), 0);
}

/** What a line asks to have approved, and the tools to freeze for it: as many of a shortage as are there and free. */
export async function differenceToApprove({ tx }: Work, line: NotedLine) {
  const asked = requestFor(line, differenceOf(line));
  const { kind, quantity } = asked;
  const missing = kind === 'shortage' ? await stillMissing(tx, line, quantity) : 0;
  const tools = await toolsForShortage(tx, line).limit(missing).execute();
  const { price } = found(await findRow(tx, 'product', line.productId));
  return { asked: { ...asked, value: valueOf(tools) + amountOf(quantity - tools.length, price) }, tools };
}

export const writeOff = (work: Work, line: NotedLine, tools: readonly Tool[]) =>
  bookMoves(work, tools, { ...postingOf(line), action: 'lose', to: { status: 'lost', ...gone } });

/** The consigned pieces that were written off from there before the count and are still owed, the latest first. */
const owedAsLost = (db: Db, { productId, place, placeId, countedAt }: Line) =>
  db
    .selectFrom('tool')
    .innerJoin('movement', 'movement.id', 'tool.lastMovementId')
    .selectAll('tool')
    .where(sql<boolean>`tool."owedAs" = 'lost'`)
    .where((eb) => eb.and({ 'tool.productId': productId, status: 'lost', fromPlace: place, fromPlaceId: placeId }))
    .where('movement.fromStatus', 'in', stockStatuses)
    .where('tool.movedAt', '<=', countedAt ?? 0)
    .orderBy('tool.movedAt', 'desc')
    .orderBy('tool.id');

/**
 * Creates the tools that the books did not have, at the product's price. Unmarked ones are first taken to be the
 * consigned pieces that went missing there, which are then their supplier's again and no longer owed.
 */
export async function bookSurplus(work: Work, line: NotedLine, quantity: number, elsewhere?: Row<'storeroom'>) {
  const { productId, place, placeId, orgId } = line;
  const { price, marked } = found(await findRow(work.tx, 'product', productId));
  const where = elsewhere
    ? ({ to: { status: 'unused', ...inStoreroom(elsewhere.id) }, orgId: elsewhere.orgId, occurredAt: null } as const)
    : ({ to: { status: 'unused', place, placeId }, orgId, wasCounted: true } as const);
  const move = { ...postingOf(line), action: 'surplus', ...where } as const;
  const foundAgain = await bookMoves(
    work,
    marked ? [] : await owedAsLost(work.tx, line).limit(quantity).execute(),
    move,
  );
  const rest = quantity - foundAgain.length;
  if (rest === 0) return foundAgain;
  const delivery = {
    productId,
    quantity: rest,
    amount: amountOf(rest, price),
    supplierId: null,
    batch: '',
    condition: 'new',
  } as const;
  return [...foundAgain, ...(await bookNewTools(work, delivery, move)).tools];
}

const lineOf = async ({ tx }: Work, { lineId, note }: Request) => ({
  ...found(await findRow(tx, 'countLine', lineId ?? 0)),
  note,
});

/** Writes off the tools that were frozen, and any that could not be frozen then and are free now. */
export async function postShortage(work: Work, request: Request, frozen: readonly Tool[]) {
  const line = await lineOf(work, request);
  const quantity = await stillMissing(work.tx, line, request.quantity);
  const frozenIds = new Set(frozen.map(({ id }) => id));
  const free = frozen.length < quantity ? await toolsForShortage(work.tx, line).limit(quantity).execute() : [];
  const tools = [...frozen, ...free.filter(({ id }) => !frozenIds.has(id))].slice(0, quantity);
  await attachTools(work, request.id, tools.slice(frozen.length));
  return (await writeOff(work, line, tools)).length;
}

/** A surplus lay in the slot when it was counted, so what has been loaded since does not push it out. */
async function roomFor({ tx }: Work, { place, placeId, productId, book }: Line, quantity: number) {
  if (place === 'storeroom') return found(await findRow(tx, 'storeroom', placeId)).enabled ? quantity : 0;
  const slot = await lockRow(tx, 'slot', placeId);
  if (slot.retired || !slotAccepts(slot, productId, 'unused')) return 0;
  const roomThen = slot.productId === null ? 0 : roomIn({ ...slot, held: book ?? 0, frozen: 0 });
  return Math.min(Math.max(roomIn(slot), roomThen), quantity);
}

/** The first storeroom within scope, preferring those of the stock's own organization. */
async function usualStoreroom({ tx, scope }: Work, orgId: number, quantity: number) {
  const storeroom = await tx
    .selectFrom('storeroom')
    .selectAll()
    .where('enabled', '=', 1)
    .where((eb) => scope.filter(eb.ref('orgId')))
    .orderBy(sql`case when "orgId" = ${orgId} then 0 else 1 end`)
    .orderBy('id')
    .executeTakeFirst();
  if (!storeroom) throw new Refusal('count.error.noStoreroom', { quantity }, { field: 'storeroomId' });
  return storeroom;
}

/** Books a surplus where it was found. It says where the part that did not fit has gone. */
export async function postSurplus(work: Work, request: Request, storeroomId: number | null) {
  const line = await lineOf(work, request);
  // The surplus may be the very tools that a rejected loss has put back on the books.
  if ((await declaredLostFrom(work.tx, line)) < line.declaredLost) {
    const product = productLabel(found(await findRow(work.tx, 'product', request.productId)));
    throw new Refusal('count.error.lossRejected', { product });
  }

  const fitting = await roomFor(work, line, request.quantity);
  if (fitting > 0) await attachTools(work, request.id, await bookSurplus(work, line, fitting));
  const quantity = request.quantity - fitting;
  if (quantity === 0) return undefined;
  const storeroom =
    storeroomId === null
      ? await usualStoreroom(work, request.orgId, quantity)
      : await chosenStoreroom(work, storeroomId);
  await attachTools(work, request.id, await bookSurplus(work, line, quantity, storeroom));
  return { place: storeroom.name, quantity };
}
