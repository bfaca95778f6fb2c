import type { Parsed } from '@shared/core/api/route';
import type { losses } from '@shared/crib/losses';
import type { Pile } from '@shared/stock/piles';
import { canMove, isStock, toolStatuses, type ToolStatus } from '@shared/stock/tool-flow';
import { can } from '@server/core/auth/actor';
import type { Work } from '@server/core/context';
import { findRow, lockRow } from '@server/core/db/rows';
import { found, Refusal } from '@server/core/refusal';
import { requireFree } from '@server/stock/ledger/book';
import { chosenStoreroom, pickPiles, toolInScope, toolOrg, toolsWithPlace } from '@server/stock/ledger/piles';
import { inStoreroom, type Tool } from '@server/stock/ledger/position';
import { scopeFor } from '@server/system/access/data-scope';
import { openRequest, userIdOf, valueOf } from '../counts/requests';
import { requireFittingReason } from '../loans/audit';
import { deposit } from '../loans/loans';

const heldStatuses: readonly ToolStatus[] = ['inUse', 'personalStorage'];

/** Who answers for a tool where it is. Nobody does for stock, or once their return has passed. */
function answerableFor({ status, holderId, returnerId }: Tool) {
  if (status === 'unconfirmed') return returnerId;
  return heldStatuses.includes(status) ? holderId : null;
}

const ownershipOf = ({ tx }: Work, { id }: Tool) =>
  toolsWithPlace(tx)
    .select([toolOrg.as('orgId'), 'tool.holderId as ownerId'])
    .where('tool.id', '=', id)
    .executeTakeFirstOrThrow();

/** Asks for tools of one product, all in one position, to be written off. They are frozen until it is decided. */
export async function requestLoss(work: Work, tools: readonly Tool[], note: string) {
  const { tx, actor } = work;
  const [first] = tools as [Tool];
  const { productId, status, place, placeId } = first;
  if (!canMove(status, 'lose', 'lost'))
    throw new Refusal('loss.error.wrongStatus', { status: { key: toolStatuses.label(status) } });
  requireFree(tools, null);

  const people = new Set(tools.map(answerableFor));
  if (people.size > 1) throw new Refusal('loss.error.severalHolders');
  const personId = answerableFor(first);
  const ownership = await ownershipOf(work, first);
  if (!heldStatuses.includes(status) || personId !== userIdOf(actor)) {
    if (!can(actor, 'cutter:tool:onBehalf')) throw new Refusal('loss.error.notYours', {}, { code: 403 });
    (await scopeFor(tx, actor, 'cutter:tool:onBehalf')).require(ownership);
  }

  const what = { productId, quantity: tools.length, value: valueOf(tools), ofStock: Number(isStock(status)) };
  return openRequest(work, { kind: 'loss', ...what, place, placeId, orgId: ownership.orgId, personId, note }, tools);
}

/** A pile passes over frozen and reserved tools. Where they are why it is too small, that is the cause to give. */
async function requireUnclaimed({ tx, scope }: Work, { productId, status, place, placeId, holderId, condition }: Pile) {
  const claimed = await toolsWithPlace(tx)
    .selectAll('tool')
    .where((eb) => eb.and({ 'tool.productId': productId, 'tool.status': status, place, placeId }))
    .where((eb) => eb.and({ holderId: holderId ?? undefined, condition: condition ?? undefined }))
    .where(toolInScope(scope))
    .where((eb) => eb.or([eb('tool.frozen', '=', 1), eb('reservedFor', 'is not', null)]))
    .orderBy('tool.frozen')
    .orderBy('tool.id')
    .limit(1)
    .execute();
  requireFree(claimed, null);
}

export async function declareLost(work: Work, { note, ...pile }: Parsed<typeof losses.declare>) {
  const tools = await pickPiles(work, [pile]).catch(async (error: unknown) => {
    if (error instanceof Refusal && error.key === 'tool.error.pileTooSmall') await requireUnclaimed(work, pile);
    throw error;
  });
  return requestLoss(work, tools, note);
}

/** A lost tool that turns up goes to a storeroom, and is audited like any return. */
export async function findLost(work: Work, { code, storeroomId, reason, note }: Parsed<typeof losses.found>) {
  const { tx } = work;
  const seen = await tx.selectFrom('tool').selectAll().where('code', '=', code).executeTakeFirst();
  if (!seen) throw new Refusal('tool.error.unknownCode', { code });
  const product = await lockRow(tx, 'product', seen.productId);
  const tool = await lockRow(tx, 'tool', seen.id);
  work.scope.require(await ownershipOf(work, tool));
  if (tool.status !== 'lost')
    throw new Refusal('loss.error.notLost', { code, status: { key: toolStatuses.label(tool.status) } });
  requireFittingReason(product, reason);

  const storeroom = await chosenStoreroom(work, storeroomId);
  const { holderId } = found(await findRow(tx, 'movement', tool.lastMovementId ?? 0));
  const person = holderId === null ? null : found(await findRow(tx, 'user', holderId));
  const to = inStoreroom(storeroom.id);
  const tools = await deposit(work, [tool], { action: 'found', to, reason, person, product, note });
  return { tools, place: storeroom.name };
}
