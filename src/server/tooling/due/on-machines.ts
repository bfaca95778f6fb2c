// For each job and line of its tool list, what the tools that were issued for it can still make.
import { sql } from 'kysely';
import { productionOrderStatus } from '@shared/production/flow';
import { expectedLife } from '@shared/tooling/need';
import type { Reading } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { lastStates } from '@server/plant/states/state-log';
import { metPlan, unfinished } from '@server/production/plan-done';
import { currentJob } from '@server/production/plans/machine-work';
import { isChargedTo } from '@server/stock/ledger/charged-to';
import { measuredOn } from '../life/measured';
import { recentLivesOf } from '../life/recent';
import { toolLinesOf, type ToolLine } from '../lists/tool-lines';
import { sharesLeft } from './life-left';
import { loansWhere, type Loan } from './loans';
import { supplyOf, type Worked } from './supply';

/** Every unfinished plan of these machines, the earliest first. */
async function plansOn({ db, now }: Reading, machineIds: readonly number[] | undefined) {
  const plans = await db
    .selectFrom('productionOrder')
    .innerJoin('productionPlan as plan', 'plan.orderId', 'productionOrder.id')
    .innerJoin('orderStep as step', 'step.id', 'plan.stepId')
    .select(['plan.id', 'plan.orderId', 'plan.stepId', 'plan.machineId', 'plan.startAt', 'plan.endAt'])
    .select(['plan.good', 'plan.scrap', 'productionOrder.status', 'step.operationId'])
    .select(sql<number>`case when ${metPlan('plan', now)} then 1 else 0 end`.as('reopened'))
    .where(unfinished(now))
    .$if(!!machineIds, (query) => query.where('plan.machineId', 'in', [0, ...(machineIds ?? [])]))
    .orderBy('plan.startAt')
    .orderBy('plan.id')
    .execute();
  const last = new Map((await lastStates({ db, now }).execute()).map((state) => [state.machineId, state]));
  const current = [...Map.groupBy(plans, ({ machineId }) => machineId)]
    .map(([machineId, own]) => currentJob(own, now, last.get(machineId)))
    .flatMap(({ state, job, isOn }) => (job && isOn && state !== 'paused' ? job : []));
  const running = new Set(current);
  return plans.map((plan) => {
    const hasBegun = plan.status === productionOrderStatus.underway && plan.good + plan.scrap > 0 && plan.endAt > now;
    return Object.assign(plan, { running: running.has(plan) || (hasBegun && !last.get(plan.machineId)?.planId) });
  });
}

type Plan = Awaited<ReturnType<typeof plansOn>>[number];

async function historyOf(db: Db, orderIds: readonly number[]) {
  const loans: Loan[][] = [];
  const reports: (Worked & { stepId: number; machineId: number | null })[][] = [];
  for (const ids of batches(orderIds))
    loans.push(await loansWhere(db, isChargedTo('orderId', sql`(${sql.join(ids)})`)));
  const drawnFor = new Set(loans.flat().flatMap(({ orderId }) => orderId ?? []));
  for (const ids of batches([...drawnFor])) {
    const standing = db.selectFrom('outputReport').where('orderId', 'in', ids).where('voidedAt', 'is', null);
    const worked = standing.select(['stepId', 'machineId', 'startAt', 'endAt', sql<number>`good + scrap`.as('pieces')]);
    reports.push(await worked.orderBy('id').execute());
  }
  return { loans: loans.flat(), reports: Map.groupBy(reports.flat(), (one) => `${one.stepId} ${one.machineId}`) };
}

/** Gives the product of a list that a tool stands for: its own, or else one that it is a substitute of. */
async function listedAs(db: Db) {
  const pairs = await db.selectFrom('productSubstitute').select(['productId', 'substituteId']).orderBy('id').execute();
  const replaced = Map.groupBy(pairs, ({ substituteId }) => substituteId);
  return (lines: readonly ToolLine[], productId: number) =>
    [productId, ...(replaced.get(productId) ?? []).map((pair) => pair.productId)].find((id) =>
      lines.some((line) => line.productId === id),
    );
}

interface Wanted {
  machineIds?: readonly number[];
  /** Also the jobs that have drawn tools but are not running: a kit before its start, or a paused order. */
  ahead?: boolean;
}

