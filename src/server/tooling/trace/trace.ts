import { sql, type Expression, type SqlBool } from 'kysely';
import { mostFound, trace } from '@shared/tooling/trace';
import type { Reading } from '@server/core/context';
import { matchesWords } from '@server/core/db/text-search';
import { read } from '@server/core/endpoint';
import { Refusal } from '@server/core/refusal';
import { checksBehind } from '@server/production/checks/check-rows';
import {
  asBookingRows,
  asLotRows,
  dispatchCode,
  everyLot,
  isOnNote,
  machineOrSupplier,
  noteKey,
  operatorName,
  unvoidedBookings,
  visibleBookings,
  withDefectsNamed,
} from '@server/production/lots/lot-rows';
import { stepsOf } from '@server/production/order-access';
import { dispatchLines, visibleDispatches } from '@server/production/outsourcing/dispatch-rows';
import { visibleLots } from '@server/production/queues';
import { toolsOutDuring } from './tools-out';

// Pieces carry no numbers between operations, so a trace names every report that cannot be ruled out.

interface Report {
  id: number;
  stepId: number;
  startAt: number;
  endAt: number;
  good: number;
  scrap: number;
}

const sum = (amounts: readonly number[]) => amounts.reduce((total, amount) => total + amount, 0);
const passedOn = (reports: readonly Report[]) => sum(reports.map(({ good }) => good));
const begunBefore = (reports: readonly Report[], time: number) => reports.filter(({ startAt }) => startAt < time);

/** The last moment before `fed` began at which its operation had worked all that could have reached it. */
function lastStarvedAt(sources: readonly Report[], ofOperation: readonly Report[], fed: readonly Report[]) {
  const begin = Math.min(...fed.map(({ startAt }) => startAt));
  const finished = ofOperation.filter((report) => report.endAt <= begin && !fed.includes(report));
  let [worked, starvedAt] = [0, -Infinity];
  for (const { good, scrap, endAt } of finished.toSorted((a, b) => a.endAt - b.endAt)) {
    worked += good + scrap;
    if (worked >= passedOn(begunBefore(sources, endAt))) starvedAt = endAt;
  }
  return starvedAt;
}

/**
 * A lot's own report, and before it those that could have fed it, in the order of the operations.
 * A report could have fed a later operation's if it passed on pieces, began before that one ended, and was not used up
 * before that one began. If this leaves too few pieces for the lot, the times are wrong and rule nothing out.
 */
function feedingReports<R extends Report>(own: R, unvoided: readonly R[], stepIds: readonly number[]): R[] {
  const ofStep = (id: number) => unvoided.filter(({ stepId }) => stepId === id);
  let [behind, fed, fedStepId] = [[own], [own], own.stepId];
  for (const stepId of stepIds.slice(0, stepIds.indexOf(own.stepId)).toReversed()) {
    const sources = ofStep(stepId).filter(({ good }) => good > 0);
    const [from, until] = [lastStarvedAt(sources, ofStep(fedStepId), fed), Math.max(...fed.map(({ endAt }) => endAt))];
    const inTime = sources.filter(({ startAt }) => from <= startAt && startAt < until);
    fed = passedOn(inTime) >= own.good + own.scrap ? inTime : sources;
    fedStepId = stepId;
    behind = fed.concat(behind);
  }
  return behind;
}

/** Gives, for any lot of an order, the work behind it. */
async function workOnLots({ db }: Reading, orderId: number) {
  const reports = await db
    .selectFrom('outputReport as report')
    .innerJoin('orderStep as step', 'step.id', 'report.stepId')
    .leftJoin('machine', 'machine.id', 'report.machineId')
    .leftJoin('user as operator', 'operator.id', 'report.operatorId')
    .leftJoin('lot', 'lot.reportId', 'report.id')
    .select(['report.id', 'report.stepId', 'report.machineId', 'report.startAt', 'report.endAt', 'lot.id as lotId'])
    .select(['report.good', 'report.scrap', 'report.materialBatch', 'step.name as operation'])
    .select([machineOrSupplier.as('machineName'), 'report.operatorId', operatorName.as('operatorName')])
    .select(['report.dispatchId', dispatchCode.as('dispatchCode')])
    .where('report.orderId', '=', orderId)
    .where('report.voidedAt', 'is', null)
    .orderBy('report.startAt')
    .orderBy('report.id')
    .execute();
  const stepIds = (await stepsOf(db, orderId)).map(({ id }) => id);
  // A supplier took its pieces when they were sent, however long it then kept them.
  const timed = reports.map((report) => ({
    ...report,
    endAt: report.dispatchId ? report.startAt : report.endAt,
    report,
  }));
  return (lotId: number) => {
    const own = timed.find((one) => one.lotId === lotId);
    return own ? feedingReports(own, timed, stepIds).map((one) => ({ ...one.report, own: Number(one === own) })) : [];
  };
}

