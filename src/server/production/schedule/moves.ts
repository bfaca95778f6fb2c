// The difference between a draft and the stored plans.
import type { Row } from '@server/core/db/schema';
import type { Draft } from '../forecast/draft';
import { spanOf, workSecondsOf, type Job } from '../forecast/jobs';
import type { Plan, Shop, Step } from '../forecast/shop';

export const planFields = [
  'machineId',
  'operatorId',
  'startAt',
  'endAt',
  'quantity',
  'pinned',
  'basis',
  'workSeconds',
] as const;
export type PlanFields = Pick<Row<'productionPlan'>, (typeof planFields)[number]>;

export const fieldsOf = (plan: PlanFields) =>
  Object.fromEntries(planFields.map((name) => [name, plan[name]])) as PlanFields;

/** A plan to add, or one to change. */
export interface Move {
  job: Job;
  to: PlanFields;
}

function moveOf({ time }: Draft, job: Job): Move | [] {
  const { plan, slot, quantity, basis, stage } = job;
  if (!job.isMoved || !slot?.machineId || basis === 'lead' || job.doneAt === Infinity) return [];
  const { machineId, startAt, endAt } = slot;
  const isSameMachine = plan?.machineId === machineId;
  if (isSameMachine && plan.startAt === startAt && plan.endAt === endAt && plan.quantity === quantity) return [];
  // A plan that its planner let overlap the operation before stays a plan by hand, which allows that.
  const staysByHand =
    plan?.workSeconds === null &&
    basis === 'hand' &&
    !!stage.before?.jobs.some((feeder) => startAt < (feeder.slot?.endAt ?? 0)) &&
    time.downIn(machineId, spanOf(slot)).length === 0;
  const rest = {
    // An operator belongs with a machine.
    operatorId: isSameMachine ? plan.operatorId : null,
    pinned: plan?.pinned ?? 0,
    workSeconds: staysByHand ? null : workSecondsOf(job),
  };
  return { job, to: { machineId, startAt, endAt, quantity, basis, ...rest } };
}

/** By order and operation. */
export const movesIn = (draft: Draft) => draft.jobs().flatMap((job) => moveOf(draft, job));

/** The shop as it would be with these moves stored. */
export function withMoves(shop: Shop, moves: readonly Move[]): Shop {
  const byStep = Map.groupBy(moves, ({ job }) => job.stage.step);
  function moved(step: Step): Step {
    const own = byStep.get(step);
    if (!own) return step;
    const unstored = {
      id: 0,
      version: 0,
      orderId: step.orderId,
      stepId: step.id,
      good: 0,
      scrap: 0,
      isMet: 0,
      reports: [],
    };
    const changed = (plan: Plan) => ({ ...plan, ...own.find(({ job }) => job.plan === plan)?.to });
    const added = own.flatMap(({ job, to }) => (job.plan ? [] : { ...unstored, ...to }));
    return { ...step, plans: [...step.plans.map(changed), ...added] };
  }
  return { ...shop, orders: shop.orders.map((order) => ({ ...order, steps: order.steps.map(moved) })) };
}
