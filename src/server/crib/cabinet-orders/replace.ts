import { sql } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import type { newOrders } from '@shared/crib/new-orders';
import type { orderSteps } from '@shared/crib/order-steps';
import type { Work } from '@server/core/context';
import { chosenRow, findRow, lockRow } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { found, Refusal } from '@server/core/refusal';
import { inService } from '@server/plant/machines';
import { jobOfTake } from '@server/production/plans/job-choice';
import { calibratedFirst, requireCalibrated } from '@server/stock/gauges/state';
import { reserveRoom, reserveTools } from '@server/stock/ledger/claims';
import { requireEnabledProduct, toolsAt } from '@server/stock/ledger/piles';
import { inSlot, withPerson } from '@server/stock/ledger/position';
import {
  lockSlot,
  ownerOfSlot,
  requireOpen,
  requireServes,
  slotLabel,
  slotsWithCabinet,
  visibleSlot,
  type Slot,
} from '@server/stock/slots/slot-access';
import { hasRoomFor } from '@server/stock/slots/slot-figures';
import { personActedFor } from '@server/system/users/person';
import { deposit, issue } from '../loans/loans';
import {
  addLines,
  advance,
  chosenPerson,
  chosenReturnSlot,
  documentOf,
  linesOf,
  openOrder,
  saveLine,
  stateOf,
  type CabinetOrder,
  type Line,
} from './order';
import { unpromised } from './promised';

type Replacement = Parsed<typeof newOrders.replace>;

/** A cabinet order's new-tool slot is bound to no product, so there it is that of the oldest tool unless one is named. */
async function newToolIn(work: Work, slot: Slot, productId: number | null) {
  const { tx } = work;
  const free = toolsAt(tx, inSlot(slot.id), 'unused').limit(1);
  const none = new Refusal('workOrder.error.noNewTool', { slot: slotLabel(slot) }, { field: 'newSlotId' });
  const wanted = productId ?? slot.productId ?? (await free.executeTakeFirst())?.productId;
  if (!wanted) throw none;
  const product = await lockRow(tx, 'product', wanted);
  requireEnabledProduct(product);
  const tool = await calibratedFirst(work, product, free.where('productId', '=', wanted)).executeTakeFirst();
  if (!tool) throw none;
  requireCalibrated(work, product, [tool]);
  return { product, tool };
}

/** A consumable left the books when it was taken, so there is nothing to bring back. */
async function oldToolOf({ tx }: Work, holder: Row<'user'>, product: Row<'product'>, id: number | null) {
  if (!id && product.kind === 'consumable') return undefined;
  const field = 'oldToolId';
  const none = new Refusal('workOrder.error.noOldTool', { person: holder.nickName }, { field });
  const named = id ? await findRow(tx, 'tool', id) : undefined;
  if (id && (named?.status !== 'inUse' || named.placeId !== holder.id)) throw none;
  const old = named ? await lockRow(tx, 'product', named.productId) : product;
  const [tool] = await unpromised(tx, { holder, product: old, quantity: 1, toolIds: named && [named.id], field });
  if (!tool) throw none;
  return tool;
}

/** In the new tool's cabinet or those joined to it: a slot set apart for such tools, else a return slot. */
async function roomForOld(work: Work, near: Slot, { oldSlotId, reason }: Replacement) {
  if (oldSlotId) return (await chosenReturnSlot(work, oldSlotId, 'oldSlotId')).id;
  const cabinet = found(await findRow(work.tx, 'cabinet', near.cabinetId));
  const purposes = reason === 'scrap' ? (['scrap', 'oldTool'] as const) : (['oldTool'] as const);
  const slot = await slotsWithCabinet(work.tx)
    .select('slot.id')
    .where(sql`coalesce(cabinet."mainCabinetId", cabinet.id)`, '=', cabinet.mainCabinetId ?? cabinet.id)
    .where((eb) => eb.and({ 'slot.enabled': 1, 'slot.retired': 0, 'cabinet.enabled': 1 }))
    .where((eb) => eb.or([eb('slot.side', '=', 'return'), eb('slot.purpose', 'in', purposes)]))
    .where(hasRoomFor(1))
    .orderBy((eb) => eb('slot.purpose', '=', purposes[0]), 'desc')
    .orderBy((eb) => eb('slot.side', '=', 'return'))
    .orderBy('slot.id')
    .executeTakeFirst();
  if (!slot) throw new Refusal('tool.error.noReturnRoom', { wanted: 1 }, { field: 'oldSlotId' });
  return slot.id;
}

export async function orderReplacement(work: Work, form: Replacement) {
  const { tx } = work;
  const { name, note, receiverId, reason, machineId, accept } = form;
  const holderId = form.holderId ?? receiverId;
  const holder = await chosenPerson(work, holderId, form.holderId ? 'holderId' : 'receiverId');
  if (holderId !== receiverId) await personActedFor(work, holderId);
  if (machineId) work.scope.require(await chosenRow(tx, 'machine', machineId, 'machineId'));
  const slot = await visibleSlot(work, form.newSlotId);
  requireOpen(slot);
  await requireServes(tx, slot, holder);

  const { product, tool } = await newToolIn(work, slot, form.productId);
  const old = await oldToolOf(work, holder, product, form.oldToolId);
  const oldSlotId = old ? await roomForOld(work, slot, form) : null;

  const order = await openOrder(work, [slot], {
    type: 'replace',
    name,
    note,
    receiverId,
    holderId,
    reason,
    machineId,
    accept,
  });
  await reserveTools(work, order.id, [tool]);
  work.changed('stock', ownerOfSlot(slot));
  if (oldSlotId) await reserveRoom(work, order.id, oldSlotId, 1);
  await addLines(work, order, [
    { slotId: slot.id, productId: product.id, quantity: 1, newToolId: tool.id, oldToolId: old?.id, oldSlotId },
  ]);
  return stateOf(order);
}

const partsOf = async ({ tx }: Work, order: CabinetOrder) => ({
  line: found((await linesOf(tx, order))[0]),
  person: found(await findRow(tx, 'user', order.holderId ?? 0)),
});

/** The receiver carries the tools, but both are booked to their holder, who is usually the same person. */
export async function takeNewTool(work: Work, { id }: { id: number }) {
  const state = await advance(work, id, 'takeNew', async (order) => {
    const { tx } = work;
    const { line, person } = await partsOf(work, order);
    const product = await lockRow(tx, 'product', line.productId ?? 0);
    const tool = await lockRow(tx, 'tool', line.newToolId ?? 0);
    if (tool.reservedFor !== order.id) throw new Refusal('workOrder.error.reservedGone');
    requireEnabledProduct(product);
    if (!person.enabled) throw new Refusal('workOrder.error.holderDisabled', { person: person.nickName });
    const slot = await lockSlot(tx, line.slotId);
    requireOpen(slot);
    await requireServes(tx, slot, person);

    const job = await jobOfTake(work, person.id, { machineId: order.machineId ?? undefined, productId: product.id });
    const machineId = await inService(tx, job.machineId);
    const replaces = (await findRow(tx, 'tool', line.oldToolId ?? 0))?.productId === product.id;
    await issue(work, [tool], { product, person, replaces, ...job, machineId, document: documentOf(order) });
    return { subject: slotLabel(slot), quantity: 1 };
  });
  return { ...state, warnings: work.state.takeWarnings };
}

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
