// When a plan is done, how far it is, and what scrap leaves to be made again.
import { sql, type Expression, type SqlBool } from 'kysely';
import { productionOrderStatus } from '@shared/production/flow';
import { orderIsOpen } from './order-access';

type Alias = 'plan' | 'other';

/**
 * A plan's time is up, and it has nothing left to work on: it has worked its quantity and no extra pieces are on their
 * way, or its whole operation has worked all that was not scrapped before, or what was scrapped before has a later plan
 * of its own. Until its end, scrap can be remade on it.
 */
export function ranOutOfWork(alias: Alias, at: number) {
  const plan = sql.table(alias);
  return sql<SqlBool>`(${plan}."endAt" <= ${at} and exists (
    select 1 from (
      select own.good + own.scrap as worked, opening.good + opening.scrap as begun,
        (select coalesce(sum(earlier.scrap + earlier.rejected), 0) from "orderStep" as earlier
          where earlier."orderId" = own."orderId" and earlier.sequence < own.sequence) as lost,
        (select sum(beside.quantity) from "productionPlan" as beside
          where beside."orderId" = own."orderId" and beside."stepId" = own.id) as planned,
        (select sum(beside.quantity) from "productionPlan" as beside where beside."orderId" = own."orderId"
          and beside."stepId" = own.id and beside."endAt" <= ${plan}."endAt") as due,
        (select its.quantity from "productionOrder" as its where its.id = own."orderId") as ordered
      from "orderStep" as own join "orderStep" as opening on opening."orderId" = own."orderId" and opening.sequence = 1
      where own.id = ${plan}."stepId") as pieces
    where (${plan}.good + ${plan}.scrap >= ${plan}.quantity and begun - lost <= planned)
      or (worked + lost >= begun and worked + lost >= planned)
      or (lost > 0 and worked + lost >= ordered and worked + lost >= due and planned > due and planned > ordered)))`;
}

/** The plan has done what was planned, whatever became of the pieces afterwards. */
export const metPlan = (alias: Alias, now: number) =>
  sql<SqlBool>`(${sql.table(alias)}.good >= ${sql.table(alias)}.quantity or ${ranOutOfWork(alias, now)})`;

/**
 * One row about an operation. `lost` of its good pieces were scrapped further on, `rejected` of those at inspection.
 * Its plans are for `wanted` pieces of the order, and have not reached their quantities by `unmade`.
 */
const operation = (which: Expression<SqlBool>) => sql`(
  select own.good, own.scrap, own."piecesOut", its.quantity as ordered,
    (select coalesce(sum(later.scrap), 0) from "orderStep" as later where later."orderId" = own."orderId"
      and later.sequence > own.sequence and later."supplierId" is not null) as "lostOutside",
    its.rejected + (select sum(later.rejected) from "orderStep" as later
      where later."orderId" = own."orderId" and later.sequence >= own.sequence) as rejected,
    its.rejected + own.rejected + (select coalesce(sum(later.scrap + later.rejected), 0) from "orderStep" as later
      where later."orderId" = own."orderId" and later.sequence > own.sequence) as lost,
    (select case when sum(beside.quantity) > its.quantity then its.quantity else sum(beside.quantity) end
      from "productionPlan" as beside where beside."orderId" = own."orderId" and beside."stepId" = own.id) as wanted,
    (select sum(case when beside.quantity > beside.good then beside.quantity - beside.good else 0 end)
      from "productionPlan" as beside where beside."orderId" = own."orderId" and beside."stepId" = own.id) as unmade
  from "orderStep" as own join "productionOrder" as its on its.id = own."orderId" where ${which}) as work`;

const missing = sql`(work.wanted - (work.good - work.lost))`;
/** What no plan's own quantity will make up for. */
const owed = sql`(${missing} - work.unmade)`;

/** Lost pieces are made again on the operation's plan that ends last, so that one person has them to make. */
const owes = (alias: Alias) => {
  const plan = sql.table(alias);
  return sql<SqlBool>`(${owed} > 0 and not exists (select 1 from "productionPlan" as beside
    where beside."orderId" = ${plan}."orderId" and beside."stepId" = ${plan}."stepId"
      and (beside."endAt", beside.id) > (${plan}."endAt", ${plan}.id)))`;
};

/** Scrap at a machine is made again only while the plan lasts. Inspection and a supplier's return come later, so theirs has no such limit. */
const remakes = (alias: Alias, now: number, select: Expression<unknown>) => sql`(
  select ${select} from ${operation(sql`own.id = ${sql.table(alias)}."stepId" and ${orderIsOpen('its')}`)}
  where ${owes(alias)} and (work.rejected > 0 or work."lostOutside" > 0 or not ${ranOutOfWork(alias, now)}))`;

/** What a plan has to make beyond its quantity. */
export const toRemake = (now: number) => sql<number>`coalesce(${remakes('plan', now, owed)}, 0)`;

/** `order` is the query's name for the plan's order. Testing its status first skips the scrap of closed orders. */
export const isDone = (alias: Alias, now: number, order?: string) =>
  sql<SqlBool>`(${metPlan(alias, now)} and not (${orderIsOpen(order)} and exists ${remakes(alias, now, sql`1`)}))`;

export const unfinished = (now: number) => sql<SqlBool>`(${orderIsOpen()} and not ${isDone('plan', now)})`;

/** A plan's progress against its quantity: its good pieces, less those that it has to make again or has made twice. */
export const made = sql<number>`(select case when pieces < 0 then 0 else pieces end from (
  select case
    when ${owes('plan')} then case when plan.good < plan.quantity then plan.good else plan.quantity end - ${owed}
    when plan.good <= plan.quantity then plan.good
    when plan.good - work.lost > plan.quantity then plan.good - work.lost
    else plan.quantity end as pieces
  from ${operation(sql`own.id = plan."stepId"`)}) as counted)`;

/** A first operation at a supplier has no plan. It has done its share once the order's quantity has been sent. */
const shortAtSupplier = sql`(
  select pieces from (select work.ordered - (work.good - work.lost) - work."piecesOut" as pieces
    from ${operation(sql`own."orderId" = "productionOrder".id and own.sequence = 1 and own."supplierId" is not null`)}
    where work.good + work.scrap + work."piecesOut" >= work.ordered) as lacking
  where pieces > 0)`;

/** How many pieces an open order lacks through scrap, once its first operation has done what was planned. */
export const shortBy = (now: number) => sql<number>`case when not ${orderIsOpen()} then 0 else coalesce((
  select ${missing} from ${operation(sql`own."orderId" = "productionOrder".id and own.sequence = 1`)}
  where ${missing} > 0 and not exists (
    select 1 from "productionPlan" as other join "orderStep" as first on first.id = other."stepId"
    where other."orderId" = "productionOrder".id and first.sequence = 1 and not ${metPlan('other', now)})),
  ${shortAtSupplier}, 0) end`;

/** The most pieces that any operation of an order in work has no plan for. What a plan has made beyond its quantity needs none. */
export const unplanned = sql<number>`case
  when "productionOrder".status not in (${sql.lit(productionOrderStatus.underway)}, ${sql.lit(productionOrderStatus.paused)}) then 0
  else coalesce((select "productionOrder".quantity - min(covered) from (
    select (select coalesce(sum(case when job.good > job.quantity then job.good else job.quantity end), 0)
      from "productionPlan" as job where job."orderId" = own."orderId" and job."stepId" = own.id) as covered
    from "orderStep" as own where own."orderId" = "productionOrder".id and own."supplierId" is null) as operations
    where covered < "productionOrder".quantity), 0) end`;
