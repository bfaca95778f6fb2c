// What an operation's output reports say: its pieces in a year, its machines' rate, and the cycle time with each product.
import { sql } from 'kysely';
import { day, formatDate } from '@shared/core/time';
import type { Reading } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import type { WorkCalendar } from '@server/plant/work-calendar';
import { total } from '@server/production/figures';
import { idleIn } from '@server/production/last-runs';
import type { Usage } from '../../life/lives';
import { sumOf } from '../../life/draws';
import { year } from '../prices';
import type { Measured } from './interval';

/** One busy week must not pass for a year of them. */
const fewestDays = 30;
const fewestReports = 3;

/** Those made on the factory's own machines. */
const reportsOf = (db: Db, operationIds: number[]) =>
  db
    .selectFrom('orderStep as step')
    .innerJoin('outputReport as report', (join) =>
      join.onRef('report.orderId', '=', 'step.orderId').onRef('report.stepId', '=', 'step.id'),
    )
    .where('step.operationId', 'in', operationIds)
    .where('report.voidedAt', 'is', null)
    .where('report.machineId', 'is not', null);

/** By operation. One that the caller's workshops have not worked on is left out. `hourlyRate` is in fen, or 0. */
export async function workOf({ db, scope, now, settings }: Reading, operationIds: readonly number[]) {
  const pieces = sql`(report.good + report.scrap)`;
  const isOwn = scope.filter(sql<number>`report."orgId"`, sql<number | null>`report."operatorId"`);
  const found = [];
  for (const ids of batches([...new Set(operationIds)]))
    found.push(
      await reportsOf(db, ids)
        .innerJoin('machine', 'machine.id', 'report.machineId')
        .select(['step.operationId', 'machine.hourlyRate', sql<number>`min(report."startAt")`.as('firstAt')])
        .select(total(pieces).as('pieces'))
        .select(
          total(sql`case when report.day > ${formatDate(now - year, settings.timeZone)} then ${pieces} else 0 end`).as(
            'lastYear',
          ),
        )
        .select(total(sql`case when ${isOwn} then 1 else 0 end`).as('own'))
        .groupBy(['step.operationId', 'machine.hourlyRate'])
        .$narrowType<{ operationId: number }>()
        .execute(),
    );

  const worked = [...Map.groupBy(found.flat(), ({ operationId }) => operationId)];
  return new Map(
    worked
      .filter(([, rows]) => rows.some(({ own }) => own > 0))
      .map(([operationId, rows]) => {
        const days = Math.max(fewestDays, Math.ceil((now - Math.min(...rows.map(({ firstAt }) => firstAt))) / day));
        const scaledFromDays = days * day < year ? days : null;
        const yearlyPieces = Math.round(
          sumOf(rows, (row) => row.lastYear) * (scaledFromDays ? year / (days * day) : 1),
        );
        // One rate for both products, or the one that happened to run on the cheaper machine would win.
        const rated = rows
          .map((row) => ({ weight: row.pieces, rate: row.hourlyRate || settings.hourlyRate }))
          .filter(({ rate }) => rate > 0);
        const weights = sumOf(rated, ({ weight }) => weight);
        const hourlyRate = weights > 0 ? Math.round(sumOf(rated, ({ weight, rate }) => weight * rate) / weights) : 0;
        return [operationId, { yearlyPieces, scaledFromDays, hourlyRate }];
      }),
  );
}

/** Without the first report of an order's operation on a machine, where that may include a set-up. */
export async function timedReports(db: Db, calendar: WorkCalendar, operationId: number) {
  const reports = await reportsOf(db, [operationId])
    .select(['report.stepId', 'report.machineId', 'report.startAt', 'report.endAt', 'step.setupMinutes'])
    .select(sql<number>`report.good + report.scrap`.as('pieces'))
    .orderBy('report.startAt')
    .orderBy('report.id')
    .execute();
  return [...Map.groupBy(reports, ({ stepId, machineId }) => `${stepId} ${machineId}`).values()]
    .flatMap((run) => (run[0]?.setupMinutes ? run.slice(1) : run))
    .map((report) => ({ ...report, seconds: (report.endAt - report.startAt - idleIn(calendar, report)) / 1000 }))
    .filter(({ seconds, pieces }) => seconds > 0 && pieces > 0);
}

type Timed = Awaited<ReturnType<typeof timedReports>>[number];

/**
 * Seconds for each piece, from the reports that were made with this product and not with its rival. A product is in use
 * on a machine from its take until the other's, so a report that spans a change counts for neither.
 */
export function cycleTimeOf(reports: readonly Timed[], stints: readonly Usage[], productId: number) {
  const onMachine = Map.groupBy(stints, ({ machineId }) => machineId);
  const own = reports.filter(({ machineId, startAt, endAt }) => {
    const before = onMachine.get(machineId ?? 0)?.filter((stint) => stint.startAt < endAt) ?? [];
    const since = before.findLast((stint) => stint.startAt <= startAt)?.startAt ?? 0;
    const during = before.filter((stint) => stint.startAt >= since);
    return (
      during.every((stint) => stint.productId === productId) && during.some((one) => (one.endAt ?? endAt) > startAt)
    );
  });
  if (own.length < fewestReports) return { reports: own.length, seconds: null };

  const pieces = sumOf(own, (report) => report.pieces);
  const value = sumOf(own, (report) => report.seconds) / pieces;
  const squares = sumOf(own, (report) => (report.seconds - value * report.pieces) ** 2);
  const standardError = Math.sqrt((squares * own.length) / (own.length - 1)) / pieces;
  return { reports: own.length, seconds: { value, standardError, samples: own.length } satisfies Measured };
}
