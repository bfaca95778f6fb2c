// A take for no order is held against what the taker's jobs that list the tool may still draw. Otherwise choosing no
// job, or a cabinet that cannot ask for one, would be a way round the allowance.
import { sql } from 'kysely';
import type { Message } from '@shared/core/i18n/messages';
import { day } from '@shared/core/time';
import { survivorOf } from '@server/catalogue/merged';
import type { Reading } from '@server/core/context';
import { listFit, type NearbyPlan } from '@server/production/plans/nearby-plans';
import { chargedTo } from '@server/stock/ledger/charged-to';
import { listFitOf } from '../charges/list-fit';
import { allowanceOf, countedPieces, drawnFor, isWithin, linesOfOrder } from './allowance';
import { drawnAt, isDrawn, type Judged } from './coverage';
import type { Terms } from './tables';

/** From when the person's takes can only have been for these jobs: all had begun, and their others with the tool had ended. */
async function onlyTheseSince({ db }: Reading, jobs: readonly NearbyPlan[], { person, product, at }: Judged) {
  // A job's tools may be drawn a day ahead.
  const begun = Math.min(Math.max(...jobs.map(({ startAt }) => (startAt > at ? startAt - day : startAt))), at);
  const { rows } = await sql<{ endAt: number | null }>`
    select max(report."endAt") as "endAt" from "outputReport" as report join "orderStep" as step on step.id = report."stepId"
    where report.id in (
        select id from "outputReport" where "operatorId" = ${person.id} and "startAt" > ${begun - 7 * day}
        union all select id from "outputReport" where "planId" in (
          select id from "productionPlan" where "operatorId" = ${person.id} and "endAt" > ${begun - 7 * day}))
      and report."endAt" <= ${at} and report."voidedAt" is null
      and step.id not in (${sql.join(jobs.map(({ stepId }) => stepId))})
      and ${listFitOf(product.id)} > ${listFit.noList}`.execute(db);
  return Math.max(begun, rows[0]?.endAt ?? 0);
}

/** With the take itself, whatever time its slip gives. */
async function drawnForNone({ db }: Reading, take: Judged, productIds: readonly number[], since: number) {
  const { rows } = await sql<{ pieces: number | null }>`
    select sum(${countedPieces}) as pieces from movement where movement.id in (
      select id from movement where movement."holderId" = ${take.person.id} and movement."occurredAt" >= ${since}
        and ${isDrawn} and ${survivorOf('movement.productId')} in (${sql.join(productIds)})
        and ${chargedTo('orderId')} is null and ${drawnAt} >= ${since}
      union all select id from movement where id in (${sql.join(take.movementIds)}))`.execute(db);
  return rows[0]?.pieces ?? 0;
}

export async function beyondTheirJobs(reading: Reading, rule: Terms, take: Judged): Promise<Message | undefined> {
  const { db } = reading;
  const { product, quantity, listedBy: jobs } = take;
  if (jobs.length === 0) return undefined;

  const [orders, productIds]: [string[], number[]] = [[], []];
  let left = 0;
  for (const [orderId, own] of Map.groupBy(jobs, (job) => job.orderId)) {
    const [stepId = null, another] = new Set(own.map((job) => job.stepId));
    const lines = await linesOfOrder(db, orderId, product.id);
    const allowance = allowanceOf(lines, rule, product.id, another ? null : stepId);
    if (!allowance) return undefined;
    left += Math.max(allowance.allowed - allowance.totalOf(await drawnFor(db, orderId, allowance.counted)), 0);
    orders.push(allowance.order);
    productIds.push(...allowance.counted);
  }
  const total = await drawnForNone(reading, take, productIds, await onlyTheseSince(reading, jobs, take));
  if (isWithin(total, left, quantity, product.packSize)) return undefined;
  return { key: 'limit.figures.noOrder', params: { total, left, orders: orders.sort().join(', ') } };
}
