// A count's lines, and the book figures that they are compared with.
import { sql } from 'kysely';
import { isStock, stockStatuses } from '@shared/stock/tool-flow';
import { survivorOf } from '@server/catalogue/merged';
import { batches } from '@server/core/db/rows';
import type { Db, Row } from '@server/core/db/schema';

export type Line = Row<'countLine'>;
/** One product in one slot or storeroom: what a line counts. */
export type Shelf = Pick<Line, 'place' | 'placeId' | 'productId'>;

export const readCodes = (stored: string) => JSON.parse(stored) as string[];

export const differenceOf = ({ book, counted }: Line) => (counted ?? 0) - (book ?? 0);

/** A line, with its count's note. */
export type NotedLine = Line & { note: string };

/** What the approvals show of a difference on a line, apart from its value. */
export function requestFor(line: NotedLine, difference: number) {
  const { id: lineId, countId, productId, place, placeId, orgId, counterId: personId, note } = line;
  const what = { kind: difference < 0 ? 'shortage' : 'surplus', quantity: Math.abs(difference) } as const;
  return { ...what, productId, ofStock: 1, note, place, placeId, orgId, personId, countId, lineId };
}

/** Stock that has been declared lost is not expected to be there. */
export const expectedStock = (db: Db) =>
  db.selectFrom('tool').where('tool.status', 'in', stockStatuses).where('tool.frozen', '=', 0);

export const expectedOn = (db: Db, { place, placeId, productId }: Shelf) =>
  expectedStock(db).where((eb) => eb.and({ place, placeId, productId }));

/** The present book quantities of many lines, by line. */
export async function bookQuantitiesOf(db: Db, lineIds: readonly number[]) {
  const books = new Map<number, number>();
  for (const ids of batches(lineIds)) {
    const book = expectedStock(db)
      .select(({ fn }) => fn.countAll<number>().as('total'))
      .where(sql<boolean>`tool.place = line.place and tool."placeId" = line."placeId"`)
      .where(sql<boolean>`tool."productId" = line."productId"`);
    const lines = db.selectFrom('countLine as line').select(['line.id', book.as('book')]);
    for (const row of await lines.where('line.id', 'in', ids).execute()) books.set(row.id, row.book ?? 0);
  }
  return books;
}

/** Tells for each of a count's lines when its stock last moved, from the count's start until the line was entered. */
export async function movesSince(db: Db, startedAt: number, countId: number) {
  const product = survivorOf('movement.productId');
  const moves = await db
    .selectFrom('movement')
    .select(product.as('productId'))
    .select(['occurredAt', 'fromStatus', 'fromPlace', 'fromPlaceId', 'toStatus', 'toPlace', 'toPlaceId'])
    .where('occurredAt', '>=', startedAt)
    .where(product, 'in', db.selectFrom('countLine').select('productId').where('countId', '=', countId))
    .orderBy('occurredAt', 'desc')
    .execute();
  const byProduct = Map.groupBy(moves, ({ productId }) => productId);
  return ({ place, placeId, productId, countedAt }: Line) =>
    byProduct.get(productId)?.find((move) => {
      const left =
        move.fromPlace === place && move.fromPlaceId === placeId && !!move.fromStatus && isStock(move.fromStatus);
      const came = move.toPlace === place && move.toPlaceId === placeId && isStock(move.toStatus);
      return left !== came && move.occurredAt <= (countedAt ?? Infinity);
    })?.occurredAt;
}

/** What was entered after these lines were counted, but happened before. */
export const lateEntriesOf = (db: Db, lineIds: readonly number[]) =>
  db
    .selectFrom('lateEntry')
    .innerJoin('movement', 'movement.id', 'lateEntry.movementId')
    .selectAll('movement')
    .select(['lineId', 'change'])
    .where('lineId', 'in', lineIds)
    .orderBy('movement.id')
    .execute();

/** How much stock has ever been declared lost from there, leaving out what was rejected. */
export async function declaredLostFrom(db: Db, { place, placeId, productId }: Shelf) {
  const { total } = await db
    .selectFrom('approvalRequest')
    .select(sql<number>`coalesce(sum(quantity), 0)`.as('total'))
    .where((eb) => eb.and({ kind: 'loss', ofStock: 1, place, placeId, productId }))
    .where('status', '!=', 'rejected')
    .executeTakeFirstOrThrow();
  return total;
}

/** Whether a count has brought stock back onto that shelf since `time`. */
export const surplusSince = async (db: Db, shelf: Pick<Row<'approvalRequest'>, keyof Shelf>, time: number) =>
  !!(await db
    .selectFrom('approvalRequest as surplus')
    .innerJoin('countLine', 'countLine.id', 'surplus.lineId')
    .select('surplus.id')
    .where('surplus.netPosted', '>', 0)
    .where('surplus.productId', '=', shelf.productId)
    .where((eb) => eb.and({ 'surplus.place': shelf.place, 'surplus.placeId': shelf.placeId }))
    .where('countLine.countedAt', '>=', time)
    .where('countLine.declaredLost', '>', 0)
    .executeTakeFirst());

/**
 * The free tools to freeze or write off for a line's shortage: a marked product's named ones, else unused ones first.
 * Of those that were there, our own go before consigned ones, as in a take, so that nothing is owed on a guess.
 */
export function toolsForShortage(db: Db, line: Line) {
  const codes = readCodes(line.missingCodes);
  return expectedOn(db, line)
    .selectAll()
    .where('reservedFor', 'is', null)
    .$if(codes.length > 0, (query) => query.where('code', 'in', codes))
    .orderBy(sql`case when status = 'unused' then 0 else 1 end`)
    .orderBy(sql`case when "receivedAt" <= ${line.countedAt ?? 0} then consigned else 2 end`)
    .orderBy('receivedAt')
    .orderBy('id');
}
