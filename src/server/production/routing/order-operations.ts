// Changing an order's own copy of its operations: by hand, or because its part has changed.
import type { Parsed } from '@shared/core/api/route';
import type { Message } from '@shared/core/i18n/messages';
import { productionOrderStatus } from '@shared/production/flow';
import { routing } from '@shared/production/routing';
import { can } from '@server/core/auth/actor';
import type { Reading, Work } from '@server/core/context';
import { findRow, isReferenced, lockRow, saveEdit } from '@server/core/db/rows';
import type { Db, Row } from '@server/core/db/schema';
import { found, Refusal } from '@server/core/refusal';
import { scopeFor } from '@server/system/access/data-scope';
import { workCalendarOf } from '@server/plant/work-calendar';
import { lastRuns } from '../last-runs';
import {
  announceToWorkshops,
  lockOrder,
  orderInScope,
  orderIsOpen,
  ownerOf,
  recordEvent,
  requireAllowed,
  stepsOf,
  type ProductionOrder,
} from '../order-access';
import { statusByPlans } from '../orders/order-changes';
import {
  checkedRouting,
  differences,
  merged,
  namesIn,
  only,
  saveMachineIds,
  withMachineIds,
  type Routing,
} from './routing';

type Step = Row<'orderStep'> & Routing;

const routedSteps = async (db: Db, orderId: number): Promise<Step[]> =>
  withMachineIds(db, 'orderStep', await stepsOf(db, orderId));

const hasBegun = (step?: Step) => !!step && step.good + step.scrap + step.piecesOut > 0;
const changesHands = (step: Routing, after: Routing) => !step.supplierId !== !after.supplierId;
const seesPrices = ({ actor }: Reading) => can(actor, 'production:part:list');

/** Why an operation cannot be sent out or taken back in, if it cannot. */
async function whyItStays({ tx }: Work, step: Step) {
  if (hasBegun(step)) return step.supplierId ? 'routing.error.begunOutside' : 'routing.error.begunHere';
  const plans = await tx.selectFrom('productionPlan').select('id').where('stepId', '=', step.id).execute();
  for (const { id } of plans) if (await isReferenced(tx, 'outputReport', 'planId', id)) return 'routing.error.reported';
  return undefined;
}

/** Pieces that the next operation has taken can no longer be held for an inspection. */
const isTooLateToInspect = (step: Step, next?: Step) =>
  !!next && next.good + next.scrap + next.piecesOut > step.accepted;

async function saveStep(work: Work, order: ProductionOrder, step: Step, after: Routing) {
  const { tx } = work;
  const { machineIds, ...columns } = after;
  await tx.updateTable('orderStep').set(columns).where('id', '=', step.id).execute();
  await saveMachineIds(work, 'orderStep', step.id, step.machineIds, machineIds);
  if (!changesHands(step, after)) return;

  const supplier = found(await findRow(tx, 'supplier', after.supplierId ?? step.supplierId ?? 0)).name;
  await announceToWorkshops(work, order);
  await tx.deleteFrom('productionPlan').where('stepId', '=', step.id).execute();
  await recordEvent(work, order, after.supplierId ? 'givenToSupplier' : 'takenBackIn', {
    operation: step.name,
    supplier,
  });
}

/** Pieces at a supplier keep an order underway as output does, so that their return can be booked. */
async function followSteps(work: Work, order: ProductionOrder, steps: readonly Step[]) {
  if (order.status === productionOrderStatus.paused) return;
  const status = await statusByPlans(work, order);
  if (status !== order.status && !(status === productionOrderStatus.toPlan && steps.some(hasBegun)))
    await saveEdit(work.tx, 'productionOrder', { id: order.id }, { status });
}

/** Makes a function that words a field's value for the timeline. */
async function wording(db: Db) {
  const [machine, group, supplier] = [
    await namesIn(db, 'machine'),
    await namesIn(db, 'machineGroup'),
    await namesIn(db, 'supplier'),
  ];
  return (values: Routing, field: keyof Routing): string | number | Message => {
    if (field === 'firstPiece' || field === 'inspected') return { key: values[field] ? 'common.yes' : 'common.no' };
    if (field === 'machineIds') return values.machineIds.map(machine).join(', ') || '-';
    if (field === 'machineGroupId') return group(values[field]) || '-';
    return (field === 'supplierId' ? supplier(values[field]) : values[field]) || '-';
  };
}