/** It applies no data scope. `piecesLeft` is never below 0, and null where nothing is out or no life is known. */
export async function onMachines(reading: Reading, { machineIds, ahead = false }: Wanted = {}) {
  const { db } = reading;
  if (!(await db.selectFrom('toolLine').select('id').limit(1).executeTakeFirst())) return [];
  const unfinishedPlans = await plansOn(reading, machineIds);
  const operationsOf = (some: readonly Plan[]) => [...new Set(some.flatMap(({ operationId }) => operationId ?? []))];
  const lists = Map.groupBy(await toolLinesOf(db, operationsOf(unfinishedPlans)), (line) => line.operationId);
  const linesOf = (plan: Plan) => lists.get(plan.operationId ?? 0) ?? [];
  const listed = unfinishedPlans.filter((plan) => linesOf(plan).length > 0);
  const plansOfOrder = Map.groupBy(listed, ({ orderId }) => orderId);
  const orderIds = new Set(listed.filter(({ running }) => ahead || running).map(({ orderId }) => orderId));
  const { loans, reports } = await historyOf(db, [...orderIds]);
  const productOf = await listedAs(db);

  /** Tools that were drawn for a machine which never worked on the operation have moved on with its plan. */
  function planOf({ orderId, stepId, machineId, productId }: Loan) {
    const fitting = (plansOfOrder.get(orderId ?? 0) ?? [])
      .filter((plan) => (stepId ?? plan.stepId) === plan.stepId && productOf(linesOf(plan), productId))
      .sort((a, b) => Number(b.running) - Number(a.running));
    const hasMoved = machineId === null || (stepId !== null && !reports.has(`${stepId} ${machineId}`));
    return fitting.find((plan) => plan.machineId === machineId) ?? (hasMoved ? fitting[0] : undefined);
  }
  const loansOf = Map.groupBy(loans, planOf);
  const plans = listed.filter((plan) => plan.running || (ahead && loansOf.has(plan)));

  const partUsed = loans.filter(({ condition, backAt }) => condition === 'used' && backAt === null);
  const shares = await sharesLeft(
    reading,
    partUsed.map(({ toolId, takeId }) => ({ toolId, beforeTakeId: takeId })),
  );
  const shareOf = new Map(partUsed.map((loan, index) => [loan, shares[index]]));
  const untyped = plans.filter((plan) => linesOf(plan).some(({ piecesPerEdge }) => piecesPerEdge === null));
  const operationIds = operationsOf(untyped);
  const measuredOf = await measuredOn(db, operationIds, untyped.flatMap(linesOf), (ids) => recentLivesOf(reading, ids));
  const lentProducts = await db.selectFrom('product').select('id').where('kind', '=', 'lent').execute();
  const lent = new Set(lentProducts.map(({ id }) => id));

  function withLife(line: ToolLine) {
    const isLent = lent.has(line.productId);
    const life = isLent ? null : expectedLife(line, measuredOf(line));
    return { ...line, isLent, perSet: life && life * line.edges };
  }

  return plans.flatMap((plan) => {
    const { id: planId, orderId, stepId, machineId, running } = plan;
    const drawn = (loansOf.get(plan) ?? []).map((loan) => ({ ...loan, share: shareOf.get(loan) ?? 1 }));
    const drawnOf = Map.groupBy(drawn, ({ productId }) => productOf(linesOf(plan), productId));
    const worked = reports.get(`${stepId} ${machineId}`) ?? [];
    return [...Map.groupBy(linesOf(plan), ({ productId }) => productId)]
      .flatMap(([productId, lines]) => supplyOf(lines.map(withLife), drawnOf.get(productId) ?? [], worked))
      .sort((a, b) => a.line.tNumber - b.line.tNumber)
      .map(({ line: { id: lineId, productId, tNumber, isLent, perSet }, ...supply }) => {
        const { made, expected } = supply;
        const piecesLeft = expected === null ? null : Math.max(expected - (made ?? 0), 0);
        const job = { planId, orderId, stepId, machineId, running, worked };
        return { ...job, lineId, productId, tNumber, isLent, perSet, ...supply, piecesLeft };
      });
  });
}
