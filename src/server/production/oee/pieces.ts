// Which pieces count for OEE, and when they were made.
import { sql } from 'kysely';
import { day } from '@shared/core/time';
import type { Span } from '@shared/plant/production-day';
import type { Db } from '@server/core/db/schema';
import { contains, type Stretch } from './stretches';

interface Inspection {
  quantity: number;
  failed: number;
}

/** A piece that returns from rework is inspected again, after the others, and must not fail twice. */
function failedFirstTime(good: number, inspections: readonly Inspection[]) {
  let [fresh, failed] = [good, 0];
  for (const inspection of inspections) {
    failed += Math.min(inspection.failed, fresh);
    fresh = Math.max(fresh - inspection.quantity, 0);
  }
  return failed;
}

/** The reports of these production days by machine, and when each machine's latest report ends. */
export async function reportsOf(db: Db, [firstDay, lastDay]: readonly [string, string], machineId?: number) {
  const since = db
    .selectFrom('outputReport as report')
    .where('report.day', '>=', firstDay)
    .where('report.voidedAt', 'is', null)
    .$if(!!machineId, (query) => query.where('report.machineId', '=', machineId ?? 0));
  const within = since.where('report.day', '<=', lastDay);
  const reports = await within
    .innerJoin('orderStep as step', 'step.id', 'report.stepId')
    .leftJoin('operation', 'operation.id', 'step.operationId')
    .select(['report.id', 'report.machineId', 'report.planId', 'report.stepId', 'report.good', 'report.scrap'])
    .select(['report.startAt as from', 'report.endAt as until'])
    // An order that was made without a cycle time takes the one that its part has been given since.
    .select(sql<number>`coalesce(nullif(step.seconds, 0), operation.seconds, 0)`.as('seconds'))
    .orderBy('report.id')
    .execute();
  const ofLots = await within
    .innerJoin('lot', 'lot.reportId', 'report.id')
    .innerJoin('lotBooking as done', 'done.lotId', 'lot.id')
    .select(['report.id', 'done.quantity', sql<number>`done.rework + done.rejected`.as('failed')])
    .where('done.kind', '=', 'inspect')
    .where('done.voidedAt', 'is', null)
    .orderBy('done.id')
    .execute();
  const betweenOperations = await within
    .innerJoin('pieceCheck as done', 'done.reportId', 'report.id')
    .select(['report.id', 'done.quantity', sql<number>`done.rework + done.rejected`.as('failed')])
    .where('done.kind', '=', 'operation')
    .where('done.voidedAt', 'is', null)
    .orderBy('done.id')
    .execute();
  const latest = await since
    .select((eb) => ['report.machineId', eb.fn.max('report.endAt').as('until')])
    .groupBy('report.machineId')
    .execute();

  const inspections = Map.groupBy([...ofLots, ...betweenOperations], ({ id }) => id);
  const judged = reports.map((report) =>
    Object.assign(report, {
      made: report.good + report.scrap,
      good: report.good - failedFirstTime(report.good, inspections.get(report.id) ?? []),
    }),
  );
  return {
    byMachine: Map.groupBy(judged, (report) => report.machineId),
    reportedUntil: new Map(latest.map((one) => [one.machineId, one.until])),
  };
}

/** The index of the first stretch that ends after an instant. */
function firstAfter(stretches: readonly Stretch[], instant: number) {
  let [low, high] = [0, stretches.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((stretches[middle]?.until ?? Infinity) > instant) high = middle;
    else low = middle + 1;
  }
  return low;
}

const during = (stretches: readonly Stretch[], { from, until }: Span) =>
  stretches.slice(firstAfter(stretches, from), firstAfter(stretches, until - 1) + 1);

/**
 * Shares a report out over the time in which its pieces can have been made: while the machine ran, and while its state
 * is unknown. Only the shares of running stretches count.
 */
export function sharesOf(report: Span & { planId: number | null }, stretches: readonly Stretch[]) {
  const span = { from: Math.min(report.from, report.until - 1), until: report.until };
  const isOwnRun = ({ kind, logged }: Stretch) => kind === 'running' && logged?.planId === report.planId;
  const isUnknown = ({ logged, pause }: Stretch) => !logged && !(pause && contains(span, pause));
  const within = during(stretches, span);
  const hasOwnRun = within.some(isOwnRun);
  const isRun = (one: Stretch) => one.kind === 'running' && (!hasOwnRun || isOwnRun(one) || !one.logged?.planId);
  const overlap = ({ from, until }: Span) => Math.min(until, span.until) - Math.max(from, span.from);
  const length = ({ from, until }: Span) => until - from;
  const spread = (over: readonly Stretch[], weight: (stretch: Span) => number) => {
    const sum = over.reduce((all, stretch) => all + weight(stretch), 0);
    return over.map((stretch) => ({ stretch, share: weight(stretch) / sum }));
  };

  const possible = within.filter((stretch) => isRun(stretch) || isUnknown(stretch));
  if (possible.length > 0) return spread(possible, overlap);
  // Pieces that are reported with the time of a stop came from the job's last run.
  const earlier = during(stretches, { from: span.until - day, until: span.until }).filter(isOwnRun);
  const lastRun = earlier.filter(({ logged }) => logged === earlier.at(-1)?.logged);
  return lastRun.length > 0 ? spread(lastRun, length) : spread(within, overlap);
}
