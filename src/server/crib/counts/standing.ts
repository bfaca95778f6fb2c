// Which count a late entry concerns, and the tools that the count could not find.
import { sql } from 'kysely';
import type { ToolCondition, ToolStatus } from '@shared/stock/tool-flow';
import type { Work } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import type { Db, Row } from '@server/core/db/schema';
import { found } from '@server/core/refusal';
import { slotInScope, slotsWithCabinet } from '@server/stock/slots/slot-access';
import { notVoided } from '@server/stock/ledger/movements';
import type { Place, Tool, ToolChanges } from '@server/stock/ledger/position';
import { releaseForSlip } from '@server/stock/ledger/release';
import type { Shelf } from './book';

/** When an entry really happened. For a void, that is when the mistake was made. */
export interface Timing {
  /** A line that was counted after this time has seen its effect. */
  happenedAt?: number;
  /** So has a line that was counted when this movement was already in the books. */
  movementId?: number;
}

export const shelfAt = ({ place, placeId }: Place, productId: number): Shelf | undefined =>
  (place === 'slot' || place === 'storeroom') && placeId !== null ? { place, placeId, productId } : undefined;

const stage = sql<'counting' | 'submitted' | 'decided'>`case
  when request.status = 'approved' or "stockCount".status = 'finished' then 'decided' else "stockCount".status end`;

/** A figure stands unless its difference was rejected or voided, or its count was cancelled before that was approved. */
const standingLines = (db: Db, { place, placeId, productId }: Shelf) =>
  db
    .selectFrom('countLine as line')
    .innerJoin('stockCount', 'stockCount.id', 'line.countId')
    .leftJoin('approvalRequest as request', 'request.lineId', 'line.id')
    .selectAll('line')
    .select(['request.id as requestId', 'stockCount.note', stage.as('stage')])
    .select(sql<number>`coalesce(request."netPosted", 0)`.as('netPosted'))
    .$narrowType<{ book: number; counted: number; countedAt: number }>()
    .where((eb) => eb.and({ 'line.productId': productId, 'line.placeId': placeId, 'line.place': place }))
    .where('line.counted', 'is not', null)
    .where(sql<boolean>`case when request.status = 'approved' then true else "stockCount".status <> 'cancelled' end`)
    .where('request.status', 'is distinct from', 'rejected')
    .where('request.revision', 'is distinct from', 'voided');

export type StandingLine = Awaited<ReturnType<ReturnType<typeof standingLines>['executeTakeFirstOrThrow']>>;

/** The first figure that has seen an entry's effect. Later counts began from books that this one had put right. */
export const firstLineAfter = (db: Db, shelf: Shelf, { happenedAt, movementId }: Timing) =>
  standingLines(db, shelf)
    .where((eb) =>
      eb.or([
        ...(happenedAt === undefined ? [] : [eb('line.countedAt', '>', happenedAt)]),
        ...(movementId === undefined ? [] : [eb('line.lastMovementId', '>=', movementId)]),
      ]),
    )
    .orderBy('line.countedAt')
    .orderBy('line.id')
    .limit(1)
    .executeTakeFirst();

export const latestLine = (db: Db, shelf: Shelf) =>
  standingLines(db, shelf).orderBy('line.countedAt', 'desc').orderBy('line.id', 'desc').limit(1).executeTakeFirst();

/** What a line's difference has booked out of its place, or into it, and has not been voided. */
export const postingsOf = (db: Db, { countId, productId, place, placeId }: StandingLine, end: 'from' | 'to') =>
  db
    .selectFrom('movement')
    .where((eb) => eb.and({ documentKind: 'stockCount', documentId: countId, productId }))
    .where(`${end}Place`, '=', place)
    .where(`${end}PlaceId`, '=', placeId)
    .where(notVoided);

/** Those of them that can still be voided, because none of their tools has moved or been claimed since. */
export const voidablePostings = (db: Db, line: StandingLine, end: 'from' | 'to'): Promise<Row<'movement'>[]> =>
  postingsOf(db, line, end)
    .selectAll()
    .where(
      sql<boolean>`not exists (select 1 from "movementTool" as piece join tool on tool.id = piece."toolId"
        where piece."movementId" = movement.id and (tool."lastMovementId" is distinct from movement.id
          or tool.frozen = 1 or tool."reservedFor" is not null))`,
    )
    .orderBy('id')
    .execute();

export const toolsOfRequest = (db: Db, requestId: number | null) =>
  db
    .selectFrom('requestTool')
    .innerJoin('tool', 'tool.id', 'requestTool.toolId')
    .selectAll('tool')
    .where('requestId', '=', requestId ?? 0)
    .orderBy('tool.id');

/** The tools that a line has frozen or written off, each as it will be once that is undone. */
async function missedBy(db: Db, line: StandingLine): Promise<Tool[]> {
  if (line.stage === 'counting') return [];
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

async function isInScope({ tx, scope }: Work, { place, placeId }: Shelf) {
  if (place === 'storeroom') return scope.covers(found(await findRow(tx, 'storeroom', placeId)));
  const slot = slotsWithCabinet(tx).select('slot.id').where('slot.id', '=', placeId).where(slotInScope(scope));
  return !!(await slot.executeTakeFirst());
}

interface Wanted extends Place {
  productId: number;
  quantity: number;
  statuses: readonly ToolStatus[];
  condition?: ToolCondition | null;
  codes?: readonly string[] | null;
  occurredAt?: number | null;
}

/**
 * The tools that a late entry is about: first those that a count has missed since, then the free ones, then any
 * that a plan has set aside. Booking the entry brings the missed ones back.
 */
export async function missedFirst(work: Work, wanted: Wanted, free: readonly Tool[], taken?: ReadonlySet<number>) {
  const { statuses, condition, codes, quantity } = wanted;
  const happenedAt = wanted.occurredAt ?? work.late?.happenedAt;
  const shelf = shelfAt(wanted, wanted.productId);
  const line = happenedAt !== undefined && shelf && (await firstLineAfter(work.tx, shelf, { happenedAt }));
  const missed = (line && (await isInScope(work, line)) ? await missedBy(work.tx, line) : []).filter(
    (tool) =>
      statuses.includes(tool.status) &&
      (!condition || tool.condition === condition) &&
      (!codes?.length || codes.includes(tool.code)),
  );
  const missedIds = new Set(missed.map(({ id }) => id));
  const picked = [...missed, ...free.filter(({ id }) => !missedIds.has(id))]
    .filter(({ id }) => !taken?.has(id))
    .slice(0, quantity);
  const lacking = quantity - picked.length;
  if (lacking === 0 || happenedAt === undefined || codes?.length || !shelf || !(await isInScope(work, shelf)))
    return picked;
  const spokenFor = new Set([...(taken ?? []), ...picked.map(({ id }) => id)]);
  return [...picked, ...(await releaseForSlip(work, { ...wanted, quantity: lacking }, spokenFor))];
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
