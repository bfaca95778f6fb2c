// One job, with all that its screen and its report can fill in.
import { day, hour } from '@shared/core/time';
import { heldBefore, mostGood, waitingAt } from '@shared/production/quantities';
import type { Reading } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { found, Refusal } from '@server/core/refusal';
import { calendarOf } from '@server/plant/calendar';
import { downReason } from '@server/plant/down-machines';
import { stepsOf } from '@server/production/order-access';
import { offeredScrapReasons } from '@server/production/output/scrap-reasons';
import { personOf } from '@server/production/plans/open-plans';
import { unreportedTimes } from '@server/production/plans/order-sheet';
import { visiblePlans } from '@server/production/plans/plan-rows';
import { asCards, whyClosed } from './job-lists';
import { canCorrect } from './own-output';

type Plan = Pick<Row<'productionPlan'>, 'id' | 'machineId' | 'operatorId' | 'startAt' | 'endAt'>;
type Report = Pick<Row<'outputReport'>, 'operatorId' | 'startAt' | 'endAt'>;

/** Work on either side of a longer gap in the log is not put into one report. */
const longestGap = hour;
/** A state that lapsed longer ago did not go on as overtime. */
const overtime = 4 * hour;

/** When the caller has worked the job since their last report of it, by the machine's log. */
async function timesOfRun({ db, now, actor }: Reading, plan: Plan, reports: readonly Report[]) {
  const personId = personOf(actor);
  const reported = reports.reduce((last, one) => (one.operatorId === personId ? Math.max(last, one.endAt) : last), 0);
  const since = Math.max(reported, now - day);
  const logged = await db
    .selectFrom('machineState')
    .select(['state', 'startAt', 'endAt', 'lapsesAt'])
    .where((eb) => eb.and({ machineId: plan.machineId, planId: plan.id, operatorId: personId }))
    .where((eb) => eb('endAt', 'is', null).or('endAt', '>', since))
    .orderBy('id')
    .execute();
  const spans = logged.map(({ state, startAt, endAt, lapsesAt }) => ({
    state,
    from: startAt,
    until: endAt ?? (lapsesAt !== null && lapsesAt < now - overtime ? lapsesAt : Infinity),
  }));
  const afterGap = spans.findLastIndex(({ from }, index) => from - (spans[index - 1]?.until ?? from) > longestGap);
  const stint = spans.slice(Math.max(afterGap, 0)).filter(({ until }) => until > since);
  const running = stint.filter(({ state }) => state === 'running');
  const worked = running.length > 0 ? running : stint.filter(({ state }) => state === 'setup');
  const [first, last] = [worked[0], worked.at(-1)];
  return first && last && { unreportedFrom: Math.min(Math.max(first.from, since), now), unreportedUntil: last.until };
}

/** A machine is set up for the last job that it ran. Where no states are reported, a job with output is set up. */
async function goesOnWith({ db }: Reading, plan: Plan, hasOutput: boolean) {
  const last = await db
    .selectFrom('machineState')
    .select(['planId', 'state'])
    .where('machineId', '=', plan.machineId)
    .where('state', 'in', ['setup', 'running'])
    .orderBy('id', 'desc')
    .limit(1)
    .executeTakeFirst();
  const isSetUp = last ? last.planId === plan.id && last.state === 'running' : hasOutput;
  return isSetUp ? ('running' as const) : ('setup' as const);
}

export async function jobDetails(reading: Reading, { id }: { id: number }) {
  const { db, now, settings, t } = reading;
  const [job] = await asCards(reading, await visiblePlans(reading).where('plan.id', '=', id).execute());
  if (!job) throw new Refusal('terminalJob.error.gone');
  const order = found(await findRow(db, 'productionOrder', job.orderId));
  const steps = await stepsOf(db, order.id);
  const index = steps.findIndex((step) => step.id === job.stepId);
  const before = steps[index - 1];
  const reports = await db
    .selectFrom('outputReport as report')
    .innerJoin('orderStep as step', 'step.id', 'report.stepId')
    .selectAll('report')
    .where('report.orderId', '=', order.id)
    .where('report.voidedAt', 'is', null)
    .where('step.sequence', '<=', job.sequence)
    .orderBy('step.sequence')
    .orderBy('report.id')
    .execute();
  const own = reports.filter(({ planId }) => planId === id);
  // At a terminal everyone reports for themselves, whoever the plan is given to.
  const asOwn = { ...job, operatorId: job.operatorId === personOf(reading.actor) ? job.operatorId : null };
  const { unreportedFrom, unreportedUntil } =
    (await timesOfRun(reading, job, own)) ?? (await unreportedTimes(reading, await calendarOf(reading), asOwn, own));
  const machine = db.selectFrom('machine').select(downReason(now).as('downFor')).where('id', '=', job.machineId);
  const last = own.findLast(({ operatorId }) => operatorId === personOf(reading.actor));
  const closed = whyClosed(job);
  return {
    ...job,
    ...(await machine.executeTakeFirstOrThrow()),
    closedBecause: closed ? t('terminalJob.error.orderClosed', closed) : '',
    goesOnWith: await goesOnWith(reading, job, own.length > 0),
    room: Math.max(mostGood(order, steps, index, settings.percentOver) - found(steps[index]).good, 0),
    before: before ? { name: before.name, waiting: waitingAt(steps, index), held: heldBefore(steps, index) } : null,
    materialBatch: reports.findLast(({ materialBatch }) => materialBatch)?.materialBatch ?? '',
    unreportedFrom,
    unreportedUntil: unreportedUntil < now ? unreportedUntil : null,
    scrapReasons: await offeredScrapReasons(reading),
    lastReport: last && canCorrect(reading, last) ? last : null,
  };
}
