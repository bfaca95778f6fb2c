import { day, hour, minute } from '@shared/core/time';
import { addDays, latestTurnOf, periodAt, productionDayAt, type Calendar } from '@shared/plant/production-day';
import { middleOf } from '@shared/production/planning';
import { heldBefore, mostGood, waitingAt } from '@shared/production/quantities';
import { can } from '@server/core/auth/actor';
import type { Reading } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { found } from '@server/core/refusal';
import { calendarOf } from '@server/plant/calendar';
import { ownerOf, stepsOf } from '../order-access';
import { ableMachines } from './able-machines';
import { describedPlans, movesOf, visiblePlans } from './plan-rows';

type Plan = Pick<Row<'productionPlan'>, 'operatorId' | 'machineId' | 'startAt' | 'endAt'>;
type Times = Pick<Plan, 'startAt' | 'endAt'>;

/** A report made this soon after a change of shift is the outgoing shift's. */
const handover = 30 * minute;
const usualShift = 8 * hour;
/** Someone who has reported nothing for longer has had a day off, and may have changed shifts. */
const sameRota = 36 * hour;

const recentReports = ({ db, now }: Reading, calendar: Calendar, operatorId: number) =>
  db
    .selectFrom('outputReport')
    .select(['machineId', 'startAt', 'endAt'])
    .where('day', '>=', addDays(productionDayAt(calendar, now).day, -3))
    .where('operatorId', '=', operatorId)
    .where('endAt', '>', now - sameRota)
    .where('voidedAt', 'is', null)
    .orderBy('endAt')
    .orderBy('id')
    .execute();

/**
 * What is unreported of the person's own shift, which may be over: that of their last report, or else the one in which
 * their plan has just started. Failing both, of the shift that is running. `reports` are the plan's.
 */
export async function unreportedTimes(reading: Reading, calendar: Calendar, plan: Plan, reports: readonly Times[]) {
  const { actor, now } = reading;
  const personId = can(actor, 'production:output:onBehalf') ? (plan.operatorId ?? actor.id) : actor.id;
  const own = await recentReports(reading, calendar, personId);
  const covered = [...reports, ...own.filter(({ machineId }) => machineId === plan.machineId)];
  const startIn = (from: number, until: number) =>
    Math.max(
      from,
      plan.startAt < now ? plan.startAt : 0,
      ...covered.filter((report) => middleOf(report) < until).map(({ endAt }) => endAt),
    );
  function turnOfShiftAt(instant: number) {
    const { shift } = productionDayAt(calendar, instant);
    return shift && latestTurnOf(shift, now - handover, periodAt(calendar, now).timeZone);
  }

  const last = own.at(-1);
  const justPlanned = personId === plan.operatorId && plan.startAt < now && plan.startAt > now - day;
  for (const instant of [...(last ? [middleOf(last)] : []), ...(justPlanned ? [plan.startAt] : [])]) {
    const turn = turnOfShiftAt(instant);
    if (!turn) continue;
    if (turn.until >= now) break;
    const from = startIn(turn.from, turn.until);
    if (from < turn.until - handover) return { unreportedFrom: from, unreportedUntil: turn.until };
  }
  const began = Math.max(turnOfShiftAt(now - handover)?.from ?? now - usualShift, now - day);
  return { unreportedFrom: Math.min(now, startIn(began, Infinity)), unreportedUntil: now };
}

/** Where and by whom an operation of a part was last planned. */
export const lastPlanned = ({ db, scope }: Reading, partId: number, operation: string) =>
  db
    .selectFrom('productionPlan as plan')
    .innerJoin('orderStep as step', 'step.id', 'plan.stepId')
    .innerJoin('productionOrder', 'productionOrder.id', 'plan.orderId')
    .innerJoin('machine', 'machine.id', 'plan.machineId')
    .leftJoin('user', 'user.id', 'plan.operatorId')
    .select(['plan.machineId', 'plan.operatorId'])
    .where('productionOrder.partId', '=', partId)
    .where('step.name', '=', operation)
    .where('machine.enabled', '=', 1)
    .where((eb) => scope.filter(eb.ref('machine.orgId')))
    .where((eb) =>
      eb.or([
        eb('plan.operatorId', 'is', null),
        eb.and([eb('user.enabled', '=', 1), scope.filter(eb.ref('user.orgId'), eb.ref('user.id'))]),
      ]),
    )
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
    const toRemake = own.reduce((total, plan) => total + (plan.state === 'reopened' ? plan.toRemake : 0), 0);
    const uncovered = own.reduce((left, { quantity, good }) => left - Math.max(quantity, good), order.quantity);
    const outsourced = step.supplierId !== null;
    described.push({
      ...step,
      planned: own.reduce((total, { quantity }) => total + quantity, 0),
      toRemake,
      unplanned: outsourced ? 0 : Math.max(uncovered, 0) + toRemake,
      outsourced: Number(outsourced),
      machines: (await ableMachines(db, step))?.filter((machine) => machine.enabled && scope.covers(machine)) ?? null,
      plannedUntil: own.length > 0 ? Math.max(...own.map(({ endAt }) => endAt)) : null,
      room: Math.max(mostGood(order, steps, index, settings.percentOver) - step.good, 0),
      waiting: index === 0 ? null : waitingAt(steps, index),
      held: heldBefore(steps, index),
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
