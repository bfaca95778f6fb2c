// The plans that a person is offered to report on.
import { sql, type SqlBool } from 'kysely';
import { day } from '@shared/core/time';
import { withDescendants } from '@shared/core/tree';
import { reporting } from '@shared/production/reporting';
import type { Reading } from '@server/core/context';
import { orgTree, routeScope } from '@server/system/access/data-scope';
import { machinesAround, personOf } from './open-plans';
import { awaitsOutput, describedPlans } from './plan-rows';

/** Someone who is filed above the workshops, as in a small factory, has the machines below that they may report on. */
async function onOwnMachine({ db, actor }: Reading) {
  const scope = await routeScope(db, actor, reporting.report);
  const below = actor.orgId === null ? [] : [...withDescendants(await orgTree(db), actor.orgId)];
  const orgIds = [0, ...below.filter((orgId) => scope.covers({ orgId }))];
  return sql<SqlBool>`(plan."machineId" in ${machinesAround(personOf(actor))}
    or plan."machineId" in (select id from machine where "orgId" in (${sql.join(orgIds)})))`;
}

const shortList = 24;

/**
 * The schedule gives a machine weeks of open plans. Only these are offered: its first, one that has output or is within
 * its dates, and, if the list stays short, its second once that is a day away.
 */
async function nearestOpenPlans(reading: Reading) {
  const { db, now, actor } = reading;
  const queued = db
    .selectFrom('productionPlan as plan')
    .innerJoin('productionOrder', 'productionOrder.id', 'plan.orderId')
    .select('plan.id')
    .select(sql<number>`row_number() over (partition by plan."machineId" order by plan."startAt", plan.id)`.as('place'))
    .where('plan.operatorId', 'is', null)
    .where(await onOwnMachine(reading))
    .where(awaitsOutput(now));
  const lastReported = sql`coalesce((select max(report."startAt") from "outputReport" as report
    where report."planId" = plan.id and report."operatorId" = ${personOf(actor)} and report."voidedAt" is null), 0)`;
  const isAtHand = sql<SqlBool>`(queued.place = 1 or plan.good + plan.scrap > 0
    or (plan."startAt" <= ${now} and plan."endAt" > ${now}))`;
  const plans = await describedPlans(reading)
    .innerJoin(queued.as('queued'), 'queued.id', 'plan.id')
    .select(sql<number>`case when ${isAtHand} then 1 else 0 end`.as('isAtHand'))
    .where(sql<SqlBool>`(${isAtHand} or (queued.place = 2 and plan."startAt" < ${now + day}))`)
    .orderBy(lastReported, 'desc')
    .orderBy('queued.place')
    .orderBy('plan.startAt')
    .orderBy('plan.id')
    .execute();
  return plans.length > shortList ? plans.filter((plan) => plan.isAtHand) : plans;
}

export async function ownPlans(reading: Reading) {
  if (reading.actor.kind !== 'user') return [];
  const { id } = reading.actor;
  const isStarted = sql<SqlBool>`plan.id in (select "planId" from "machineState" where "operatorId" = ${id} and "endAt" is null)`;
  const assigned = await describedPlans(reading)
    .where((eb) => eb('plan.operatorId', '=', id).or(isStarted))
    .where(awaitsOutput(reading.now))
    .orderBy(sql`case when ${isStarted} then 0 else 1 end`)
    .orderBy('plan.startAt')
    .orderBy('plan.id')
    .execute();
  const open = await nearestOpenPlans(reading);
  return [...assigned, ...open.filter((plan) => !assigned.some((own) => own.id === plan.id))];
}
