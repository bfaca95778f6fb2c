// Which count a late entry concerns, and the tools that the count could not find.
import { sql } from 'kysely';
import { survivorOf, withMerged } from '@server/catalogue/merged';
import type { Work } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import type { Db, Row } from '@server/core/db/schema';
import type { Timing } from '@server/stock/ledger/move';
import { notVoided } from '@server/stock/ledger/movements';
import type { Place, Tool, ToolChanges } from '@server/stock/ledger/position';
import type { Shelf } from './lines';
import { lineAmongMerged, type Sign } from './merged-lines';
import { toolsOfRequest } from './requests';

export const shelfAt = ({ place, placeId }: Place, productId: number): Shelf | undefined =>
  (place === 'slot' || place === 'storeroom') && placeId !== null ? { place, placeId, productId } : undefined;

const stage = sql<'counting' | 'submitted' | 'decided'>`case
  when request.status = 'approved' or "stockCount".status = 'finished' then 'decided' else "stockCount".status end`;

/** A counted figure is valid unless its difference was rejected or voided, or its count was cancelled before that was approved. */
const validLines = (db: Db, { place, placeId }: Shelf, productIds: readonly number[]) =>
  db
    .selectFrom('countLine as line')
    .innerJoin('stockCount', 'stockCount.id', 'line.countId')
    .leftJoin('approvalRequest as request', 'request.lineId', 'line.id')
    .selectAll('line')
    .select(['request.id as requestId', 'stockCount.note', stage.as('stage')])
    .select(sql<number>`coalesce(request."netPosted", 0)`.as('netPosted'))
    .$narrowType<{ book: number; counted: number; countedAt: number }>()
    .where('line.productId', 'in', productIds)
    .where((eb) => eb.and({ 'line.placeId': placeId, 'line.place': place }))
    .where('line.counted', 'is not', null)
    .where(sql<boolean>`case when request.status = 'approved' then true else "stockCount".status <> 'cancelled' end`)
    .where('request.status', 'is distinct from', 'rejected')
    .where('request.revision', 'is distinct from', 'voided');

export type ValidLine = Awaited<ReturnType<ReturnType<typeof validLines>['executeTakeFirstOrThrow']>>;

/** A line that was counted under a product since merged goes on under the survivor. */
const onShelf = (line: ValidLine | undefined, { productId }: Shelf) => line && { ...line, productId };

/** The first line that was counted after an entry happened. Later counts need no change: this one had corrected the books. */
export async function firstLineAfter(db: Db, shelf: Shelf, timing: Timing, sign: Sign) {
  const { happenedAt, movementId } = timing;
  const productIds = await withMerged(db, [shelf.productId]);
  const later = validLines(db, shelf, productIds)
    .where((eb) =>
      eb.or([
        ...(happenedAt === undefined ? [] : [eb('line.countedAt', '>', happenedAt)]),
        ...(movementId === undefined ? [] : [eb('line.lastMovementId', '>=', movementId)]),
      ]),
    )
    .orderBy('line.countedAt')
    .orderBy('line.id');
  if (productIds.length === 1) return later.limit(1).executeTakeFirst();
  return onShelf(await lineAmongMerged(db, shelf, await later.execute(), { movementId, sign }), shelf);
}

export async function latestLine(db: Db, shelf: Shelf) {
  const lines = validLines(db, shelf, await withMerged(db, [shelf.productId]));
  return onShelf(
    await lines.orderBy('line.countedAt', 'desc').orderBy('line.id', 'desc').limit(1).executeTakeFirst(),
    shelf,
  );
}

/** The lines of a count that a posting's tools are attached to. */
const postedFor = (countId: number) => sql`select request."lineId" from "movementTool" as posted
  join "requestTool" on "requestTool"."toolId" = posted."toolId"
  join "approvalRequest" as request on request.id = "requestTool"."requestId"
  where posted."movementId" = movement.id and request."countId" = ${countId}`;

/** What a line's difference has booked out of its place, or into it, and has not been voided. */
export const postingsOf = (db: Db, { id, countId, productId, place, placeId }: ValidLine, end: 'from' | 'to') =>
  db
    .selectFrom('movement')
    .where((eb) => eb.and({ documentKind: 'stockCount', documentId: countId }))
    .where(survivorOf('movement.productId'), '=', productId)
    // After a merge, a count may have two lines for one product in one place.
    .where(sql<boolean>`(${id} in (${postedFor(countId)}) or not exists (${postedFor(countId)}))`)
    .where(`${end}Place`, '=', place)
    .where(`${end}PlaceId`, '=', placeId)
    .where(notVoided);

/** Those of them that can still be voided, because none of their tools has moved or been claimed since. */
export const voidablePostings = (db: Db, line: ValidLine, end: 'from' | 'to'): Promise<Row<'movement'>[]> =>
  postingsOf(db, line, end)
    .selectAll()
    .where(
      sql<boolean>`not exists (select 1 from "movementTool" as piece join tool on tool.id = piece."toolId"
        where piece."movementId" = movement.id and (tool."lastMovementId" is distinct from movement.id
          or tool.frozen = 1 or tool."reservedFor" is not null))`,
    )
    .orderBy('id')
    .execute();

/** The tools that the first count after a time has frozen or written off, each as it will be once that is undone. */
export async function missedByCount(
  { db }: Work,
  place: Place,
  productId: number,
  happenedAt: number,
): Promise<Tool[]> {
  const shelf = shelfAt(place, productId);
  const line = shelf && (await firstLineAfter(db, shelf, { happenedAt }, -1));
  if (!line || line.stage === 'counting') return [];
  if (line.stage === 'submitted')
    return (await toolsOfRequest(db, line.requestId).execute()).map((tool) => ({ ...tool, frozen: 0 }));

  const missed: Tool[] = [];
  for (const { id } of await voidablePostings(db, line, 'from')) {
    const pieces = await db
      .selectFrom('movementTool as piece')
      .innerJoin('tool', 'tool.id', 'piece.toolId')
      .selectAll('tool')
      .select('piece.before')
      .where('piece.movementId', '=', id)
      .orderBy('tool.id')
      .execute();
    for (const { before, ...tool } of pieces) missed.push({ ...tool, ...(JSON.parse(before) as ToolChanges) } as Tool);
  }
  return missed;
}

/** A void undoes a mistake, so it dates from when that was made: not from when it was booked, if that was later. */
export async function timingOfVoid(db: Db, movement: Row<'movement'>): Promise<Timing> {
  const { id: movementId, documentKind, documentId, occurredAt } = movement;
  if (documentKind === 'stockCount') return { movementId, happenedAt: occurredAt };
  // A count does not expect the tools that have been declared lost.
  if (documentKind === 'loss')
    return { movementId, happenedAt: (await findRow(db, 'approvalRequest', documentId ?? 0))?.requestedAt };
  const entry = db.selectFrom('lateEntry').select('happenedAt').where('movementId', '=', movementId);
  return { movementId, happenedAt: (await entry.executeTakeFirst())?.happenedAt };
}
