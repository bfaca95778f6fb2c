import { sql } from 'kysely';
import type { Measurement } from '@shared/production/checks';
import { isGoodBad, judge } from '@shared/production/tolerances';
import type { Reading } from '@server/core/context';
import { defectNamer, machineOrSupplier } from '../lots/lot-rows';
import { orderInScope } from '../order-access';

/** Over the query's `productionOrder`, `part` and `step`. */
export const aboutStep = [
  'step.orderId',
  'productionOrder.code as orderCode',
  'productionOrder.partId',
  'part.name as partName',
  'part.drawingNumber',
  'part.revision',
  'step.id as stepId',
  'step.name as operation',
] as const;

const voidedAt = sql`coalesce(done."voidedAt", booking."voidedAt")`;

/** A check is seen with its order, and a first piece also by its machine's workshop. `completedChecks` finishes its rows. */
export const visibleChecks = ({ db, scope }: Reading) =>
  db
    .selectFrom('pieceCheck as done')
    .innerJoin('productionOrder', 'productionOrder.id', 'done.orderId')
    .innerJoin('part', 'part.id', 'productionOrder.partId')
    .innerJoin('orderStep as step', 'step.id', 'done.stepId')
    .leftJoin('machine', 'machine.id', 'done.machineId')
    .leftJoin('outputReport as report', 'report.id', 'done.reportId')
    .leftJoin('lotBooking as booking', 'booking.id', 'done.bookingId')
    .leftJoin('lot', 'lot.id', 'booking.lotId')
    .where((eb) => eb.or([orderInScope(scope), scope.filter(eb.ref('done.orgId'))]))
    .select(aboutStep)
    .select(['done.id', 'done.kind', 'done.result', 'done.machineId', 'done.reportId', 'done.quantity'])
    .select(['done.accepted', 'done.rework', 'done.rejected', 'done.defects', 'done.measurements', 'done.concession'])
    .select(['done.note', 'done.checkedAt', 'done.actorId', 'done.actorName', 'done.bookedAt'])
    .select(['productionOrder.customer', 'lot.code as lotCode', machineOrSupplier.as('machineName')])
    .select(sql<number>`case when ${voidedAt} is null then 0 else 1 end`.as('voided'))
    .select(sql<string>`coalesce(booking."voidReason", done."voidReason")`.as('voidReason'));

type Stored = Awaited<ReturnType<ReturnType<typeof visibleChecks>['execute']>>[number];

export async function completedChecks(rows: Stored[], reading: Reading) {
  const { t } = reading;
  const name = await defectNamer(reading);
  function inWords(measurement: Measurement) {
    const values = measurement.values.filter(Boolean).map((value) => {
      const isGood = judge(measurement, value)?.isGood;
      if (isGoodBad(measurement)) return t(isGood ? 'check.finding.good' : 'check.finding.bad');
      return isGood ? value : t('check.valueOut', { value });
    });
    return values.length > 0 ? `${`${measurement.name} ${measurement.tolerance}`.trim()}: ${values.join(', ')}` : [];
  }
  return rows.map((row) => {
    const measurements = JSON.parse(row.measurements) as Measurement[];
    return { ...row, defects: name(row.defects), measurements, values: measurements.flatMap(inWords).join('; ') };
  });
}

/** The checks behind some reports of an order: the first pieces on their machines, and the inspections of their pieces. */
export async function checksBehind(
  reading: Reading,
  orderId: number,
  reports: readonly { id: number; stepId: number; machineId: number | null }[],
) {
  const all = await visibleChecks(reading)
    .where('done.orderId', '=', orderId)
    .where(voidedAt, 'is', null)
    .orderBy('step.sequence')
    .orderBy('done.checkedAt')
    .orderBy('done.id')
    .execute();
  const isBehind = ({ kind, reportId, stepId, machineId }: Stored) =>
    reports.some((report) =>
      kind === 'firstPiece' ? report.stepId === stepId && report.machineId === machineId : report.id === reportId,
    );
  return completedChecks(all.filter(isBehind), reading);
}

/** The inspections between operations that count, for the figures of defects. */
export const stepInspections = ({ db, scope }: Reading) =>
  db
    .selectFrom('pieceCheck as done')
    .innerJoin('productionOrder', 'productionOrder.id', 'done.orderId')
    .where(orderInScope(scope))
    .where('done.kind', '=', 'operation')
    .where('done.voidedAt', 'is', null);
