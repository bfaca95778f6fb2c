// The receiver does the walking. Both tools are booked to their holder, who is usually the same person.
import type { Parsed } from '@shared/core/api/route';
import type { orderSteps } from '@shared/crib/order-steps';
import type { Work } from '@server/core/context';
import { findRow, lockRow } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { Refusal, found } from '@server/core/refusal';
import { lockSlot, requireOpen, requireServes, slotLabel } from '@server/stock/slots/slot-access';
import { inService } from '@server/plant/machines';
import { productLabel } from '@server/catalogue/products';
import { inSlot, withPerson } from '@server/stock/ledger/position';
import { toolsAt } from '@server/stock/ledger/tools-at';
import { deposit, issue } from '../loans/loans';
import { advance, documentOf, linesOf, saveLine, type Line, type CabinetOrder } from './order';

const partsOf = async ({ tx }: Work, order: CabinetOrder) => ({
  line: found((await linesOf(tx, order))[0]),
  person: found(await findRow(tx, 'user', order.holderId ?? 0)),
});

export const takeNewTool = (work: Work, { id }: { id: number }) =>
  advance(work, id, 'takeNew', async (order) => {
    const { tx } = work;
    const { line, person } = await partsOf(work, order);
    const product = await lockRow(tx, 'product', line.productId ?? 0);
    const tool = await lockRow(tx, 'tool', line.newToolId ?? 0);
    if (tool.reservedFor !== order.id) throw new Refusal('workOrder.error.reservedGone');
    if (!product.enabled) throw new Refusal('product.error.disabled', { name: productLabel(product) });
    if (!person.enabled) throw new Refusal('workOrder.error.holderDisabled', { person: person.nickName });
    const slot = await lockSlot(tx, line.slotId);
    requireOpen(slot);
    await requireServes(tx, slot, person);

    const machineId = await inService(tx, order.machineId);
    await issue(work, [tool], { product, person, machineId, document: documentOf(order) });
    return { subject: slotLabel(slot), quantity: 1 };
  });

/** The one with the given code, else the one on the order. An unmarked piece is as good as another. */
async function oldToolFor({ tx }: Work, line: Line, person: Row<'user'>, code: string | null | undefined) {
  const planned = found(await findRow(tx, 'tool', line.oldToolId ?? 0));
  const named = code ? await tx.selectFrom('tool').selectAll().where('code', '=', code).executeTakeFirst() : planned;
  if (!named) throw new Refusal('tool.error.unknownCode', { code: code ?? '' }, { field: 'oldCode' });
  const product = await lockRow(tx, 'product', named.productId);

  const held = toolsAt(tx, withPerson(person.id), 'inUse').where('productId', '=', product.id).limit(1);
  let tool = await held.where('id', '=', named.id).executeTakeFirst();
  if (!code && !product.marked) tool ??= await held.where('id', '!=', line.newToolId ?? 0).executeTakeFirst();
  if (!tool && code) throw new Refusal('tool.error.notHeldBy', { code, person: person.nickName }, { field: 'oldCode' });
  if (!tool) throw new Refusal('workOrder.error.oldToolGone', { person: person.nickName });
  const asPlanned = product.marked ? tool.id === planned.id : product.id === planned.productId;
  return { product, tool, instead: asPlanned ? undefined : `${planned.code} → ${tool.code}` };
}

export const depositOldTool = (work: Work, { id, reason, oldCode, missing }: Parsed<typeof orderSteps.depositOld>) =>
  advance(work, id, 'depositOld', async (order) => {
    const { line, person } = await partsOf(work, order);
    if (missing) return { quantity: 0, mismatch: { cause: 'oldToolMissing' } };
    if (line.oldSlotId === null) {
      if (oldCode) throw new Refusal('tool.error.consumed', {}, { field: 'oldCode' });
      await saveLine(work, line, { done: 1 });
      return {};
    }

    const { product, tool, instead } = await oldToolFor(work, line, person, oldCode);
    const slot = await lockSlot(work.tx, line.oldSlotId);
    requireOpen(slot);
    const changes = { reason: reason ?? order.reason ?? 'scrap' };
    const document = documentOf(order);
    await deposit(work, [tool], { action: 'return', to: inSlot(slot.id), ...changes, person, product, document });
    await saveLine(work, line, { done: 1, oldToolId: tool.id });
    const mismatch = !!instead && ({ cause: 'otherOldTool', note: instead } as const);
    return { subject: slotLabel(slot), quantity: 1, changes, mismatch };
  });
