// Accepting a preview: it is worked out again as of its own time, and stored only if it comes out the same.
import type { Parsed } from '@shared/core/api/route';
import { minute } from '@shared/core/time';
import { planning } from '@shared/production/planning';
import { previewMinutes, type schedule } from '@shared/production/schedule';
import { requirePermission } from '@server/core/auth/actor';
import type { Work } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import { found, Refusal } from '@server/core/refusal';
import { scopeFor } from '@server/system/access/data-scope';
import { ownerOf, stepsOf } from '../order-access';
import type { Move } from './moves';
import { outcomeOf } from './preview';
import { storeScenario } from './scenario';
import { newOrderId } from '../forecast/shop';
import { lockSchedule, lockUnchanged, storeChanges, type PlanChange } from './store';

async function requireMayEdit({ tx, actor }: Work, moves: readonly Move[]) {
  const edits = moves.filter(({ job }) => job.plan);
  if (edits.length === 0) return;
  requirePermission(actor, planning.edit.permission);
  const scope = await scopeFor(tx, actor, planning.edit.permission);
  for (const { job } of edits) scope.require(ownerOf(job.stage.order));
}

export async function accept(work: Work, { token, ...scenario }: Parsed<typeof schedule.accept>) {
  const { tx, now } = work;
  const outOfDate = new Refusal('schedule.error.outOfDate', {}, { data: { outOfDate: true } });
  const [shownAt, shown] = token.split('.');
  // Replicas' clocks differ a little, so a preview may seem to come from just ahead.
  if (!(Math.abs(now - Number(shownAt)) <= previewMinutes * minute) || !Number.isInteger(Number(shownAt)))
    throw new Refusal('schedule.error.tooOld', { minutes: previewMinutes }, outOfDate.details);
  await lockSchedule(work);
  const { tried, moves, fingerprint } = await outcomeOf({ ...work, now: Number(shownAt) }, scenario);
  if (fingerprint !== shown) throw outOfDate;
  await requireMayEdit(work, moves);
  const touched = new Set([...tried.asked, ...moves.map(({ job }) => job.stage.order)].map(({ id }) => id));
  await lockUnchanged(
    work,
    tried.before.orders.filter(({ id }) => touched.has(id)),
    outOfDate,
  );

  const order = await storeScenario(work, scenario);
  const stored = order && {
    order: found(await findRow(tx, 'productionOrder', order.id)),
    steps: await stepsOf(tx, order.id),
  };
  const changes = moves.map(({ job: { stage, plan }, to }): PlanChange => {
    if (!stored || stage.order.id !== newOrderId) return { order: stage.order, stepId: stage.step.id, plan, to };
    const step = found(stored.steps.find(({ sequence }) => sequence === stage.step.sequence));
    return { order: stored.order, stepId: step.id, plan, to };
  });
  const isUndoable = !scenario.change && !scenario.order && !scenario.breakdown?.downtime;
  const { added, ...rest } = await storeChanges(work, changes, { isUndoable });
  return { ...rest, added: added.length, order: order ?? null };
}
