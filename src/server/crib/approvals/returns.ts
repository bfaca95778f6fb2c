// The auditor's decisions on what the queue lists.
import type { Parsed } from '@shared/core/api/route';
import type { approvals } from '@shared/crib/approvals';
import { fitsReason, reasonOf } from '@shared/stock/wear';
import { requirePermission } from '@server/core/auth/actor';
import type { Work } from '@server/core/context';
import { lockRow, lockRows } from '@server/core/db/rows';
import { found, Refusal } from '@server/core/refusal';
import { slotIdOf, type Tool } from '@server/stock/ledger/position';
import { lockVisibleSlot } from '@server/stock/slots/slot-access';
import { scopeFor } from '@server/system/access/data-scope';
import { failAudit, passAudit, requireFittingReason } from '../loans/audit';
import { collectTools } from '../returns/collect';
import { listedWith, readKeys, requireNotOwn, visibleTool } from './keys';
import { requestLoss } from './losses';

/** Locks the products, and gives each entry's tools. A partial decision includes the first, so its key cannot be used twice. */
async function lockReturns(work: Work, keys: readonly string[], quantity: number | null | undefined) {
  const named = readKeys(keys, 'tool');
  const productIds: number[] = [];
  for (const { id } of named) productIds.push((await visibleTool(work, id)).productId);
  const products = await lockRows(work.tx, 'product', productIds);

  const entries = [];
  for (const { id, movementId } of named) {
    const first = await lockRow(work.tx, 'tool', id);
    const product = found(products.find((one) => one.id === first.productId));
    const tools = await listedWith(work, first, !!product.marked);
    if (first.lastMovementId !== movementId || tools[0]?.id !== id) throw new Refusal('approval.error.changed');
    if (quantity != null && quantity > tools.length)
      throw new Refusal('approval.error.tooMany', { available: tools.length }, { field: 'quantity' });
    entries.push({ product, first, tools: tools.slice(0, quantity ?? undefined) });
  }
  return entries;
}

async function collect(work: Work, tools: readonly Tool[], storeroomId: number) {
  requirePermission(work.actor, 'cutter:returns:collect');
  const collecting = { ...work, scope: await scopeFor(work.tx, work.actor, 'cutter:returns:collect') };
  const slotIds = [...new Set(tools.flatMap((tool) => slotIdOf(tool) ?? []))].sort((a, b) => a - b);
  for (const slotId of slotIds) await lockVisibleSlot(collecting, slotId);

  const inSlots = tools.filter(({ place }) => place === 'slot');
  const { place } = await collectTools(collecting, inSlots, storeroomId);
  return inSlots.length > 0 ? place : '';
}

export async function passReturns(work: Work, input: Parsed<typeof approvals.pass>) {
  const { keys, quantity, wear, storeroomId, note } = input;
  const passed: Tool[] = [];
  for (const { product, first, tools } of await lockReturns(work, keys, quantity)) {
    await requireNotOwn(work, 'cutter:approval:audit', first.returnerId);
    const reason = reasonOf(input) ?? first.returnReason;
    if (wear && !fitsReason(wear, reason)) throw new Refusal('tool.error.regrindOrScrap', {}, { field: 'reason' });
    requireFittingReason(product, reason);
    passed.push(...(await passAudit(work, tools, reason, work.actor.id, { note, wear })));
  }
  work.changed('approval');
  return { tools: passed, place: storeroomId === null ? '' : await collect(work, passed, storeroomId) };
}

export async function failReturns(work: Work, { keys, quantity, note }: Parsed<typeof approvals.fail>) {
  const failed: Tool[] = [];
  for (const { first, tools } of await lockReturns(work, keys, quantity)) {
    await requireNotOwn(work, 'cutter:approval:audit', first.returnerId);
    failed.push(...(await failAudit(work, tools, work.actor.id, note)));
  }
  work.changed('approval');
  return { tools: failed, place: '' };
}

export async function loseReturn(work: Work, { key, quantity, note }: Parsed<typeof approvals.lose>) {
  const [entry] = await lockReturns(work, [key], quantity);
  return requestLoss(work, found(entry).tools, note);
}
