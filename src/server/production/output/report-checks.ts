// What a new report and a corrected one must both satisfy.
import { day, formatTime, minute } from '@shared/core/time';
import { machineOptions } from '@shared/plant/machines';
import { productionDayAt } from '@shared/plant/production-day';
import { middleOf } from '@shared/production/planning';
import { heldBefore, mostGood, waitingAt } from '@shared/production/quantities';
import { daysAheadOfPlan } from '@shared/production/reporting';
import { requirePermission } from '@server/core/auth/actor';
import type { Work } from '@server/core/context';
import { chosenRow, findRow } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { found, Refusal } from '@server/core/refusal';
import { calendarOf } from '@server/plant/calendar';
import { requireOpenMonth } from '@server/plant/months';
import { routeScope, scopeFor } from '@server/system/access/data-scope';
import { chosenStaff } from '@server/system/users/outsiders';
import { stepsOf, userIdOf, type ProductionOrder } from '../order-access';

type Plan = Row<'productionPlan'>;

/** A workshop PC's clock may run this far ahead of the server's. */
export const clockSlack = 5 * minute;

export async function operatorOf(work: Work, operatorId: number | null) {
  const id = operatorId ?? work.actor.id;
  const isSelf = id === userIdOf(work);
  if (!isSelf) requirePermission(work.actor, 'production:output:onBehalf');
  const operator = await chosenStaff(work.tx, id, 'operatorId');
  if (!isSelf)
    (await scopeFor(work.tx, work.actor, 'production:output:onBehalf')).require({ orgId: operator.orgId, ownerId: id });
  return operator;
}

/** A machine that the plan is or was on needs no check, and may have been disabled since. Another is one of the picker's. */
export async function machineOf({ tx, actor }: Work, id: number, planned: readonly { machineId: number }[]) {
  if (planned.some(({ machineId }) => machineId === id)) return found(await findRow(tx, 'machine', id));
  const machine = await chosenRow(tx, 'machine', id, 'machineId');
  (await routeScope(tx, actor, machineOptions)).require(machine);
  return machine;
}

/** Work is often begun ahead of its plan. A plan that was put off since keeps the time of the work that it has. */
async function requireNearPlan({ tx, settings }: Work, plan: Plan, startAt: number) {
  if (startAt >= plan.startAt - daysAheadOfPlan * day) return;
  const earlier = tx.selectFrom('outputReport').select('id').where('planId', '=', plan.id);
  if (await earlier.where('voidedAt', 'is', null).where('startAt', '<=', startAt).executeTakeFirst()) return;
  throw new Refusal(
    'production.error.beforePlan',
    { days: daysAheadOfPlan, start: formatTime(plan.startAt, settings.timeZone).slice(0, 16) },
    { field: 'startAt' },
  );
}

const monthOf = (date = '') => date.slice(0, 'yyyy-MM'.length);

/**
 * Checks the times of some work, and gives its production day and its shift. A report that is being corrected gives
 * its `formerDay`, and may stay in that month although it is closed.
 */
export async function shiftOfWork(work: Work, plan: Plan, times: Pick<Plan, 'startAt' | 'endAt'>, formerDay?: string) {
  if (times.endAt > work.now + clockSlack) throw new Refusal('production.error.inFuture', {}, { field: 'endAt' });
  await requireNearPlan(work, plan, times.startAt);
  const worked = productionDayAt(await calendarOf(work), middleOf(times));
  if (monthOf(worked.day) !== monthOf(formerDay)) await requireOpenMonth(work, worked.from, 'startAt');
  return { day: worked.day, shiftName: worked.shift?.name ?? '' };
}

/** The operation, if it can take so many pieces more. */
export async function stepWithRoom(
  work: Work,
  order: ProductionOrder,
  stepId: number,
  more: Pick<Plan, 'good' | 'scrap'>,
) {
  const steps = await stepsOf(work.tx, order.id);
  const index = steps.findIndex(({ id }) => id === stepId);
  const { name: operation, good: goodSoFar, inspected } = found(steps[index]);
  const [waiting, most] = [waitingAt(steps, index), mostGood(order, steps, index, work.settings.percentOver)];
  const held = heldBefore(steps, index);
  if (more.good + more.scrap > waiting)
    throw new Refusal(
      held > 0 ? 'check.error.awaitsInspection' : 'production.error.notPassedOn',
      { before: steps[index - 1]?.name ?? '', waiting, held },
      { field: 'good' },
    );
  if (more.good > 0 && goodSoFar + more.good > most)
    throw new Refusal(
      'production.error.overOrder',
      { operation, most, room: Math.max(most - goodSoFar, 0) },
      { field: 'good' },
    );
  const next = steps[index + 1];
  return { operation, inspected, next: next && { name: next.name, waiting: waitingAt(steps, index + 1) } };
}
