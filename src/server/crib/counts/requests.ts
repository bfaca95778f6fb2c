// What losses and count differences share: a stored request, and the tools that it freezes.
import type { Insertable, Updateable } from 'kysely';
import { approvalStatuses, requestFlow, type RequestAction } from '@shared/crib/approvals';
import type { Actor } from '@server/core/auth/actor';
import type { Work } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import type { Db, Row, Tables } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { releaseExcessOf } from '@server/stock/fills/fills';
import { setFrozen } from '@server/stock/ledger/claims';
import type { Tool } from '@server/stock/ledger/position';

export type Request = Row<'approvalRequest'>;
type NewRequest = Omit<Insertable<Tables['approvalRequest']>, 'requesterId' | 'requesterName' | 'requestedAt'>;

export const userIdOf = (actor: Actor) => (actor.kind === 'user' ? actor.id : null);
export const valueOf = (tools: readonly Tool[]) => tools.reduce((total, { cost }) => total + cost, 0);

function announce({ changed }: Work, { orgId, personId }: Request) {
  for (const topic of ['approval', 'stock'] as const) changed(topic, { orgId, ownerId: personId });
}

export async function attachTools({ tx }: Work, requestId: number, tools: readonly Tool[]) {
  for (const batch of batches(tools.map(({ id }) => ({ requestId, toolId: id }))))
    await tx
      .insertInto('requestTool')
      .values(batch)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
}

export async function detachTools({ tx }: Work, requestId: number, tools: readonly Tool[]) {
  for (const ids of batches(tools.map(({ id }) => id)))
    await tx.deleteFrom('requestTool').where('requestId', '=', requestId).where('toolId', 'in', ids).execute();
}

export const toolsOfRequest = (db: Db, requestId: number | null) =>
  db
    .selectFrom('requestTool')
    .innerJoin('tool', 'tool.id', 'requestTool.toolId')
    .selectAll('tool')
    .where('requestId', '=', requestId ?? 0)
    .orderBy('tool.id');

/** Puts a request in the queue and freezes its tools. The caller has locked their product. */
export async function openRequest(work: Work, asked: NewRequest, tools: readonly Tool[]): Promise<Request> {
  const { tx, actor, now } = work;
  const request = await tx
    .insertInto('approvalRequest')
    .values({ ...asked, requesterId: userIdOf(actor), requesterName: actor.name, requestedAt: now })
    .returningAll()
    .executeTakeFirstOrThrow();
  await attachTools(work, request.id, tools);
  await setFrozen(work, tools, true);
  announce(work, request);
  return request;
}

/** Changes a request after a late entry or a void. Its history keeps the quantity that was asked for first. */
export async function reviseRequest(work: Work, id: number, changes: Updateable<Tables['approvalRequest']>) {
  const revised = work.tx
    .updateTable('approvalRequest')
    .set((eb) => ({ ...changes, firstQuantity: eb.fn.coalesce('firstQuantity', 'quantity') }))
    .where('id', '=', id);
  announce(work, await revised.returningAll().executeTakeFirstOrThrow());
}

/** Marks the request whose approval booked a movement that has been voided. A count's figure is then no longer valid. */
export async function markRequestVoided(work: Work, movement: Row<'movement'>) {
  const { id, documentKind, documentId, fromPlaceId, toPlaceId } = movement;
  if (documentId === null) return;
  if (documentKind === 'loss') return reviseRequest(work, documentId, { revision: 'voided' });
  if (documentKind !== 'stockCount') return;
  const request = await work.tx
    .selectFrom('approvalRequest')
    .innerJoin('requestTool', 'requestTool.requestId', 'approvalRequest.id')
    .innerJoin('movementTool as line', 'line.toolId', 'requestTool.toolId')
    .select('approvalRequest.id')
    .where((eb) => eb.and({ countId: documentId, 'line.movementId': id }))
    // A surplus that did not fit was booked into another place than its own.
    .orderBy((eb) => eb('placeId', '=', fromPlaceId ?? toPlaceId), 'desc')
    .orderBy('approvalRequest.id')
    .limit(1)
    .executeTakeFirst();
  if (request) await reviseRequest(work, request.id, { revision: 'voided' });
}

/** Ends a request and unfreezes its tools. An approval's `post` books them, and says how many it booked. */
export async function closeRequest(
  work: Work,
  request: Request,
  { action, note }: { action: RequestAction; note: string },
  post?: (tools: Tool[]) => Promise<number>,
) {
  const { tx, actor, now } = work;
  const status = requestFlow[request.status][action];
  if (!status) {
    const decided = { key: approvalStatuses.label(request.status) };
    throw new Refusal('approval.error.decided', { name: request.deciderName, status: decided });
  }
  const tools = await toolsOfRequest(tx, request.id).execute();
  let posted: number | undefined;
  await setFrozen(work, tools, false, async (freed) => (posted = await post?.(freed)));
  await releaseExcessOf(work, tools);

  const netPosted = (request.kind === 'surplus' ? 1 : -1) * (posted ?? 0) || 0;
  const decision = { deciderName: actor.name, decisionNote: note, decidedAt: now };
  await tx
    .updateTable('approvalRequest')
    .set({ status, ...decision, posted, netPosted, withdrawn: Number(action === 'withdraw') })
    .where('id', '=', request.id)
    .execute();
  announce(work, request);
}
