import { lotActions } from '@shared/production/lot-actions';
import { parts } from '@shared/production/parts';
import { planning } from '@shared/production/planning';
import { reporting } from '@shared/production/reporting';
import { partRequestActions } from '@shared/production/part-request-actions';
import { formatTime, hour } from '@shared/core/time';
import type { Shop } from './shop';

/** Takes orders through production by their routes, as the administrator. */
export function productionOf({ admin, given, db, clock }: Shop) {
  let count = 0;
  /** The factory's wall time, so many hours from now. */
  const at = (hours = 0) => formatTime(clock.now + hours * hour, 'Asia/Shanghai');

  const part = (operations = ['Turn'], more = {}) =>
    admin.call(parts.add, {
      name: `Part ${(count += 1)}`,
      drawingNumber: `D-${count}`,
      operations: operations.map((name) => ({ name })),
      ...more,
    });

  async function partRequest({ operations = ['Turn'], partId = 0, ...more } = {}) {
    const form = {
      partId: partId || (await part(operations)).id,
      customer: 'Acme',
      quantity: 100,
      dueDate: at(7 * 24).slice(0, 10),
    };
    return admin.call(partRequestActions.add, { ...form, ...more });
  }

  /** Status 1, with its operations as `steps`. */
  async function order(options = {}) {
    const { id } = await admin.call(partRequestActions.accept, await partRequest(options));
    return {
      ...(await row('productionOrder', id)),
      steps: await db.selectFrom('orderStep').selectAll().where('orderId', '=', id).orderBy('sequence').execute(),
    };
  }

  /** Status 2, with one plan for each operation, on a machine of its own. `plan` overrides fields of each. */
  async function planned({ operatorId = admin.id, plan = {}, ...options } = {}) {
    const made = await order(options);
    const plans = [];
    for (const step of made.steps)
      plans.push({
        stepId: step.id,
        machineId: (await given.machine()).id,
        operatorId,
        startAt: at(-2),
        endAt: at(6),
        quantity: made.quantity,
        ...plan,
      });
    const { ids } = await admin.call(planning.add, { orderId: made.id, plans });
    return { ...made, status: 2, plans: plans.map((one, index) => Object.assign(one, { id: ids[index] })) };
  }

  const outputForm = (planId: number, good: number, more = {}) => ({
    planId,
    good,
    startAt: at(-1),
    endAt: at(),
    ...more,
  });
  const report = (planId: number, good: number, more = {}) =>
    admin.call(reporting.report, outputForm(planId, good, more));

  /** A lot of a new order with one operation, taken as far as the figures say. */
  async function lot({ reported = 100, accepted = 0, stocked = 0, ...options } = {}) {
    const made = await planned(options);
    const { id: reportId, lotId, lotCode } = await report(made.plans[0].id, reported);
    if (accepted) await admin.call(lotActions.inspect, { lotId, accepted });
    if (stocked) await admin.call(lotActions.stockIn, { lotId, quantity: stocked, location: 'A-1' });
    return { id: lotId, code: lotCode, reportId, order: made };
  }

  function row<Table extends 'productionOrder' | 'productionWorkOrder' | 'productionPlan' | 'lot'>(
    table: Table,
    id: number,
  ) {
    return db.selectFrom(table).selectAll().where('id', '=', id).executeTakeFirstOrThrow();
  }

  return { at, part, partRequest, order, planned, outputForm, report, lot, row };
}