export async function editOrderOperations(work: Work, { id, operations }: Parsed<typeof routing.editOrder>) {
  const order = await lockOrder(work, id);
  requireAllowed(order, 'plan');
  const steps = await routedSteps(work.tx, id);
  if (operations.some((given) => !steps.some((step) => step.id === given.id)))
    throw new Refusal('common.error.choiceGone', {}, { field: 'operations' });

  for (const [index, step] of steps.entries()) {
    const { price, ...given } = operations.find((one) => one.id === step.id) ?? {};
    const [operation, next] = [step.name, steps[index + 1]];
    const allowed = seesPrices(work) ? { ...given, price } : given;
    const after = await checkedRouting(work, step, allowed, { name: operation, isLast: !next });
    const changed = differences(step, after);
    if (changed.length === 0) continue;

    const cause = changesHands(step, after) && (await whyItStays(work, step));
    if (cause) throw new Refusal(cause, { operation }, { field: 'operations' });
    if (next && after.inspected > step.inspected && isTooLateToInspect(step, next))
      throw new Refusal('routing.error.passedOn', { operation, next: next.name }, { field: 'operations' });
    await saveStep(work, order, step, after);

    // What an operation loses by changing hands needs no line of its own.
    const before = changesHands(step, after) ? merged(step, only(after, ['supplierId']), !next) : step;
    const inWords = await wording(work.tx);
    for (const field of differences(before, after)) {
      const [from, to] = [inWords(before, field), inWords(after, field)];
      // Those who read the timeline may not see prices.
      if (field === 'price') await recordEvent(work, order, 'operationPriced', { operation });
      else
        await recordEvent(work, order, 'operationChanged', {
          operation,
          field: { key: `routing.field.${field}` },
          from,
          to,
        });
    }
  }
  await followSteps(work, order, steps);
}

export async function orderOperations(reading: Reading, { id }: { id: number }) {
  const { db, scope } = reading;
  const order = found(await findRow(db, 'productionOrder', id));
  scope.require(ownerOf(order));
  const supplier = await namesIn(db, 'supplier');
  const plans = await db.selectFrom('productionPlan').select('stepId').where('orderId', '=', id).execute();
  const operations = (await routedSteps(db, id)).map((step) =>
    Object.assign(step, {
      supplierName: supplier(step.supplierId) || null,
      begun: Number(hasBegun(step)),
      plans: plans.filter(({ stepId }) => stepId === step.id).length,
    }),
  );
  return {
    operations: seesPrices(reading) ? operations : operations.map((step) => ({ ...step, price: null })),
    lastRuns: await lastRuns(db, await workCalendarOf(reading), [order.partId]),
  };
}

/** The open orders that the caller may change, of one part or of all. */
export async function changeableOrders({ db, actor }: Reading, partId?: number) {
  const open = db
    .selectFrom('productionOrder')
    .select(['id', 'partId'])
    .where(orderIsOpen())
    .where(orderInScope(await scopeFor(db, actor, routing.editOrder.permission)))
    .orderBy('id');
  return (partId ? open.where('partId', '=', partId) : open).execute();
}

export interface OperationChange {
  id: number;
  before: Routing;
  after: Routing;
}

/** What of a part's change a step takes. Its other values may be its order's own, and stay. */
async function takenBy(work: Work, step: Step, next: Step | undefined, { before, after }: OperationChange) {
  const missing = (['seconds', 'setupMinutes'] as const).filter((field) => step[field] === 0);
  const given = only(after, [...differences(before, after), ...missing]);
  if (hasBegun(step) || (changesHands(step, after) && (await whyItStays(work, step)))) delete given.supplierId;
  if (given.inspected && isTooLateToInspect(step, next)) delete given.inspected;
  // One supplier's lead time and price say nothing of another's, so they go with the supplier.
  if (given.supplierId) Object.assign(given, only(after, ['leadDays', 'price']));
  // Nor does work that stays in house lose its times because the part now goes out.
  const supplierId = given.supplierId === undefined ? step.supplierId : given.supplierId;
  const fitting = supplierId === after.supplierId ? given : only(given, ['inspected']);
  return merged(step, fitting, !next);
}

/** Gives what has changed in a part's operations, and the times that they lack, to its open orders. */
export async function updateOpenOrders(work: Work, partId: number, changes: readonly OperationChange[]) {
  for (const { id } of await changeableOrders(work, partId)) {
    const order = await lockRow(work.tx, 'productionOrder', id);
    if (order.closedAt !== null) continue;
    const steps = await routedSteps(work.tx, id);
    const updated: string[] = [];
    for (const [index, step] of steps.entries()) {
      const change = changes.find((one) => one.id === step.operationId);
      const after = change && (await takenBy(work, step, steps[index + 1], change));
      if (!after || differences(step, after).length === 0) continue;
      await saveStep(work, order, step, after);
      updated.push(step.name);
    }
    if (updated.length === 0) continue;
    await recordEvent(work, order, 'operationsFromPart', { operations: updated.join(', ') });
    await followSteps(work, order, steps);
  }
}
