// Keeps the log of states true when something other than its operator ends a job.
import { sql, type SqlBool } from 'kysely';
import { productionOrderStatus } from '@shared/production/flow';
import type { Work } from '@server/core/context';
import type { Row } from '@server/core/db/schema';
import { confirmState, lockState, setState } from '@server/plant/states/state-log';
import { unfinished } from '../plan-done';

export const hasPiecesLeft = async ({ tx, now }: Work, planId: number) =>
  !!(await tx
    .selectFrom('productionPlan as plan')
    .innerJoin('productionOrder', 'productionOrder.id', 'plan.orderId')
    .select('plan.id')
    .where('plan.id', '=', planId)
    .where(unfinished(now))
    .executeTakeFirst());

/** A fault outlasts its job, and a machine that nothing was known of stays unknown. */
async function takeOff(
  work: Work,
  machineId: number,
  planId: number | null,
  cause: Row<'machineState'>['cause'],
  at?: number,
) {
  const { last } = await lockState(work, machineId);
  if (last?.planId !== planId) return;
  const { state, reason, note, holds } = last;
  const wasKnown = holds || (at !== undefined && last.confirmedAt === at);
  const next =
    holds && state === 'fault' ? { state, reason, note } : ({ state: wasKnown ? 'idle' : 'unknown' } as const);
  await setState(work, machineId, { ...next, source: 'system', cause }, at);
}

/** A report says that its job was still going, and its last piece that the job is over. */
export async function followReport(work: Work, planId: number, times: { startAt: number; endAt: number }) {
  const onMachine = work.tx.selectFrom('machineState').selectAll().where('endAt', 'is', null);
  const run = await onMachine.where('planId', '=', planId).executeTakeFirst();
  if (!run) return;
  const until = Math.min(times.endAt, work.now);
  if (run.state === 'running') await confirmState(work, run.machineId, times.startAt, until);
  if (await hasPiecesLeft(work, planId)) return;
  // A late slip for earlier work does not undo what the machine has been doing since.
  const isLatest = until >= (run.confirmedAt ?? run.startAt);
  await takeOff(work, run.machineId, planId, 'lastPiece', isLatest ? until : undefined);
}

/** After any change of production: takes off their machines the jobs that were paused, closed, moved, cut or removed. */
export async function followPlanChanges(work: Work, topics: ReadonlySet<string>) {
  if (!topics.has('production')) return;
  const { underway, paused, toPlan } = productionOrderStatus;
  const doubtful = await work.tx
    .selectFrom('machine')
    .innerJoin('machineState as run', (join) =>
      join.onRef('run.machineId', '=', 'machine.id').on('run.endAt', 'is', null),
    )
    .leftJoin('productionPlan as plan', 'plan.id', 'run.planId')
    .leftJoin('productionOrder', 'productionOrder.id', 'plan.orderId')
    .select(['run.machineId', 'run.planId', 'plan.machineId as plannedOn', 'productionOrder.status'])
    .where('run.planId', 'is not', null)
    .where(
      sql<SqlBool>`(plan.id is null or plan."machineId" <> run."machineId" or plan.good >= plan.quantity
        or "productionOrder".status not in (${underway}, ${toPlan}))`,
    )
    .orderBy('run.machineId')
    .execute();
  for (const { machineId, planId, plannedOn, status } of doubtful) {
    if (plannedOn !== machineId) await takeOff(work, machineId, planId, 'replanned');
    else if (status === paused) await takeOff(work, machineId, planId, 'paused');
    else if (status !== underway && status !== toPlan) await takeOff(work, machineId, planId, 'closed');
    else if (!(await hasPiecesLeft(work, planId ?? 0))) await takeOff(work, machineId, planId, 'lastPiece');
  }
}
