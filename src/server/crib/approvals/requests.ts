// What losses and count differences share: a stored request, and the tools that it freezes.
import type { Insertable } from 'kysely';
import { approvalStatuses, requestFlow, type RequestAction } from '@shared/crib/approval-flow';
import type { Actor } from '@server/core/auth/actor';
import type { Work } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import type { Row, Tables } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import type { Tool } from '../ledger/position';
import { releaseSurplus } from '../plans/plans';

export type Request = Row<'approvalRequest'>;
type Asked = Omit<Insertable<Tables['approvalRequest']>, 'requesterId' | 'requesterName' | 'requestedAt'>;

export const userIdOf = (actor: Actor) => (actor.kind === 'user' ? actor.id : null);
export const valueOf = (tools: readonly Tool[]) => tools.reduce((total, { cost }) => total + cost, 0);

function announce({ changed }: Work, { orgId, personId }: Request) {
  for (const topic of ['approval', 'stock'] as const) changed(topic, { orgId, ownerId: personId });
}

export async function attachTools({ tx }: Work, requestId: number, tools: readonly Tool[]) {
  for (const batch of batches(tools.map(({ id }) => ({ requestId, toolId: id }))))
    await tx.insertInto('requestTool').values(batch).execute();
}

const toolIdsOf = ({ tx }: Work, requestId: number) =>
  tx.selectFrom('requestTool').select('toolId').where('requestId', '=', requestId);

/** Puts a request in the queue and freezes its tools. The caller has locked their product. */
export async function openRequest(work: Work, asked: Asked, tools: readonly Tool[]): Promise<Request> {
  const { tx, actor, now } = work;
  const request = await tx
    .insertInto('approvalRequest')
    .values({ ...asked, requesterId: userIdOf(actor), requesterName: actor.name, requestedAt: now })
    .returningAll()
    .executeTakeFirstOrThrow();
  await attachTools(work, request.id, tools);
  await tx.updateTable('tool').set({ frozen: 1 }).where('id', 'in', toolIdsOf(work, request.id)).execute();
  announce(work, request);
  return request;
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
  const tools = await tx
    .updateTable('tool')
    .set({ frozen: 0 })
    .where('id', 'in', toolIdsOf(work, request.id))
    .returningAll()
    .execute();
  const posted = await post?.(tools.sort((a, b) => a.id - b.id));
  for (const planId of new Set(tools.map((tool) => tool.planId)))
    if (planId !== null) await releaseSurplus(work, planId);

  const decision = { deciderName: actor.name, decisionNote: note, decidedAt: now };
  await tx
    .updateTable('approvalRequest')
    .set({ status, ...decision, posted, withdrawn: Number(action === 'withdraw') })
    .where('id', '=', request.id)
    .execute();
  announce(work, request);
}
