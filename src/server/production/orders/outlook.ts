// What the forecast says of one order: when it should be done, what that rests on, and what each operation waits for.
import type * as z from 'zod';
import { formatDate } from '@shared/core/time';
import { daysUntil } from '@shared/production/figures';
import { caveats, type Caveat, type outlook, type Verdict } from '@shared/production/outlook';
import { heldAt, neededAt } from '@shared/production/quantities';
import type { Reading } from '@server/core/context';
import type { Row } from '@server/core/db/schema';
import { todayOf } from '../figures';
import type { Forecast } from '../forecast/forecast';
import { hasOutput, type Job } from '../forecast/jobs';
import { daysLateAt } from '../forecast/shop';
import { withToolWait, type ToolWaits } from '../forecast/tool-waits';
import { waitText } from '../forecast/waits';

/** `late` and `goodParts` are those of `figures.ts`. */
interface OpenOrder {
  id: number;
  quantity: number;
  rejected: number;
  dueDate: string;
  late: number;
  goodParts: number;
}

const isOutsourced = ({ stage }: Job) => stage.step.supplierId !== null;
const isUnplanned = (job: Job) => !job.plan && !isOutsourced(job);

/** It has gone silent, or should be over by now. A plan that is behind for want of pieces has nothing to report. */
function isUnreported(job: Job, { draft }: Forecast) {
  const { plan, running, arrivals } = job;
  const { now } = draft.shop;
  if (!plan || arrivals.length > 0) return false;
  if (running) return running.isSilent || running.until <= draft.soonest;
  return (hasOutput(job) ? plan.startAt : plan.endAt) <= now;
}

const applies: Record<Caveat, (job: Job, forecast: Forecast) => boolean> = {
  unreported: isUnreported,
  notBack: (job) => isOutsourced(job) && !!job.running?.isSilent,
  unplanned: isUnplanned,
  assumed: ({ basis, isPaced }) => basis === 'assumed' && !isPaced,
};

function judge(forecast: Forecast, order: OpenOrder) {
  const isMade = order.goodParts >= order.quantity;
  const predicted = isMade ? undefined : forecast.orders.get(order.id);
  const { finishAt = null, jobs = [] } = predicted ?? {};
  const doubts = (finishAt === null ? [] : caveats).flatMap((kind) => {
    const job = jobs.find((one) => applies[kind](one, forecast));
    return job ? { kind, stepId: job.stage.step.id } : [];
  });

  function verdict(): Verdict {
    if (order.late) return 'late';
    if (isMade) return 'made';
    if (!predicted || finishAt === null) return 'unknown';
    if (daysLateAt(forecast.draft.shop, predicted.order, finishAt) > 0) return 'atRisk';
    return doubts.length > 0 ? 'possible' : 'onCourse';
  }
  return { verdict: verdict(), finishAt, caveats: doubts, jobs };
}

export const noPrediction = { verdict: null, predictedFinish: null, predictedLate: 0, restsOn: '' };

export function predictionOf({ t, settings }: Reading, forecast: Forecast, order: OpenOrder) {
  const { verdict, finishAt, caveats: doubts } = judge(forecast, order);
  return {
    verdict,
    // What ends at midnight belongs to the day before.
    predictedFinish: finishAt === null ? null : formatDate(finishAt - 1, settings.timeZone),
    predictedLate: Number(verdict === 'atRisk'),
    restsOn: doubts.map(({ kind }) => t(`productionOrder.outlook.restsOn.${kind}`)).join(t('common.separator')),
  };
}

/** The ids of the factory's orders whose last piece is predicted after their due date. */
export const predictedPastDue = ({ orders, draft }: Forecast) =>
  [...orders.values()].flatMap(({ order, finishAt }) => (daysLateAt(draft.shop, order, finishAt) > 0 ? order.id : []));

/** An operation's first jobs are its lots at the supplier, in the order of its dispatches. */
const promisedFor = (job: Job) => job.stage.step.dispatches[job.stage.jobs.indexOf(job)]?.dueAt;

function waitOfJob(reading: Reading, forecast: Forecast, job: Job) {
  const { t, settings } = reading;
  const { shop, time } = forecast.draft;
  const { slot, running, left: pieces, stage } = job;
  const supplier = stage.step.supplierName;
  if (job.doneAt === Infinity)
    return job.arrivals.some(({ at }) => at === Infinity) ? '' : t('productionOrder.outlook.wait.noTime');
  if (isUnplanned(job)) return t('productionOrder.outlook.wait.schedule');
  const promised = promisedFor(job);
  if (promised && running) {
    const date = formatDate(promised - 1, settings.timeZone);
    return t(`productionOrder.outlook.wait.${running.isSilent ? 'notBack' : 'out'}`, { pieces, supplier, date });
  }
  const wait = forecast.waitOf(job);
  if (wait) return waitText(reading, wait);
  if (isOutsourced(job)) return t('productionOrder.outlook.wait.sending', { supplier });

  // Work that has started waits only for a repair.
  const machine = shop.machines.get(slot?.machineId ?? 0);
  const [down] = machine ? time.downIn(machine.id, { from: shop.now, until: shop.now + 1 }) : [];
  return machine && down ? waitText(reading, { kind: 'downtime', machine, reason: down.reason }) : '';
}

type Step = Row<'orderStep'>;

/** The forecast takes pieces that are held between two operations to be there at once. */
function heldWaits({ t }: Reading, steps: readonly Step[], index: number) {
  const operation = steps[index - 1]?.name ?? '';
  const held = heldAt(steps, index - 1);
  return (['inspect', 'reworked'] as const).flatMap((kind) =>
    held[kind] > 0 ? t(`productionOrder.outlook.wait.${kind}`, { pieces: held[kind], operation }) : [],
  );
}

const latest = (times: readonly number[]) => (times.length > 0 ? Math.max(...times) : null);

function timesOf(jobs: readonly Job[]) {
  const end = latest(jobs.map(({ doneAt }) => doneAt));
  const endAt = end === Infinity ? null : end;
  const isAhead = endAt !== null && !jobs.some(({ running }) => running);
  const pace = latest(jobs.flatMap(({ isPaced, perPiece }) => (isPaced ? perPiece : [])));
  return {
    plannedUntil: latest(jobs.flatMap((job) => job.plan?.endAt ?? promisedFor(job) ?? [])),
    startAt: isAhead ? Math.min(...jobs.map(({ slot }) => slot?.startAt ?? endAt)) : null,
    endAt,
    pace: pace === null ? null : Math.round(pace / 100) / 10,
  };
}

export function outlookOf(
  reading: Reading,
  forecast: Forecast,
  toolWaits: ToolWaits,
  order: OpenOrder,
  steps: readonly Step[],
): z.output<typeof outlook> {
  const { jobs, ...judged } = judge(forecast, order);
  const operations = steps.map((step, index) => {
    const own = jobs.filter(({ stage }) => stage.step.id === step.id);
    const waits = [
      withToolWait(reading, toolWaits.lackedBy(order.id, { stepId: step.id })),
      ...heldWaits(reading, steps, index),
      ...own.map((job) => waitOfJob(reading, forecast, job)),
    ];
    return {
      stepId: step.id,
      left: Math.max(neededAt(order, steps, index) - step.good, 0),
      unplanned: own.find(isUnplanned)?.left ?? 0,
      ...timesOf(own),
      waitsFor: [...new Set(waits)].filter(Boolean),
    };
  });
  return { ...judged, daysToDue: daysUntil(order.dueDate, todayOf(reading)), operations };
}
