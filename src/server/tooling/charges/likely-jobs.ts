// The job that an unassigned take was probably for, from what is known today, late reports included.
import { sql, type SqlBool } from 'kysely';
import { day, hour } from '@shared/core/time';
import { productionOrderStatus } from '@shared/production/flow';
import { chargeHints, type ChargeHint } from '@shared/tooling/charges';
import { survivorId } from '@server/catalogue/merged';
import type { Reading } from '@server/core/context';
import { listFit } from '@server/production/plans/nearby-plans';
import { followedOrders } from '@server/production/queues';
import { listFitOf } from './list-fit';

interface Take {
  id: number;
  holderId: number;
  productId: number;
  machineId: number | null;
  occurredAt: number;
}

/** Work counts as around a take if it ended or began within this. */
const margin = 12 * hour;
const mostNamed = 3;

/** What was reported or planned in some days, on the orders that the caller follows, with one product's fit. */
function workBetween(
  reading: Reading,
  kind: 'outputReport' | 'productionPlan',
  productId: number,
  takes: readonly Take[],
) {
  const times = takes.map(({ occurredAt }) => occurredAt);
  const [from, until] = [Math.min(...times) - margin, Math.max(...times) + margin];
  const among = (column: string, ids: (number | null)[]) =>
    sql`${sql.ref(column)} in (${sql.join([...new Set(ids.map((id) => id ?? 0))])})`;
  const isTheirs = among(
    'work.operatorId',
    takes.map(({ holderId }) => holderId),
  );
  const isThere = among(
    'work.machineId',
    takes.map(({ machineId }) => machineId),
  );
  // Reports are found by the index of a person's start times. None lasts a week.
  const isNear =
    kind === 'outputReport'
      ? sql<SqlBool>`${isTheirs} and work."startAt" > ${from - 7 * day} and work."voidedAt" is null`
      : sql<SqlBool>`(${isTheirs} or ${isThere} or ${listFitOf(productId)} > ${sql.lit(listFit.noList)})`;
  return followedOrders(reading)
    .innerJoin(`${kind as 'productionPlan'} as work`, 'work.orderId', 'productionOrder.id')
    .innerJoin('orderStep as step', 'step.id', 'work.stepId')
    .innerJoin('machine', 'machine.id', 'work.machineId')
    .select([
      'work.stepId',
      'work.machineId',
      'work.operatorId',
      'work.startAt',
      'work.endAt',
      'productionOrder.closedAt',
    ])
    .select(['productionOrder.code', 'part.name as partName', 'step.name as operation', 'machine.name as machineName'])
    .select([listFitOf(productId).as('fit'), sql<number>`${sql.lit(Number(kind === 'outputReport'))}`.as('isReport')])
    .where('productionOrder.status', '!=', productionOrderStatus.cancelled)
    .where('work.startAt', '<=', until)
    .where('work.endAt', '>=', from)
    .where(isNear)
    .orderBy('work.id')
    .execute();
}

type Work = Awaited<ReturnType<typeof workBetween>>[number];

/** Undefined where the work says nothing of the take, or its list speaks against it. */
function hintOf(take: Take, work: Work): ChargeHint | undefined {
  if (work.fit === listFit.lacking || (work.closedAt ?? Infinity) < take.occurredAt) return undefined;
  if (take.machineId !== null && take.machineId !== work.machineId) return undefined;
  const isListed = work.fit > listFit.noList;
  if (work.operatorId === take.holderId)
    return work.isReport ? (isListed ? 'reportedListed' : 'reported') : isListed ? 'plannedListed' : 'planned';
  if (take.machineId !== null) return isListed ? 'machineListed' : 'machine';
  return isListed ? 'listed' : undefined;
}

/** The strongest hint wins, and among its jobs those that ran at the very time. */
function likeliest(take: Take, works: readonly Work[]) {
  const gapTo = ({ startAt, endAt }: Work) => Math.max(startAt - take.occurredAt, take.occurredAt - endAt, 0);
  const byHint = Map.groupBy(
    works.filter((work) => gapTo(work) <= margin),
    (work) => hintOf(take, work),
  );
  const hint = chargeHints.values.find((one) => byHint.has(one)) ?? null;
  const hinted = (hint && byHint.get(hint)) || [];
  const during = hinted.filter((work) => gapTo(work) === 0);
  const jobs = new Map((during.length > 0 ? during : hinted).map((work) => [`${work.stepId} ${work.machineId}`, work]));
  const likely = [...jobs.values()]
    .slice(0, mostNamed)
    .map(({ stepId, machineId, code, partName, operation, machineName }) => ({
      stepId,
      machineId,
      name: `${code} ${partName} · ${operation} · ${machineName}`,
    }));
  return { likely, hint: jobs.size > 1 ? ('several' as const) : hint };
}

/** By the take's id. */
export async function likelyJobs(reading: Reading, takes: readonly Take[]) {
  const found = new Map<number, ReturnType<typeof likeliest>>();
  // A week at a time, so that two takes that lie months apart do not read all the work between them.
  for (const alike of Map.groupBy(
    takes,
    (take) => `${take.productId} ${Math.floor(take.occurredAt / (7 * day))}`,
  ).values()) {
    const productId = await survivorId(reading.db, (alike as [Take])[0].productId);
    const works = [
      ...(await workBetween(reading, 'outputReport', productId, alike)),
      ...(await workBetween(reading, 'productionPlan', productId, alike)),
    ];
    for (const take of alike) found.set(take.id, likeliest(take, works));
  }
  return found;
}
