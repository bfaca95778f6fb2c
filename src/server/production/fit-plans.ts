// How an order's plans are cut when its quantity falls.
import { neededAt } from '@shared/production/quantities';

interface Step {
  id: number;
  good: number;
  scrap: number;
  rejected: number;
}

interface Plan {
  id: number;
  stepId: number;
  quantity: number;
  good: number;
  startAt: number;
  /** It has a report, even if that is voided, and so cannot be deleted. */
  hasReports: boolean | number;
}

const cutFirst = (a: Plan, b: Plan) =>
  Number(a.good > 0) - Number(b.good > 0) ||
  Number(a.hasReports) - Number(b.hasReports) ||
  b.startAt - a.startAt ||
  b.id - a.id;

/** An operation's plans, so that together they have no more than `left` still to make. */
function fitted(plans: readonly Plan[], left: number) {
  let excess = plans.reduce((sum, { quantity, good }) => sum + Math.max(quantity - good, 0), 0) - left;
  if (excess <= 0) return [];
  return plans.toSorted(cutFirst).flatMap(({ id, quantity, good, hasReports }) => {
    // One that has made more than its share takes those pieces over, or the operation would seem to lack a plan for them.
    const kept = Math.max(quantity - excess, good, hasReports ? 1 : 0);
    excess -= Math.max(quantity - kept, 0);
    return kept === quantity ? [] : [{ id, quantity: kept }];
  });
}

/**
 * The plans whose quantity changes, where 0 means that the plan goes. `order` has the new quantity, and `steps` are in
 * their sequence. Unstarted and late-starting plans are cut first, and none below what it has made.
 */
export const fitPlans = (
  order: { quantity: number; rejected: number },
  steps: readonly Step[],
  plans: readonly Plan[],
) =>
  steps.flatMap((step, index) =>
    fitted(
      plans.filter(({ stepId }) => stepId === step.id),
      Math.max(neededAt(order, steps, index) - step.good, 0),
    ),
  );
