// Changing an accepted order's quantity, due date, priority and workshop.
import type { Parsed } from '@shared/core/api/route';
import { priorities } from '@shared/production/flow';
import { changeable, type orderActions } from '@shared/production/order-actions';
import { surplusOf } from '@shared/production/quantities';
import type { Reading, Work } from '@server/core/context';
import { findRow, insertRow, requireVersion, saveEdit } from '@server/core/db/rows';
import { found, Refusal } from '@server/core/refusal';
import {
  announceToWorkshops,
  lockOrder,
  ownerOf,
  recordEvent,
  requireAllowed,
  requireWorkshop,
  stepsOf,
  type ProductionOrder,
} from '../order-access';
import { cutPlans } from './cut-plans';

type Form = Parsed<typeof orderActions.change>;
type Demand = Pick<ProductionOrder, (typeof changeable)[number]>;

const demandOf = ({ quantity, dueDate, priority, orgId }: Demand) => ({ quantity, dueDate, priority, orgId });

/** Refuses a change that cannot be made, and else gives the order as it would be. It stores nothing. */
export async function checkChange(reading: Reading, order: ProductionOrder, form: Form): Promise<ProductionOrder> {
  reading.scope.require(ownerOf(order));
  requireAllowed(order, 'change');
  requireVersion(order, form.version);
  const { quantity = order.quantity, dueDate = order.dueDate, priority = order.priority, orgId = order.orgId } = form;
  const changed = { ...order, quantity, dueDate, priority, orgId };
  if (changeable.every((field) => changed[field] === order[field])) throw new Refusal('orderChange.error.nothing');
  // Whatever is stocked or shipped is among these.
  const made = order.reported - order.rejected;
  if (quantity !== order.quantity && quantity < made)
    throw new Refusal('orderChange.error.belowMade', { code: order.code, made }, { field: 'quantity' });
  if (orgId !== order.orgId) await requireWorkshop(reading, orgId);
  return changed;
}

/** The values as the timeline names them. */
const inWords = async ({ db }: Reading, { quantity, dueDate, priority, orgId }: Demand) => ({
  quantity,
  dueDate,
  priority: { key: priorities.label(priority) },
  orgId: found(await findRow(db, 'org', orgId)).name,
});

async function lowerQuantity(work: Work, order: ProductionOrder) {
  const steps = await stepsOf(work.tx, order.id);
  await work.tx
    .updateTable('orderStep')
    .set((eb) => ({ goodAtCut: eb('good', '+', eb.ref('piecesOut')) }))
    .where('orderId', '=', order.id)
    .execute();
  await cutPlans(work, order, steps);
  for (const surplus of surplusOf(order, steps)) await recordEvent(work, order, 'surplus', surplus);
}

/** A lower quantity cuts plans. No plan is moved or added. */
export async function changeOrder(work: Work, form: Form) {
  const { tx } = work;
  const before = await lockOrder(work, form.id);
  const order = await checkChange(work, before, form);
  // Those who are about to lose sight of it must hear of that too.
  work.changed('production', ownerOf(before));
  await announceToWorkshops(work, before);

  await saveEdit(tx, 'productionOrder', { id: order.id }, demandOf(order));
  // The request follows, so that it shows what is wanted now, and asks for that again if the order is deleted.
  await saveEdit(tx, 'productionWorkOrder', { id: order.workOrderId }, demandOf(order));
  await insertRow(tx, 'formerDemand', { workOrderId: order.workOrderId, ...demandOf(before) });
  if (order.quantity < before.quantity) await lowerQuantity(work, order);

  const [from, to] = [await inWords(work, before), await inWords(work, order)];
  // The timeline shows the newest first.
  for (const field of changeable.toReversed().filter((name) => order[name] !== before[name])) {
    const facts = { field: { key: `orderChange.field.${field}` as const }, from: from[field], to: to[field] };
    await recordEvent(work, order, 'changed', facts, form.reason);
  }
}
