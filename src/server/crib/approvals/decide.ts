// Approving and rejecting losses and count differences.
import type { Parsed } from '@shared/core/api/route';
import { approvalKinds, mostWrittenOff, type approvals } from '@shared/crib/approvals';
import type { Work } from '@server/core/context';
import { findRow, lockRow, lockRows } from '@server/core/db/rows';
import { found, Refusal } from '@server/core/refusal';
import { moveTools } from '@server/stock/ledger/move';
import { gone, type Tool } from '@server/stock/ledger/position';
import { settleCount } from '../counts/counts';
import { surplusSince } from '../counts/lines';
import { postShortage, postSurplus } from '../counts/post';
import { closeRequest, type Request } from '../counts/requests';
import { readKeys, requireNotOwn } from './keys';

type Named = Pick<Parsed<typeof approvals.approve>, 'keys' | 'shown'>;

function requireAsShown({ kind, quantity }: Request, shown: Named['shown']) {
  if (shown && (shown.kind !== kind || shown.quantity !== quantity))
    throw new Refusal('approval.error.revised', { kind: { key: approvalKinds.label(kind) }, quantity });
}

/** Locks counts, then products, as everything that changes a request does. Each count settles when its last is decided. */
async function decideEach(work: Work, { keys, shown }: Named, decide: (request: Request) => Promise<void>) {
  const { tx, scope } = work;
  const seen: Request[] = [];
  for (const { id } of readKeys(keys, 'request')) {
    const request = found(await findRow(tx, 'approvalRequest', id));
    scope.require({ orgId: request.orgId, ownerId: request.personId });
    await requireNotOwn(work, 'cutter:approval:approve', request.personId, request.requesterId);
    seen.push(request);
  }
  const [countIds, productIds] = [seen.flatMap(({ countId }) => countId ?? []), seen.map(({ productId }) => productId)];
  const counts = await lockRows(tx, 'stockCount', countIds);
  await lockRows(tx, 'product', productIds);

  // Shortages make room for surpluses.
  const inOrder = seen.sort((a, b) => Number(a.kind === 'surplus') - Number(b.kind === 'surplus') || a.id - b.id);
  for (const { id } of inOrder) {
    const request = await lockRow(tx, 'approvalRequest', id);
    requireAsShown(request, shown);
    await decide(request);
  }
  for (const count of counts) await settleCount(work, count);
}

async function postLoss(work: Work, { id, personId, note }: Request, tools: readonly Tool[]) {
  const to = { status: 'lost', ...gone } as const;
  await moveTools(work, tools, { action: 'lose', to, holderId: personId, note, document: { kind: 'loss', id } });
  return tools.length;
}

async function requireWithinWriteOffLimit({ tx }: Work, keys: readonly string[]) {
  const ids = readKeys(keys, 'request').map(({ id }) => id);
  const requests = await tx.selectFrom('approvalRequest').select('quantity').where('id', 'in', ids).execute();
  const total = requests.reduce((sum, { quantity }) => sum + quantity, 0);
  // One that late entries have taken past the limit must still have a way to be approved.
  if (total > mostWrittenOff && requests.length > 1)
    throw new Refusal('approval.error.tooManyAtOnce', { total, limit: mostWrittenOff });
}

export async function approveRequests(
  work: Work,
  { keys, shown, storeroomId, note }: Parsed<typeof approvals.approve>,
) {
  let unposted = 0;
  const overflow = new Map<string, number>();

  async function post(request: Request, frozen: Tool[]) {
    if (request.kind === 'loss') return postLoss(work, request, frozen);
    if (request.kind === 'shortage') {
      const posted = await postShortage(work, request, frozen);
      unposted += request.quantity - posted;
      return posted;
    }
    const rest = await postSurplus(work, request, storeroomId);
    if (rest) overflow.set(rest.place, (overflow.get(rest.place) ?? 0) + rest.quantity);
    return request.quantity;
  }

  await requireWithinWriteOffLimit(work, keys);
  await decideEach(work, { keys, shown }, (request) =>
    closeRequest(work, request, { action: 'approve', note }, (frozen) => post(request, frozen)),
  );
  return { unposted, overflow: [...overflow].map(([place, quantity]) => ({ place, quantity })) };
}

export const rejectRequests = (work: Work, { keys, shown, note }: Parsed<typeof approvals.reject>) =>
  decideEach(work, { keys, shown }, async (request) => {
    await closeRequest(work, request, { action: 'reject', note });
    // The surplus may be these very tools, which would then be on the books twice.
    if (request.kind === 'loss' && request.ofStock && (await surplusSince(work.tx, request, request.requestedAt)))
      throw new Refusal('count.error.surplusBooked');
  });
