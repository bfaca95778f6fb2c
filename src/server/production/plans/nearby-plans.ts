// The plans that a person's take may be for, and what each one's tool list says of the product.
import { sql, type Expression, type RawBuilder, type SqlBool } from 'kysely';
import { day } from '@shared/core/time';
import { productionOrderStatus } from '@shared/production/flow';
import type { Reading } from '@server/core/context';
import { hooksOf } from '@server/core/module';
import { isDone, ranOutOfWork, toRemake } from '../plan-done';

/** What an operation's tool list says of a product. A higher one fits better. */
export const listFit = { lacking: 0, noList: 1, substitute: 2, listed: 3 } as const;

declare module '@server/core/module' {
  interface Hooks {
    /** The `listFit` of a product on the query's `step`. It is part of the one query that finds a take's job. */
    listFitOf: (productId: number) => RawBuilder<number>;
  }
}

/** Left out, a machine or an order is the running plan's. Null is none. */
export interface Named {
  machineId?: number | null;
  orderId?: number | null;
  stepId?: number | null;
  occurredAt?: number | null;
  /** With it, the tool lists have their say. */
  productId?: number | null;
}

/** How a plan is the taker's: by `openPlans` or as their own, by their other recent reports, or only by its machine. */
export const nearness = { usual: 0, minded: 1, next: 2 } as const;

export interface NearbyPlan {
  orderId: number;
  stepId: number;
  machineId: number;
  operatorId: number | null;
  startAt: number;
  nearness: number;
  fit: number;
}

const orderIsGoing = sql<SqlBool>`"productionOrder".status
  in (${sql.lit(productionOrderStatus.toPlan)}, ${sql.lit(productionOrderStatus.underway)})`;

const reportedAfter = (at: number) => sql<SqlBool>`exists (
  select 1 from "outputReport" as report
  where report."planId" = plan.id and report."voidedAt" is null and report."endAt" > ${at})`;

const belowQuantityAt = (at: number) => sql<SqlBool>`(plan.quantity > (
    select coalesce(sum(report.good), 0) from "outputReport" as report
    where report."planId" = plan.id and report."voidedAt" is null and report."endAt" <= ${at})
  and (not ${ranOutOfWork('plan', at)} or ${reportedAfter(at)}))`;

const remakingAt = (at: number) => sql<SqlBool>`("productionOrder".rejected > 0 and exists (
    select 1 from lot join "lotBooking" as booking on booking."lotId" = lot.id
    where lot."orderId" = plan."orderId" and booking.rejected > 0 and booking."voidedAt" is null and booking."bookedAt" <= ${at})
  and (${toRemake(at)} > 0 or ${reportedAfter(at)}))`;

/** The same test for a paper slip, from the reports and the order's history up to its time. */
const goingAt = (at: number) => sql<SqlBool>`(${belowQuantityAt(at)} or ${remakingAt(at)})
  and coalesce((
    select event.kind from "productionEvent" as event
    where event."workOrderId" = "productionOrder"."workOrderId" and event.at <= ${at}
      and event.kind in ('accepted', 'paused', 'resumed', 'finished', 'reopened', 'cancelled')
    order by event.id desc limit 1), '') not in ('paused', 'finished', 'cancelled')`;

export const machineAt = (at: number) => sql<number>`coalesce((select move."machineId" from "planMove" as move
  where move."planId" = plan.id and move.until > ${at} order by move.until, move.id limit 1), plan."machineId")`;

/** The plans without an operator that a take may be for: those of the machine that it names, or else that of the taker's last report. */
function openPlans(takerId: number, { machineId, orderId, occurredAt }: Named, at: number) {
  if (!machineId)
    return sql`plan.id = (select report."planId" from "outputReport" as report
      where report."operatorId" = ${takerId} and report."startAt" <= ${at} and report."voidedAt" is null
        and ${orderId ?? 0} in (0, report."orderId")
      order by report."startAt" desc, report.id desc limit 1)`;
  const onIt = sql`plan."machineId" = ${machineId}`;
  return occurredAt == null
    ? sql`${onIt} and (plan."startAt" <= ${at} or plan.good + plan.scrap > 0)`
    : sql`plan."startAt" <= ${at} and (${onIt} or plan.id in (select "planId" from "planMove" where "machineId" = ${machineId}))`;
}

/** The jobs that were started on the machine that the take names, or else by the taker. One left for over a day is forgotten. */
const startedRuns = (takerId: number, { machineId, occurredAt }: Named, at: number) => sql`from "machineState" as run
  where ${machineId ? sql`run."machineId" = ${machineId}` : sql`run."operatorId" = ${takerId}`}
    and ${occurredAt == null ? sql`run."endAt" is null` : sql`run."startAt" <= ${at} and coalesce(run."endAt", ${at + 1}) > ${at}`}
    and coalesce(run."lapsesAt", ${at}) > ${at - day}`;

