// Takes back a change of the schedule, as long as nothing rests on it.
import type { Work } from '@server/core/context';
import { batches, findRow, isReferenced } from '@server/core/db/rows';
import { Refusal } from '@server/core/refusal';
import { spanOf } from '../forecast/jobs';
import { overlap } from '../forecast/work-clock';
import { lockOrder, orderIsOpen, recordEvent, requireAllowed, userIdOf, type ProductionOrder } from '../order-access';
import { followPlans } from '../plans/planning';
import { planFields } from './moves';
import { announce, lockSchedule, placedPlans, writePlan, type StoredPlan } from './store';

const plansIn = ({ plans }: { plans: string }) => JSON.parse(plans) as StoredPlan[];

const machinesIn = (plans: readonly StoredPlan[]) =>
  plans.flatMap(({ from, to }) =>
    from && from.pinned !== to.pinned ? [] : [to.machineId, from?.machineId ?? to.machineId],
  );

/** Plans by hand are no changes of the schedule, so only their orders' histories tell of them. */
async function isTakenByHand({ tx }: Work, plans: readonly StoredPlan[], since: number) {
  const others = await tx
    .selectFrom('productionOrder')
    .innerJoin('productionPlan as plan', 'plan.orderId', 'productionOrder.id')
    .select(['plan.id', 'plan.machineId', 'plan.startAt', 'plan.endAt'])
    .where(orderIsOpen())
    .where(({ exists, selectFrom }) =>
      exists(
        selectFrom('productionEvent as event')
          .select('event.id')
          .whereRef('event.workOrderId', '=', 'productionOrder.workOrderId')
          .where('event.kind', 'in', ['planned', 'plannedOpen', 'replanned', 'replannedOpen'])
          .where('event.at', '>', since),
      ),
    )
    .execute();
  const own = new Set(plans.map(({ id }) => id));
  const formerly = plans.flatMap(({ from, to }) => (from && from.pinned === to.pinned ? from : []));
  return others.some(
    (other) =>
      !own.has(other.id) &&
      formerly.some((from) => from.machineId === other.machineId && overlap(spanOf(from), spanOf(other))),
  );
}

/** A machine or an operator that lost its last plan may have been deleted since. */
async function requireStillThere({ tx }: Work, plans: readonly StoredPlan[]) {
  for (const [table, field] of [
    ['machine', 'machineId'],
    ['user', 'operatorId'],
  ] as const)
    for (const ids of batches([...new Set(plans.flatMap(({ from }) => from?.[field] ?? []))])) {
      const rows = await tx.selectFrom(table).select('id').where('id', 'in', ids).execute();
      if (rows.length < ids.length) throw new Refusal('schedule.error.undoGone');
    }
}

async function takeBack(work: Work, order: ProductionOrder, { id, from, to, worked, moveId }: StoredPlan) {
  const { tx } = work;
  const plan = await findRow(tx, 'productionPlan', id);
  const isAsLeft = !!plan && planFields.every((name) => plan[name] === to[name]) && plan.good + plan.scrap === worked;
  if (!isAsLeft || (!from && (await isReferenced(tx, 'outputReport', 'planId', id))))
    throw new Refusal('schedule.error.undoChanged', { order: order.code });
  if (moveId) await tx.deleteFrom('planMove').where('id', '=', moveId).execute();
  if (from) await writePlan(work, id, from);
  else await tx.deleteFrom('productionPlan').where('id', '=', id).execute();
}

export async function undoChange(work: Work, { id }: { id: number }) {
  const { tx } = work;
  await lockSchedule(work);
  const [change, ...later] = await tx
    .selectFrom('scheduleChange')
    .selectAll()
    .where('id', '>=', id)
    .orderBy('id')
    .execute();
  if (change?.id !== id || change.userId === null || change.userId !== userIdOf(work))
    throw new Refusal('schedule.error.undoGone');
  const plans = plansIn(change);
  const machines = new Set(machinesIn(plans));
  const since = later.flatMap(plansIn);
  if (machinesIn(since).some((machineId) => machines.has(machineId)) || (await isTakenByHand(work, plans, change.at)))
    throw new Refusal('schedule.error.undoTaken');
  await requireStillThere(work, plans);

  const orders = [];
  for (const [orderId, own] of [...Map.groupBy(plans, (plan) => plan.orderId)].sort(([a], [b]) => a - b)) {
    if (!(await findRow(tx, 'productionOrder', orderId))) throw new Refusal('schedule.error.undoGone');
    const order = await lockOrder(work, orderId);
    requireAllowed(order, 'plan');
    // Its other operations may since have been fitted to these times.
    if (since.some((plan) => plan.orderId === orderId))
      throw new Refusal('schedule.error.undoChanged', { order: order.code });
    for (const plan of own) await takeBack(work, order, plan);
    await followPlans(work, order);
    await recordEvent(work, order, 'scheduleUndone');
    orders.push(order);
  }
  await announce(work, orders, plans);
  await tx.deleteFrom('scheduleChange').where('id', '=', id).execute();
  return { placed: await placedPlans(work, plans), removed: plans.flatMap((plan) => (plan.from ? [] : plan.id)) };
}
