// The only code that changes what inspection has made of a report's pieces. It changes the operation's totals with them.
import type { Parsed } from '@shared/core/api/route';
import { checkKinds, type checks } from '@shared/production/checks';
import type { lotActions } from '@shared/production/lot-actions';
import { uninspected } from '@shared/production/quantities';
import type { Work } from '@server/core/context';
import { findRow, insertRow } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { found, Refusal } from '@server/core/refusal';
import { requireConsistentSteps } from '../lots/balance';
import { inspectLot, knownDefects, recordShortfall, voidBookingOf } from '../lots/bookings';
import { bookedBy, lockOrder, recordEvent, requireAllowed } from '../order-access';
import { reopenRequests } from './first-pieces';
import { judgedInspection, timeOfCheck } from './measuring';

type Report = Row<'outputReport'>;
type Split = Pick<Report, 'accepted' | 'rework' | 'rejected'>;

const effectOf = ({ kind, quantity, accepted, rework, rejected }: Split & { kind: string; quantity: number }): Split =>
  kind === 'reworked' ? { accepted: 0, rework: -quantity, rejected: 0 } : { accepted, rework, rejected };

async function adjust({ tx }: Work, report: Report, change: Split, sign: 1 | -1) {
  const shifted = ({ accepted, rework, rejected }: Split) => ({
    accepted: accepted + sign * change.accepted,
    rework: rework + sign * change.rework,
    rejected: rejected + sign * change.rejected,
  });
  const after = shifted(report);
  if (after.rework < 0 || uninspected({ ...report, ...after }) < 0) throw new Refusal('check.error.movedOn');
  const step = found(await findRow(tx, 'orderStep', report.stepId));
  await tx.updateTable('outputReport').set(after).where('id', '=', report.id).execute();
  await tx.updateTable('orderStep').set(shifted(step)).where('id', '=', step.id).execute();
}

async function lockPieces(work: Work, reportId: number) {
  const { tx } = work;
  const order = await lockOrder(work, found(await findRow(tx, 'outputReport', reportId)).orderId);
  requireAllowed(order, 'handleLots');
  const report = found(await findRow(tx, 'outputReport', reportId));
  if (report.voidedAt !== null) throw new Refusal('check.error.reportVoided');
  const step = found(await findRow(tx, 'orderStep', report.stepId));
  const about = { orderId: order.id, stepId: step.id, machineId: report.machineId, reportId, ...bookedBy(work) };
  return { order, report, step, about };
}

function requireReady(kind: 'operation' | 'reworked', ready: number, quantity: number, shown?: number | null) {
  if (shown != null && shown !== ready) throw new Refusal('check.error.changed');
  if (quantity > ready) throw new Refusal(`check.error.tooMany.${kind}`, { ready, quantity });
}

export async function inspectPieces(work: Work, form: Parsed<typeof checks.inspect>) {
  const { order, report, step, about } = await lockPieces(work, form.reportId);
  const { accepted, rework, rejected, note } = form;
  if (!step.inspected || report.isFinal) throw new Refusal('check.error.notInspected', { operation: step.name });
  requireReady('operation', uninspected(report), accepted + rework + rejected, form.shown);
  const checkedAt = await timeOfCheck(work, order, form.checkedAt);
  if (form.checkedAt != null && checkedAt < report.startAt)
    throw new Refusal('check.error.beforeMade', {}, { field: 'checkedAt' });
  const judged = await judgedInspection(work, step, form);
  const defects = await knownDefects(work, form.defects);

  const id = await insertRow(work.tx, 'pieceCheck', {
    kind: 'operation',
    ...about,
    ...judged,
    defects,
    checkedAt,
    note,
  });
  await adjust(work, report, form, 1);
  const facts = { operation: step.name, quantity: judged.quantity, accepted, rework, rejected };
  await recordEvent(work, order, 'stepInspected', facts, judged.concession || note);
  if (rejected > 0) await recordShortfall(work, order.id);
  return { id };
}

export async function finishStepRework(
  work: Work,
  { reportId, shown, quantity, note }: Parsed<typeof checks.reworked>,
) {
  const { order, report, step, about } = await lockPieces(work, reportId);
  requireReady('reworked', report.rework, quantity, shown);
  const check = await work.tx
    .insertInto('pieceCheck')
    .values({ kind: 'reworked', ...about, quantity, checkedAt: work.now, note })
    .returningAll()
    .executeTakeFirstOrThrow();
  await adjust(work, report, effectOf(check), 1);
  await recordEvent(work, order, 'stepReworked', { operation: step.name, quantity }, note);
  return { id: check.id };
}

/** A lot's inspection, and a check beside it if anything was measured. */
export async function inspectAndMeasureLot(work: Work, form: Parsed<typeof lotActions.inspect>) {
  const { tx, now } = work;
  const { measured, concession: _concession, ...counted } = form;
  const booked = await inspectLot(work, counted);
  if (!measured.some(({ values }) => values.some(Boolean))) return booked;

  const { reportId } = found(await findRow(tx, 'lot', form.lotId));
  const { orderId, stepId, machineId } = found(await findRow(tx, 'outputReport', reportId));
  const { defects, note } = found(await findRow(tx, 'lotBooking', booked.id));
  const judged = await judgedInspection(work, found(await findRow(tx, 'orderStep', stepId)), form);
  const about = { orderId, stepId, machineId, reportId, bookingId: booked.id, ...bookedBy(work) };
  await insertRow(tx, 'pieceCheck', { kind: 'lot', ...about, ...judged, defects, checkedAt: now, note });
  return booked;
}

export async function voidCheck(work: Work, { id, reason }: Parsed<typeof checks.void>) {
  const { tx, now } = work;
  const check = found(await findRow(tx, 'pieceCheck', id));
  if (check.bookingId !== null) return voidBookingOf('inspect')(work, { id: check.bookingId, reason });
  const order = await lockOrder(work, check.orderId, { orgId: check.orgId });
  requireAllowed(order, 'handleLots');
  const unvoided = tx.updateTable('pieceCheck').where('id', '=', id).where('voidedAt', 'is', null);
  if (!(await unvoided.set({ voidedAt: now, voidReason: reason }).returning('id').executeTakeFirst()))
    throw new Refusal('production.error.alreadyVoided');

  if (check.reportId === null) {
    await reopenRequests(work, check);
    work.changed('production', { orgId: check.orgId });
  } else {
    await adjust(work, found(await findRow(tx, 'outputReport', check.reportId)), effectOf(check), -1);
    await requireConsistentSteps(work, order.id, check.rejected);
  }
  const { name: operation } = found(await findRow(tx, 'orderStep', check.stepId));
  await recordEvent(work, order, 'checkVoided', { check: { key: checkKinds.label(check.kind) }, operation }, reason);
}
