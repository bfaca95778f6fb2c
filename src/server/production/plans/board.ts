// The timeline as its page draws it: the plans with their forecast, on each machine's working time.
import { sql, type Expression, type SqlBool } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { minute } from '@shared/core/time';
import type { timeline } from '@shared/production/timeline';
import type { Reading } from '@server/core/context';
import { batches, findRow } from '@server/core/db/rows';
import { found } from '@server/core/refusal';
import { forecastOf, type Forecast } from '../forecast/forecast';
import { lengthOn, type Job } from '../forecast/jobs';
import { daysLateAt } from '../forecast/shop';
import { toolWaitsOf, type ToolWaits } from '../forecast/tool-waits';
import { overlap, roundUp } from '../forecast/work-clock';
import { made } from '../plan-done';
import { stateAt, visiblePlans } from './plan-rows';
import { barsIn, daysShown, planDetails, withMachines } from './timeline';

const finite = (time: number | undefined) => (time && time < Infinity ? time : null);

/** When the work on the plan's present machine began or ended, by its reports. */
const reported = (edge: Expression<unknown>) => sql<number | null>`(select ${edge} from "outputReport" as report
  where report."planId" = plan.id and report."machineId" = plan."machineId" and report."voidedAt" is null)`;

/** Most plans here are untouched, so what is costly to work out is left to those with output. */
const leanPlans = (reading: Reading) =>
  visiblePlans(reading)
    .clearSelect()
    .select(['plan.id', 'plan.version', 'plan.orderId', 'plan.machineId', 'plan.startAt', 'plan.endAt'])
    .select(['plan.quantity', 'plan.good', 'plan.scrap', 'plan.pinned', 'plan.basis'])
    .select(['productionOrder.code as orderCode', 'part.name as partName'])
    .select(['step.name as operation', 'machine.name as machineName', 'user.nickName as operatorName'])
    .select([
      stateAt(reading.now).as('state'),
      sql<number>`case when plan.good = 0 then 0 else ${made} end`.as('made'),
      sql<number>`case when plan.good + plan.scrap > 0 then 1 else 0 end`.as('hasOutput'),
      reported(sql`min(report."startAt")`).as('workedFrom'),
      reported(sql`max(report."endAt")`).as('workedUntil'),
    ]);

type LeanBar = Awaited<ReturnType<ReturnType<typeof leanPlans>['execute']>>[number] & { plannedOn: string | null };

/** Finished work has given back the time that it did not need. Null if nothing was done here. */
function spanOf({ state, plannedOn, startAt, endAt, workedFrom, workedUntil }: LeanBar) {
  if (plannedOn !== null || (state !== 'done' && state !== 'closed')) return { startAt, endAt };
  if (workedFrom === null || workedUntil === null) return null;
  return workedUntil > startAt
    ? { startAt, endAt: Math.min(endAt, workedUntil) }
    : { startAt: workedFrom, endAt: workedUntil };
}

function runsUntil({ state, endAt }: LeanBar, job: Job | undefined, now: number) {
  const expected = job?.running ? finite(job.doneAt) : null;
  if (expected !== null && expected >= endAt + minute) return expected;
  return (state === 'late' || state === 'reopened') && endAt < now ? roundUp(now, minute) : null;
}

function finishOf({ draft, orders }: Forecast, orderId: number) {
  const { order, finishAt = null } = orders.get(orderId) ?? {};
  return { finishAt, daysLate: order ? daysLateAt(draft.shop, order, finishAt) : 0 };
}

function withForecast(bar: LeanBar, forecast: Forecast, toolWaits: ToolWaits, now: number) {
  const span = spanOf(bar);
  if (!span) return [];
  const job = bar.plannedOn === null ? forecast.plans.get(bar.id) : undefined;
  const fedAt = job && finite(forecast.draft.fedFrom(job, bar.machineId));
  return {
    ...bar,
    ...span,
    daysLate: bar.state === 'done' ? 0 : finishOf(forecast, bar.orderId).daysLate,
    runsUntil: runsUntil(bar, job, now),
    seconds: (job ? lengthOn(job, bar.machineId) : bar.endAt - bar.startAt) / 1000,
    fedAt: fedAt ? roundUp(fedAt, 1000) : null,
    able: job?.stage.step.named?.slice() ?? null,
    missingTools: bar.plannedOn === null ? toolWaits.ofPlan(bar) : '',
  };
}

const onWire = ({ from, until }: { from: number; until: number }) => ({ startAt: from, endAt: until });

export async function board(reading: Reading, input: Parsed<typeof timeline.board>) {
  const { db, scope, now } = reading;
  const days = daysShown(reading, input);
  const forecast = await forecastOf(reading);
  const toolWaits = await toolWaitsOf(reading);
  const { calendar } = forecast.draft.shop;

  // Work can reach into these days although its plan does not: it was done early, or is still going on.
  const worked = db
    .selectFrom('outputReport')
    .select('planId')
    .where((eb) => eb.between('day', ...days.ofReports));
  const goingOn = [...forecast.plans].flatMap(([id, job]) => (job.running && job.doneAt > days.from ? id : []));
  const besides = [
    sql<SqlBool>`plan.id in ${worked}`,
    ...[...batches(goingOn)].map((ids) => sql<SqlBool>`plan.id in (${sql.join(ids)})`),
  ];
  const bars = (await barsIn(reading, days, besides, (which) => leanPlans(reading).where(which).execute()))
    .flatMap((bar) => withForecast(bar, forecast, toolWaits, now))
    .filter((bar) => bar.startAt < days.until && (bar.runsUntil ?? bar.endAt) > days.from);

  const downtimes = Map.groupBy(
    calendar.downtimes.filter((down) => overlap(down, days)),
    ({ machineId }) => machineId,
  );
  const machines = (await withMachines(reading, bars)).map(({ plans, ...machine }) => {
    const own = scope.covers(machine);
    return Object.assign(machine, {
      own: Number(own),
      bars: plans,
      working: calendar.workingSpans(machine.id, days).map(onWire),
      downtimes: (downtimes.get(machine.id) ?? []).map((down) => ({ ...onWire(down), reason: own ? down.reason : '' })),
    });
  });
  return { now, machines };
}

export async function planFacts(reading: Reading, { id }: { id: number }) {
  const plan = await planDetails(reading, { id });
  const forecast = await forecastOf(reading);
  const job = forecast.plans.get(id);
  const named = job?.stage.step.named;
  const machines = [...forecast.draft.shop.machines.values()];
  const atSuppliers = forecast.orders.get(plan.orderId)?.jobs.filter(({ basis }) => basis === 'lead') ?? [];
  return {
    ...plan,
    ...finishOf(forecast, plan.orderId),
    basis: found(await findRow(reading.db, 'productionPlan', id)).basis,
    expectedStart: job && !job.isStarted && finite(job.doneAt) ? (job.slot?.startAt ?? null) : null,
    able: named ? machines.filter((one) => one.enabled && named.includes(one.id) && reading.scope.covers(one)) : null,
    ofOrder: await visiblePlans(reading)
      .clearSelect()
      .select(['plan.id', 'plan.orderId', 'plan.machineId', 'plan.startAt', 'plan.endAt'])
      .where('plan.orderId', '=', plan.orderId)
      .orderBy('step.sequence')
      .orderBy('plan.startAt')
      .orderBy('plan.id')
      .execute(),
    outsourced: atSuppliers.map(({ stage: { step }, isStarted, doneAt }) => ({
      operation: step.name,
      supplierName: step.supplierName,
      isOut: Number(isStarted),
      backAt: finite(doneAt),
    })),
  };
}
