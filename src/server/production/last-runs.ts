import { sql } from 'kysely';
import { hour, minute } from '@shared/core/time';
import { batches } from '@server/core/db/rows';
import type { Db, Row } from '@server/core/db/schema';
import type { WorkCalendar } from '@server/plant/work-calendar';

interface LastRun {
  partId: number;
  /** The operation's. */
  name: string;
  /** What one piece took, without the set-up. */
  seconds: number;
  orderCode: string;
  /** Every machine on which the operation has been reported, the latest first. */
  machineIds: number[];
}

/** Only a longer report can span a night, which spares most of them a look at the calendar. */
const longReport = 8 * hour;

/** The nights and breaks that lie wholly within a long report. Overtime at either of its ends was worked. */
export function idleIn(calendar: WorkCalendar, report: Pick<Row<'outputReport'>, 'machineId' | 'startAt' | 'endAt'>) {
  const { machineId, startAt, endAt } = report;
  if (endAt - startAt <= longReport) return 0;
  const spans = calendar.workingSpans(machineId, { from: startAt - 1, until: endAt + 1 });
  const idle = spans.reduce((total, { from }, index) => total + from - (spans[index - 1]?.until ?? from), 0);
  // A report of just one night says that the machine ran through it.
  return idle < endAt - startAt ? idle : 0;
}

/** A return from a supplier is a report without a machine, and says nothing of how long the work takes here. */
const reports = (db: Db) =>
  db
    .selectFrom('productionOrder as made')
    .innerJoin('outputReport as report', 'report.orderId', 'made.id')
    .innerJoin('orderStep as step', 'step.id', 'report.stepId')
    .where('report.voidedAt', 'is', null)
    .where('report.machineId', 'is not', null);

const machinesUsed = (db: Db, partIds: number[]) =>
  reports(db)
    .select(['made.partId', 'step.name', 'report.machineId'])
    .select(({ fn }) => [fn.max('report.endAt').as('usedAt'), fn.max('made.id').as('orderId')])
    .where('made.partId', 'in', partIds)
    .groupBy(['made.partId', 'step.name', 'report.machineId'])
    .$narrowType<{ machineId: number }>()
    .execute();

const workOn = (db: Db, orderIds: number[]) =>
  reports(db)
    .select(['made.id as orderId', 'made.code', 'step.name', 'step.setupMinutes'])
    .select(sql<number>`sum(report."endAt" - report."startAt")`.as('time'))
    .select(sql<number>`sum(report.good + report.scrap)`.as('pieces'))
    .where('made.id', 'in', orderIds)
    .groupBy(['made.id', 'step.id'])
    .execute();

const longReportsOn = (db: Db, orderIds: number[]) =>
  reports(db)
    .select(['made.id as orderId', 'step.name', 'report.machineId', 'report.startAt', 'report.endAt'])
    .where('made.id', 'in', orderIds)
    .where(sql`report."endAt" - report."startAt"`, '>', longReport)
    .execute();

/** How each operation of these parts went in the latest order that has reports on it. */
export async function lastRuns(db: Db, calendar: WorkCalendar, partIds: readonly number[]): Promise<LastRun[]> {
  const used = [];
  for (const ids of batches(partIds)) used.push(await machinesUsed(db, ids));
  const latestFirst = used.flat().sort((a, b) => b.usedAt - a.usedAt || a.machineId - b.machineId);
  const operations = [...Map.groupBy(latestFirst, ({ partId, name }) => `${partId} ${name}`).values()].map((rows) => ({
    ...rows.reduce((latest, row) => (row.orderId > latest.orderId ? row : latest)),
    machineIds: rows.map(({ machineId }) => machineId),
  }));

  const worked = [];
  const long = [];
  for (const ids of batches([...new Set(operations.map(({ orderId }) => orderId))])) {
    worked.push(await workOn(db, ids));
    long.push(await longReportsOn(db, ids));
  }
  const longReports = Map.groupBy(long.flat(), ({ orderId, name }) => `${orderId} ${name}`);
  // A routing may come back to an operation, so one name can have several steps.
  const steps = Map.groupBy(worked.flat(), ({ orderId, name }) => `${orderId} ${name}`);

  return operations.flatMap(({ partId, name, orderId, machineIds }) => {
    const own = steps.get(`${orderId} ${name}`) ?? [];
    const idle = (longReports.get(`${orderId} ${name}`) ?? []).reduce((total, one) => total + idleIn(calendar, one), 0);
    const time = own.reduce((total, step) => total + step.time - step.setupMinutes * minute, -idle);
    const pieces = own.reduce((total, step) => total + step.pieces, 0);
    const seconds = Math.max(1, Math.round(time / 1000 / pieces));
    return own[0] && pieces > 0 ? [{ partId, name, seconds, orderCode: own[0].code, machineIds }] : [];
  });
}
