import { sql } from 'kysely';
import { minute } from '@shared/core/time';
import { batches } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';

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

/** How each operation of these parts went in the latest order that has reports on it. */
export async function lastRuns(db: Db, partIds: readonly number[]): Promise<LastRun[]> {
  const used = [];
  for (const ids of batches(partIds)) used.push(await machinesUsed(db, ids));
  const latestFirst = used.flat().sort((a, b) => b.usedAt - a.usedAt || a.machineId - b.machineId);
  const operations = [...Map.groupBy(latestFirst, ({ partId, name }) => `${partId} ${name}`).values()].map((rows) => ({
    ...rows.reduce((latest, row) => (row.orderId > latest.orderId ? row : latest)),
    machineIds: rows.map(({ machineId }) => machineId),
  }));

  const worked = [];
  for (const ids of batches([...new Set(operations.map(({ orderId }) => orderId))])) worked.push(await workOn(db, ids));
  // A routing may come back to an operation, so one name can have several steps.
  const steps = Map.groupBy(worked.flat(), ({ orderId, name }) => `${orderId} ${name}`);

  return operations.flatMap(({ partId, name, orderId, machineIds }) => {
    const own = steps.get(`${orderId} ${name}`) ?? [];
    const time = own.reduce((total, step) => total + step.time - step.setupMinutes * minute, 0);
    const pieces = own.reduce((total, step) => total + step.pieces, 0);
    const seconds = Math.max(1, Math.round(time / 1000 / pieces));
    return own[0] && pieces > 0 ? [{ partId, name, seconds, orderCode: own[0].code, machineIds }] : [];
  });
}
