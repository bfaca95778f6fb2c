import { sql } from 'kysely';
import type { Parsed, Produced } from '@shared/core/api/route';
import { approvalEvents, type approvals } from '@shared/crib/approvals';
import type { Reading } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { found } from '@server/core/refusal';
import { lateEntriesOf } from '../counts/lines';
import { listedWith, readKey, visibleTool } from './keys';
import { auditsInScope } from './queue';

type Details = Produced<typeof approvals.details>;
type Step = Details['history'][number];

const stepOf = (event: Step['event'], { recordedAt, actorName, quantity, reason, note }: Row<'movement'>): Step => ({
  event,
  at: recordedAt,
  who: actorName,
  quantity,
  reason: event === 'void' ? null : reason,
  note,
});

/** What became of a tool from one return on, until it went elsewhere. */
async function returnHistory({ db }: Reading, toolId: number, returnMovementId: number) {
  const movements = await db
    .selectFrom('movementTool as line')
    .innerJoin('movement', 'movement.id', 'line.movementId')
    .leftJoin('auditOf', 'auditOf.movementId', 'movement.id')
    .selectAll('movement')
    .select('auditOf.exempt')
    .where('line.toolId', '=', toolId)
    .where('line.movementId', '>=', returnMovementId)
    .orderBy('line.movementId')
    .limit(100)
    .execute();
  const history: Step[] = [];
  for (const movement of movements) {
    const event = approvalEvents.values.find((one) => one === movement.action);
    if (!event || (history.length > 0 && ['return', 'recall', 'found'].includes(event))) break;
    history.push(stepOf(movement.exempt ? 'exempt' : event, movement));
  }
  return history;
}

async function ofWaiting(reading: Reading, toolId: number, movementId: number): Promise<Details> {
  const tool = await visibleTool(reading, toolId);
  const { marked } = found(await findRow(reading.db, 'product', tool.productId));
  const tools = tool.status === 'unconfirmed' ? await listedWith(reading, tool, !!marked) : [tool];
  const history = await returnHistory(reading, toolId, Math.min(tool.returnMovementId ?? movementId, movementId));
  return { codes: tools.map(({ code }) => code), line: null, history };
}

async function ofAudit(reading: Reading, id: number): Promise<Details> {
  const { db, scope } = reading;
  const from = auditsInScope(scope, sql`movement.id = ${id}`);
  const { rows } = await sql<{ returnId: number | null }>`select back.id as "returnId" ${from}`.execute(db);
  const { returnId } = found(rows[0]);
  const tools = await db
    .selectFrom('movementTool as line')
    .innerJoin('tool', 'tool.id', 'line.toolId')
    .select(['tool.id', 'tool.code'])
    .where('line.movementId', '=', id)
    .orderBy('tool.id')
    .execute();
  const history = await returnHistory(reading, found(tools[0]).id, returnId ?? id);
  return { codes: tools.map(({ code }) => code), line: null, history };
}

/** The voids by hand of what a request's approval booked. Those that follow from a late entry have no reason of their own. */
function voidsOf({ db }: Reading, { id, countId }: Row<'approvalRequest'>) {
  const ownMovements = db
    .selectFrom('requestTool')
    .innerJoin('movementTool as line', 'line.toolId', 'requestTool.toolId')
    .select('line.movementId')
    .where('requestId', '=', id);
  return db
    .selectFrom('movement')
    .selectAll()
    .where((eb) => eb.and({ documentKind: countId === null ? 'loss' : 'stockCount', documentId: countId ?? id }))
    .where('reversesId', 'in', ownMovements)
    .where('note', '!=', '')
    .orderBy('id')
    .execute();
}

async function ofRequest(reading: Reading, id: number): Promise<Details> {
  const { db, scope } = reading;
  const request = found(await findRow(db, 'approvalRequest', id));
  scope.require({ orgId: request.orgId, ownerId: request.personId });
  const tools = await db
    .selectFrom('requestTool')
    .innerJoin('tool', 'tool.id', 'requestTool.toolId')
    .select('code')
    .where('requestId', '=', id)
    .orderBy('tool.id')
    .execute();

  const { status, note, decidedAt, deciderName, decisionNote, posted, lineId } = request;
  const quantity = request.firstQuantity ?? request.quantity;
  const history: Step[] = [];
  // One that a late entry caused after its count had ended was never asked for.
  if (decidedAt !== request.requestedAt || status !== 'withoutApproval')
    history.push({ event: 'asked', at: request.requestedAt, who: request.requesterName, quantity, reason: null, note });
  if ((status === 'approved' || status === 'rejected') && decidedAt !== null) {
    const decision = { at: decidedAt, who: deciderName, quantity: posted ?? request.quantity, note: decisionNote };
    history.push({ event: request.withdrawn ? 'withdrawn' : status, reason: null, ...decision });
  }
  for (const entry of lineId === null ? [] : await lateEntriesOf(db, [lineId]))
    history.push({ ...stepOf('lateEntry', entry), action: entry.action });
  history.push(...(await voidsOf(reading, request)).map((movement) => stepOf('void', movement)));
  history.sort((a, b) => a.at - b.at);
  const line = request.lineId === null ? null : found(await findRow(db, 'countLine', request.lineId));
  return { codes: tools.map(({ code }) => code), line, history };
}

export function detailsOf(reading: Reading, { key }: Parsed<typeof approvals.details>) {
  const { source, id, movementId } = readKey(key);
  if (source === 'tool') return ofWaiting(reading, id, movementId);
  return source === 'audit' ? ofAudit(reading, id) : ofRequest(reading, id);
}