/** The further plans that a tool list can point to. A job is about to start a day before it does. */
function otherPlans(takerId: number, { machineId, orderId }: Named, at: number) {
  const theirs = sql`from "outputReport" where "operatorId" = ${takerId} and "startAt" <= ${at} and "voidedAt" is null`;
  // The day up to their last report covers all the machines that they mind, also after a weekend.
  const lastDay = sql`${theirs} and "startAt" > (select max("startAt") ${theirs} and "startAt" > ${at - 7 * day}) - ${sql.lit(day)}`;
  const soon = sql`from "productionPlan" where "endAt" > ${at} and "startAt" <= ${at + day}`;
  const next = sql.lit(nearness.next);
  if (orderId)
    return sql`select id, ${next} from "productionPlan" where "orderId" = ${orderId}
    union all select "planId", ${sql.lit(nearness.minded)} ${lastDay}`;
  if (machineId) return sql`select id, ${next} ${soon} and "machineId" = ${machineId}`;
  return sql`select "planId", ${sql.lit(nearness.minded)} ${lastDay}
    union all select id, ${next} ${soon} and "operatorId" = ${takerId}
    union all select id, ${next} ${soon} and "machineId" in (
      select "machineId" ${lastDay} union all select "machineId" ${soon} and "operatorId" = ${takerId} and "startAt" <= ${at})`;
}

/**
 * A started job comes first. Otherwise a plan runs from its start until it is done. The taker's own come before those without an operator, one within its
 * dates before a late one, and then the one that started last. A named machine or order leaves only the plans that
 * have it. A plan may be listed once for each way in which it is near.
 */
export async function nearbyPlans(reading: Reading, takerId: number, named: Named): Promise<NearbyPlan[]> {
  const { db, now } = reading;
  const { machineId, orderId, occurredAt, productId } = named;
  const at = occurredAt ?? now;
  const onMachine = machineAt(at);
  const fit = (productId && hooksOf(reading, 'listFitOf')[0]?.(productId)) || sql.lit(listFit.noList);
  const started = startedRuns(takerId, named, at);
  async function all(going: Expression<SqlBool>) {
    // With `is null` in place of `coalesce`, SQLite may walk every plan without an operator in that column's index.
    const query = sql<NearbyPlan & { mayBeDone: number }>`
      select plan."orderId", plan."stepId", plan."startAt", ${onMachine} as "machineId",
        coalesce(begun."operatorId", plan."operatorId") as "operatorId",
        near.nearness, ${fit} as fit,
        case when plan."endAt" > ${at} and plan.good < plan.quantity then 0 else 1 end as "mayBeDone"
      from (select plan.id, ${sql.lit(nearness.usual)} as nearness
          from "productionPlan" as plan join "productionOrder" on "productionOrder".id = plan."orderId"
          where (plan."operatorId" = ${takerId} and plan."startAt" <= ${at}
            or ${openPlans(takerId, named, at)} and coalesce(plan."operatorId", 0) = 0)
            and ${occurredAt == null ? orderIsGoing : sql`coalesce("productionOrder"."closedAt", ${at}) >= ${at}`}
          union select run."planId", ${sql.lit(nearness.usual)} ${started}
          ${productId ? sql`union ${otherPlans(takerId, named, at)}` : sql``}) as near
        cross join "productionPlan" as plan
        join "productionOrder" on "productionOrder".id = plan."orderId" join "orderStep" as step on step.id = plan."stepId"
        left join (select run."planId", run."operatorId", run."startAt" ${started}) as begun on begun."planId" = plan.id
      where plan.id = near.id and ${going}
        and ${machineId ?? 0} in (0, ${onMachine}) and ${orderId ?? 0} in (0, plan."orderId")
      order by coalesce(begun."startAt", 0) desc, case when plan."operatorId" is null then 1 else 0 end,
        case when plan."endAt" > ${at} then 0 else 1 end, plan."startAt" desc, plan.id`;
    return (await query.execute(db)).rows.filter(
      (plan) =>
        plan.nearness === nearness.usual ||
        plan.fit > listFit.noList ||
        (plan.nearness === nearness.minded && plan.operatorId === null),
    );
  }
  if (occurredAt != null) return all(goingAt(at));
  // `isDone` is long to build, and never holds for a plan that is within its dates and below its quantity.
  const likely = await all(orderIsGoing);
  const hasLists = likely.some((plan) => plan.fit !== listFit.noList);
  const deciding = hasLists ? likely : likely.filter((plan) => plan.nearness === nearness.usual).slice(0, 1);
  return deciding.some((plan) => plan.mayBeDone) ? all(sql`not ${isDone('plan', now)} and ${orderIsGoing}`) : likely;
}
