import { jobLists } from '@shared/production/papers';
import { naturally } from '@server/core/db/text-search';
import { read } from '@server/core/endpoint';
import { toolWaitsOf } from '../forecast/tool-waits';
import { unfinished } from '../plan-done';
import { visiblePlans } from './plan-rows';

export const jobListEndpoint = read(jobLists, async (reading, { machineIds, limit }) => {
  const { db, scope, now } = reading;
  const plans = await visiblePlans(reading)
    .select(['part.drawingNumber', 'part.revision', 'productionOrder.priority'])
    .where('plan.machineId', 'in', machineIds)
    .where(unfinished(now))
    .orderBy('plan.startAt')
    .orderBy('plan.id')
    .execute();
  const toolWaits = await toolWaitsOf(reading);
  const plansOn = Map.groupBy(plans, ({ machineId }) => machineId);
  const machines = await db
    .selectFrom('machine')
    .select(['id', 'code', 'name', 'orgId'])
    .where('id', 'in', machineIds)
    .orderBy((eb) => naturally(eb.ref('code')))
    .orderBy('id')
    .execute();
  return {
    at: now,
    machines: machines.flatMap((machine) => {
      const own = plansOn.get(machine.id);
      if (!own) return [];
      const jobs = own
        .slice(0, limit)
        .map((plan) =>
          Object.assign(plan, { left: Math.max(plan.quantity - plan.made, 0), missingTools: toolWaits.ofPlan(plan) }),
        );
      return { ...machine, jobs, more: own.length - jobs.length, partial: Number(!scope.covers(machine)) };
    }),
  };
});
