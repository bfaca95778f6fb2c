import type { Parsed } from '@shared/core/api/route';
import { formatTime } from '@shared/core/time';
import { productionOrderStatus } from '@shared/production/flow';
import { effectOf } from '@shared/production/quantities';
import type { reporting } from '@shared/production/reporting';
import type { Work } from '@server/core/context';
import { findRow, requireVersion, saveEdit } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { found, Refusal } from '@server/core/refusal';
import { requireFirstPiece } from '../checks/first-piece-state';
import { adjustLot, requireConsistentSteps, type Lot } from '../lots/balance';
import { announceToWorkshops, recordEvent, requireAllowed, userIdOf, type ProductionOrder } from '../order-access';
import { movesOf } from '../plans/plan-rows';
import { machineOf, operatorOf, shiftOfWork, stepWithRoom } from './report-checks';
import { addLot, addPieces, lockReport, lotOf, type OwnReport as Report } from './reporting';
import { checkedScrapReason, nameOfScrapReason } from './scrap-reasons';

type Correction = Parsed<typeof reporting.correct>;

/** The most pieces that inspection has had of a lot at any one time. Reworked ones come back, and still exist. */
async function piecesInspected({ tx }: Work, lot: Lot) {
  const unvoided = tx.selectFrom('lotBooking').selectAll().where('lotId', '=', lot.id).where('voidedAt', 'is', null);
  let [taken, most] = [0, 0];
  for (const booking of await unvoided.orderBy('id').execute()) {
    taken -= effectOf(booking).awaiting ?? 0;
    most = Math.max(most, taken);
  }
  return most;
}

export async function correctLot(work: Work, order: ProductionOrder, report: Row<'outputReport'>, good: number) {
  if (good === report.good) return;
  // A finished order has nothing awaiting inspection, and must not get any.
  if (order.status === productionOrderStatus.finished)
    throw new Refusal('production.error.reopenFirst', { code: order.code });
  const lot = await lotOf(work, report);
  if (!lot) return void (await addLot(work, report, good));
  const least = await piecesInspected(work, lot);
  if (good < least) throw new Refusal('production.error.lotNeeds', { lot: lot.code, least }, { field: 'good' });
  await adjustLot(work, lot, { reported: good - report.good, awaiting: good - report.good });
}

/** The report's details as the form has them. What is unchanged is not checked again, and keeps its shift and workshop. */
async function correctedDetails(work: Work, report: Report, form: Correction) {
  const plan = found(await findRow(work.tx, 'productionPlan', report.planId));
  // In autumn's repeated hour, a time that is sent back as it was shown may be read as the other of the two.
  const shown = (instant: number) => formatTime(instant, work.settings.timeZone);
  const timeOf = (stored: number, sent = stored) => (shown(sent) === shown(stored) ? stored : sent);
  const [startAt, endAt] = [timeOf(report.startAt, form.startAt), timeOf(report.endAt, form.endAt)];
  const { machineId = report.machineId, operatorId = report.operatorId, materialBatch = report.materialBatch } = form;
  if (operatorId !== report.operatorId) await operatorOf(work, operatorId);
  const moves = await movesOf(work.tx, [plan]);
  const { orgId } = machineId === report.machineId ? report : await machineOf(work, machineId, [plan, ...moves(plan)]);
  const sameTimes = startAt === report.startAt && endAt === report.endAt;
  const { day, shiftName } = sameTimes ? report : await shiftOfWork(work, plan, { startAt, endAt }, report.day);
  return { startAt, endAt, day, shiftName, machineId, orgId, operatorId, materialBatch };
}

/** The values that a correction can change, as the timeline names them. */
async function inWords(work: Work, report: Report) {
  const { tx, settings } = work;
  return {
    good: report.good,
    scrap: report.scrap,
    scrapReason: (await nameOfScrapReason(work, report.scrapReason)) || '-',
    machineId: found(await findRow(tx, 'machine', report.machineId)).name,
    operatorId: found(await findRow(tx, 'user', report.operatorId)).nickName,
    startAt: formatTime(report.startAt, settings.timeZone),
    endAt: formatTime(report.endAt, settings.timeZone),
    materialBatch: report.materialBatch || '-',
  };
}

/** Edits a report in place, as far as the later bookings on its pieces allow. Its old values stay in the timeline. */
export async function correctReport(work: Work, form: Correction) {
  const { id, reason } = form;
  const { order, report } = await lockReport(work, id);
  requireVersion(report, form.version);
  if (report.voidedAt !== null) throw new Refusal('production.error.alreadyVoided');
  if (order.status !== productionOrderStatus.finished) requireAllowed(order, 'handleLots');

  const { good, scrap = report.scrap } = form;
  if (good + scrap === 0) throw new Refusal('production.error.voidInstead', {}, { field: 'good' });
  const scrapReason = await checkedScrapReason(work, { scrap, scrapReason: form.scrapReason ?? report.scrapReason });
  const values = { ...(await correctedDetails(work, report, form)), good, scrap, scrapReason };
  const fields = [
    'good',
    'scrap',
    'scrapReason',
    'machineId',
    'operatorId',
    'startAt',
    'endAt',
    'materialBatch',
  ] as const;
  const changed = fields.filter((field) => values[field] !== report[field]);
  if (changed.length === 0) throw new Refusal('production.error.nothingCorrected');

  const more = { good: good - report.good, scrap: scrap - report.scrap };
  const { operation, inspected, next } = await stepWithRoom(work, order, report.stepId, more);
  await requireFirstPiece(work, { ...values, stepId: report.stepId }, report);
  if (next && inspected && more.good > 0 && order.status === productionOrderStatus.finished)
    throw new Refusal('production.error.reopenFirst', { code: order.code });
  const least = report.good - (next?.waiting ?? Infinity);
  // Pieces that await inspection have not gone on, and `requireConsistentSteps` looks after the inspected ones.
  if (next && !inspected && good < least)
    throw new Refusal('production.error.nextNeeds', { operation: next.name, least }, { field: 'good' });
  if (report.isFinal) await correctLot(work, order, report, good);

  await announceToWorkshops(work, order);
  const selfCorrected = Number(userIdOf(work) === report.operatorId);
  await saveEdit(work.tx, 'outputReport', { id }, { ...values, correctReason: reason, selfCorrected });
  await addPieces(work, report, more);
  await requireConsistentSteps(work, order.id, -more.scrap);
  const [before, after] = [await inWords(work, report), await inWords(work, { ...report, ...values })];
  for (const field of changed) {
    const facts = {
      operation,
      field: { key: `output.field.${field}` as const },
      from: before[field],
      to: after[field],
    };
    await recordEvent(work, order, 'reportCorrected', { ...facts, operator: before.operatorId }, reason);
  }
}
