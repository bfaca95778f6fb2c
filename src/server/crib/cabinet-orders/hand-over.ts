import type { Parsed } from '@shared/core/api/route';
import type { newOrders } from '@shared/crib/new-orders';
import type { Work } from '@server/core/context';
import { findRow, lockRows } from '@server/core/db/rows';
import { found, Refusal } from '@server/core/refusal';
import { purposeOfTake } from '@server/production/plans/running-plan';
import { reserveRoom, reserveTools } from '@server/stock/ledger/claims';
import { pickPiles, toolsAt } from '@server/stock/ledger/piles';
import { inSlot, withPerson, type Tool } from '@server/stock/ledger/position';
import { lockSlot, requireOpen, requireServes, slotLabel, visibleSlot } from '@server/stock/slots/slot-access';
import { personActedFor } from '@server/system/users/person';
import { park, takeAgain } from '../loans/loans';
import {
  addLines,
  advance,
  chosenPerson,
  documentOf,
  linesOf,
  openOrder,
  requireLines,
  saveLine,
  stateOf,
  type CabinetOrder,
  type Line,
} from './order';
import { unpromised } from './promised';

export function requireTwoPeople(giverId: number | null, receiverId: number) {
  if (giverId === receiverId) throw new Refusal('workOrder.error.toOneself', {}, { field: 'receiverId' });
}

async function lockProducts({ tx }: Work, lines: readonly { productId: number | null }[]) {
  const ids = lines.flatMap(({ productId }) => productId ?? []);
  const products = new Map((await lockRows(tx, 'product', ids)).map((product) => [product.id, product]));
  return (id: number | null) => found(products.get(id ?? 0));
}

export async function orderHandOver(work: Work, { slotId, lines, ...heading }: Parsed<typeof newOrders.handOver>) {
  requireLines(lines);
  requireTwoPeople(heading.holderId, heading.receiverId);
  const giver = await chosenPerson(work, heading.holderId, 'holderId');
  const slot = await visibleSlot(work, slotId);
  requireOpen(slot);
  if (slot.purpose !== 'holding' && slot.purpose !== 'handover')
    throw new Refusal('workOrder.error.notAHoldingSlot', { slot: slotLabel(slot) }, { field: 'slotId' });
  await requireServes(work.tx, slot, giver);

  const productOf = await lockProducts(work, lines);
  const held = { status: 'inUse', ...withPerson(giver.id) } as const;
  const picked = await pickPiles(
    work,
    lines.map(({ code, ...line }) => ({ ...line, ...held, codes: code ? [code] : null })),
  );
  const tools: Tool[] = [];
  for (const [productId, some] of Map.groupBy(picked, (tool) => tool.productId)) {
    const named = lines.some((line) => line.productId === productId && line.code);
    const wanted = { quantity: some.length, toolIds: named ? some.map(({ id }) => id) : undefined, field: 'lines' };
    tools.push(...(await unpromised(work.tx, { holder: giver, product: productOf(productId), ...wanted })));
  }
  const markedId = (tool: Tool) => (productOf(tool.productId).marked ? tool.id : null);
  const alike = [...Map.groupBy(tools, (tool) => `${tool.productId} ${markedId(tool)}`).values()] as [Tool][];

  const order = await openOrder(work, [slot], { ...heading, type: 'handOver' });
  await reserveRoom(work, order.id, slotId, tools.length);
  await addLines(
    work,
    order,
    alike.map((some) => ({
      slotId,
      productId: some[0].productId,
      quantity: some.length,
      oldToolId: markedId(some[0]),
    })),
  );
  return stateOf(order);
}

async function lockParts(work: Work, order: CabinetOrder) {
  const lines = await linesOf(work.tx, order);
  const productOf = await lockProducts(work, lines);
  const slot = await lockSlot(work.tx, found(lines[0]).slotId);
  requireOpen(slot);
  return { lines, productOf, slot };
}

const ofLine = (tools: ReturnType<typeof toolsAt>, { productId, oldToolId }: Line) =>
  oldToolId ? tools.where('id', '=', oldToolId) : tools.where('productId', '=', productId ?? 0);

/** The giver puts in what they still hold of each line. It stays theirs, reserved, until the receiver comes. */
export const depositForHandOver = (work: Work, { id }: { id: number }) =>
  advance(work, id, 'deposit', async (order) => {
    const { tx } = work;
    const person = await personActedFor(work, order.holderId);
    const { lines, productOf, slot } = await lockParts(work, order);
    const loan = { person, to: inSlot(slot.id), personal: true, document: documentOf(order) };
    let [quantity, short] = [0, false];
    for (const line of lines) {
      const held = ofLine(toolsAt(tx, withPerson(person.id), 'inUse'), line);
      const tools = await held.limit(line.quantity).execute();
      short ||= tools.length < line.quantity;
      if (tools.length === 0) continue;
      await reserveTools(work, order.id, await park(work, tools, { ...loan, product: productOf(line.productId) }));
      await saveLine(work, line, { deposited: tools.length });
      quantity += tools.length;
    }
    if (quantity === 0) throw new Refusal('workOrder.error.nothingToHandOver', { person: person.nickName });
    return { subject: slotLabel(slot), quantity, mismatch: short && { cause: 'shortfall' } };
  });

export const pickUpHandOver = (work: Work, { id }: { id: number }) =>
  advance(work, id, 'pickUp', async (order) => {
    const { tx } = work;
    const person = found(await findRow(tx, 'user', order.receiverId));
    const { lines, productOf, slot } = await lockParts(work, order);
    const { machineId } = await purposeOfTake(work, person.id, {});
    const waiting = tx.selectFrom('tool').selectAll().where('reservedFor', '=', order.id).orderBy('id');
    let [quantity, short] = [0, false];
    for (const line of lines) {
      const tools = await ofLine(waiting, line).execute();
      await takeAgain(work, tools, {
        person,
        machineId,
        product: productOf(line.productId),
        document: documentOf(order),
      });
      await saveLine(work, line, { done: tools.length });
      short ||= tools.length < line.deposited;
      quantity += tools.length;
    }
    if (quantity === 0) throw new Refusal('workOrder.error.reservedGone');
    return { subject: slotLabel(slot), quantity, mismatch: short && { cause: 'shortfall' } };
  });