const wasOnMachine = <R extends { machineId: number | null }>(report: R): report is R & { machineId: number } =>
  report.machineId !== null;

async function traceLot(reading: Reading, { lot: code }: { lot: string }) {
  const lot = await asLotRows(everyLot(reading).where('lot.code', '=', code)).executeTakeFirst();
  if (!lot) throw new Refusal('trace.error.noLot', { lot: code }, { code: 404 });

  const work = (await workOnLots(reading, lot.orderId))(lot.id);
  const booked = unvoidedBookings(reading, 'inspect', 'reworked', 'ship').where('lot.id', '=', lot.id);
  const bookings = await withDefectsNamed(await asBookingRows(booked).orderBy('booking.id').execute(), reading);
  return {
    lot,
    work,
    tools: await toolsOutDuring(reading, work.filter(wasOnMachine)),
    checks: await checksBehind(reading, lot.orderId, work),
    inspections: bookings.filter(({ kind }) => kind !== 'ship'),
    shipments: bookings.filter(({ kind }) => kind === 'ship'),
  };
}

async function traceDelivery(reading: Reading, { deliveryNote }: { deliveryNote: string }) {
  const shipped = visibleBookings(reading, 'ship').where(isOnNote(deliveryNote));
  const lines = await asBookingRows(shipped).orderBy('booking.id').execute();
  if (lines.length === 0) throw new Refusal('trace.error.noDelivery', { deliveryNote }, { code: 404 });
  return withDefectsNamed(lines, reading);
}

async function traceDispatch(reading: Reading, { code }: { code: string }) {
  const lines = await dispatchLines(reading).where('note.code', '=', code).orderBy('dispatch.id').execute();
  if (lines.length === 0) throw new Refusal('trace.error.noDispatch', { code }, { code: 404 });
  const lots = [];
  for (const orderId of new Set(lines.map((line) => line.orderId))) {
    const workOn = await workOnLots(reading, orderId);
    const ofOrder = await asLotRows(visibleLots(reading).where('lot.orderId', '=', orderId))
      .orderBy('lot.id')
      .execute();
    lots.push(...ofOrder.filter(({ id }) => workOn(id).some((report) => report.dispatchCode === code)));
  }
  return { lines, lots };
}

/** A production order's number, as on its traveller, finds the order's lots. */
async function matching(reading: Reading, matches: (column: Expression<unknown>) => Expression<SqlBool>) {
  const lots = everyLot(reading).where((eb) =>
    eb.or([matches(eb.ref('lot.code')), matches(eb.ref('productionOrder.code'))]),
  );
  return {
    lots: await asLotRows(lots).orderBy('lot.id', 'desc').limit(mostFound).execute(),
    deliveries: await visibleBookings(reading, 'ship')
      .where((eb) => matches(eb.ref('booking.deliveryNote')))
      .select([
        sql<string>`min(booking."deliveryNote")`.as('deliveryNote'),
        sql<string>`min(booking.customer)`.as('customer'),
      ])
      .select(sql<number>`max(booking."bookedAt")`.as('bookedAt'))
      .groupBy(noteKey)
      .orderBy((eb) => eb.fn.max('booking.id'), 'desc')
      .limit(mostFound)
      .execute(),
    dispatches: await visibleDispatches(reading)
      .where((eb) => matches(eb.ref('note.code')))
      .select([
        'note.id',
        'note.code as dispatchCode',
        'supplier.id as supplierId',
        'supplier.name as supplierName',
        'note.sentAt',
      ])
      .distinct()
      .orderBy('note.id', 'desc')
      .limit(mostFound)
      .execute(),
  };
}

async function findTraceable(reading: Reading, { keyword }: { keyword: string }) {
  // A scanner types in the wrong case when Caps Lock is on.
  const exact = await matching(reading, (column) => sql<SqlBool>`lower(${column}) = lower(${keyword})`);
  if (exact.lots.length + exact.deliveries.length + exact.dispatches.length > 0) return { exact: true, ...exact };
  return { exact: false, ...(await matching(reading, (column) => matchesWords([column], keyword))) };
}

export const traceEndpoints = [
  read(trace.lot, traceLot),
  read(trace.delivery, traceDelivery),
  read(trace.dispatch, traceDispatch),
  read(trace.find, findTraceable),
];
