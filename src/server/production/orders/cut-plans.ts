import { sql } from 'kysely';
import { minute } from '@shared/core/time';
import type { Reading, Work } from '@server/core/context';
import { saveEdit } from '@server/core/db/rows';
import type { Db, Row } from '@server/core/db/schema';
import { found } from '@server/core/refusal';
import { workCalendarOf, type WorkCalendar } from '@server/plant/work-calendar';
import { fitPlans } from '../fit-plans';
import { recordEvent, type ProductionOrder } from '../order-access';

type Plan = Row<'productionPlan'>;
type Step = Row<'orderStep'>;

const plansOf = (db: Db, orderId: number) =>
  db
    .selectFrom('productionPlan as plan')
    .innerJoin('machine', 'machine.id', 'plan.machineId')
    .selectAll('plan')
    .select('machine.name as machine')
    .select(
      sql<number>`case when exists (select 1 from "outputReport" where "planId" = plan.id) then 1 else 0 end`.as(
        'hasReports',
      ),
    )
    .where('plan.orderId', '=', orderId)
    .execute();

/** When so much of a plan's working time since `from` has passed. Work wholly outside the calendar goes by the clock. */
function timeAtShare(calendar: WorkCalendar, { machineId, endAt }: Plan, from: number, share: number) {
  const whole = { from, until: endAt };
  const working = calendar.workingSpans(machineId, whole);
  const spans = working.length > 0 ? working : [whole];
  let left = share * spans.reduce((sum, span) => sum + span.until - span.from, 0);
  for (const span of spans) {
    if (span.from + left <= span.until) return Math.min(Math.ceil((span.from + left) / minute) * minute, endAt);
    left -= span.until - span.from;
  }
  return endAt;
}

/** A plan's end and working time for fewer pieces. Its set-up takes as long as before, and an end that has passed stays. */
function shortened(calendar: WorkCalendar, now: number, plan: Plan, step: Step, quantity: number) {
  const { workSeconds, startAt, endAt, good } = plan;
  const setUp = Math.min(step.setupMinutes * 60, workSeconds ?? 0);
  const seconds = workSeconds && Math.ceil(setUp + ((workSeconds - setUp) * quantity) / plan.quantity);
  if (endAt <= now) return { workSeconds: seconds };
  const share = seconds && workSeconds ? seconds / workSeconds : quantity / plan.quantity;
  const end = timeAtShare(calendar, plan, startAt, share);
  if (end > now) return { workSeconds: seconds, endAt: end };
  // It is behind its plan. The pieces that are left keep their share of the time that is left.
  const rest = (quantity - good) / (plan.quantity - good);
  return { workSeconds: seconds, endAt: rest > 0 ? timeAtShare(calendar, plan, now, rest) : now };
}

/** The plans that a lower quantity changes, each with its new values. One whose quantity is 0 goes. It stores nothing. */
export async function cutsFor(reading: Reading, order: ProductionOrder, steps: readonly Step[]) {
  const [plans, calendar] = [await plansOf(reading.db, order.id), await workCalendarOf(reading)];
  return fitPlans(order, steps, plans).map(({ id, quantity }) => {
    const plan = found(plans.find((one) => one.id === id));
    const step = found(steps.find((one) => one.id === plan.stepId));
    const isShorter = quantity > 0 && quantity < plan.quantity;
    return {
      plan,
      step,
      values: { quantity, ...(isShorter && shortened(calendar, reading.now, plan, step, quantity)) },
    };
  });
}

/** Cuts the plans of an order whose quantity has just been lowered. */
export async function cutPlans(work: Work, order: ProductionOrder, steps: readonly Step[]) {
  const { tx } = work;
  for (const { plan, step, values } of await cutsFor(work, order, steps)) {
    if (values.quantity === 0) {
      await tx.deleteFrom('productionPlan').where('id', '=', plan.id).execute();
      await recordEvent(work, order, 'unplanned', { operation: step.name, quantity: plan.quantity });
      continue;
    }
    await saveEdit(tx, 'productionPlan', { id: plan.id }, values);
    const facts = { operation: step.name, machine: plan.machine, from: plan.quantity, to: values.quantity };
    await recordEvent(work, order, 'planFitted', facts);
  }
}
