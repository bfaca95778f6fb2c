import { mostGood, waitingAt } from '@shared/production/quantities';
import type { Reading } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import { found } from '@server/core/refusal';
import { calendarOf } from '@server/plant/calendar';
import { ownerOf, stepsOf } from '../order-access';
import { movesOf } from './plan-moves';
import { describedPlans, visiblePlans } from './plan-rows';
import { unreportedTimes } from './unreported';

const lastPlanned = ({ db, scope }: Reading, partId: number, operation: string) =>
  db
    .selectFrom('productionPlan as plan')
    .innerJoin('orderStep as step', 'step.id', 'plan.stepId')
    .innerJoin('productionOrder', 'productionOrder.id', 'plan.orderId')
    .innerJoin('machine', 'machine.id', 'plan.machineId')
    .innerJoin('user', 'user.id', 'plan.operatorId')
    .select(['plan.machineId', 'plan.operatorId'])
    .where('productionOrder.partId', '=', partId)
    .where('step.name', '=', operation)
    .where('machine.enabled', '=', 1)
    .where('user.enabled', '=', 1)
    .where((eb) => scope.filter(eb.ref('machine.orgId')))
    .where((eb) => scope.filter(eb.ref('user.orgId'), eb.ref('user.id')))
    .orderBy('plan.id', 'desc')
    .limit(1)
    .executeTakeFirst();

export async function orderSheet(reading: Reading, { id }: { id: number }) {
  const { db, scope, now, settings } = reading;
  const order = found(await findRow(db, 'productionOrder', id));
  const visible = await visiblePlans(reading)
    .where('plan.orderId', '=', id)
    .orderBy('step.sequence')
    .orderBy('plan.id')
    .execute();
  if (visible.length === 0) scope.require(ownerOf(order));

  const steps = await stepsOf(db, id);
  const plans = await describedPlans(reading).where('plan.orderId', '=', id).execute();
  const reports = await db
    .selectFrom('outputReport')
    .select(['planId', 'stepId', 'startAt', 'endAt', 'materialBatch'])
    .where('orderId', '=', id)
    .where('voidedAt', 'is', null)
    .orderBy('id')
    .execute();

  const described = [];
  let materialBatch = '';
  for (const [index, step] of steps.entries()) {
    const own = plans.filter(({ stepId }) => stepId === step.id);
    materialBatch =
      reports.findLast((one) => one.stepId === step.id && one.materialBatch)?.materialBatch ?? materialBatch;
    described.push({
      ...step,
      planned: own.reduce((total, { quantity }) => total + quantity, 0),
      toRemake: own.reduce((total, { state, toRemake }) => total + (state === 'reopened' ? toRemake : 0), 0),
      plannedUntil: own.length > 0 ? Math.max(...own.map(({ endAt }) => endAt)) : null,
      room: Math.max(mostGood(order, steps, index, settings.percentOver) - step.good, 0),
      waiting: index === 0 ? null : waitingAt(steps, index),
      materialBatch,
      usual: (await lastPlanned(reading, order.partId, step.name)) ?? null,
    });
  }

  const [calendar, moves] = [await calendarOf(reading), await movesOf(db, visible)];
  const toReport = [];
  for (const plan of visible) {
    const own = reports.filter(({ planId }) => planId === plan.id);
    toReport.push({ ...plan, ...(await unreportedTimes(reading, calendar, plan, own)), moves: moves(plan) });
  }

  return {
    ...order,
    partName: found(await findRow(db, 'part', order.partId)).name,
    now,
    steps: described,
    plans: toReport,
  };
}
