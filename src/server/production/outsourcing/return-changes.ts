// Correcting and voiding a return, as far as the later bookings on its pieces allow.
import type { Parsed } from '@shared/core/api/route';
import { amountOf } from '@shared/core/unit-prices';
import { outcomeNames, piecesIn, type dispatching, type Outcomes } from '@shared/production/dispatching';
import type { Work } from '@server/core/context';
import { findRow, saveEdit } from '@server/core/db/rows';
import { found, Refusal } from '@server/core/refusal';
import { requireConsistentSteps } from '../lots/balance';
import { recordShortfall } from '../lots/bookings';
import { recordEvent, requireAllowed } from '../order-access';
import { correctLot } from '../output/correcting';
import { addPieces, takeBackReport } from '../output/reporting';
import { lockDispatch } from './dispatch';
import { addOutcomes, lossesOf, reportReturn, requireLossExplained } from './receiving';

type Form<Name extends keyof typeof dispatching> = Parsed<(typeof dispatching)[Name]>;

/** A return that is not voided, with its report, as they are once the order is locked. */
async function lockReturn(work: Work, id: number) {
  const { tx } = work;
  const locked = await lockDispatch(work, found(await findRow(tx, 'dispatchReturn', id)).dispatchId);
  const returned = found(await findRow(tx, 'dispatchReturn', id));
  if (returned.voidedAt !== null) throw new Refusal('production.error.alreadyVoided');
  requireAllowed(locked.order, 'receiveBack');
  const report = returned.reportId ? found(await findRow(tx, 'outputReport', returned.reportId)) : undefined;
  return { ...locked, returned, report };
}

/** Gives the id of the report that now counts the return, if any does. */
async function correctReportOf(work: Work, locked: Awaited<ReturnType<typeof lockReturn>>, form: Form<'correct'>) {
  const { order, returned, report } = locked;
  if (!report) return (await reportReturn(work, locked, form, returned.returnedAt, form.reason)).reportId ?? null;
  const [good, scrap] = [form.good, lossesOf(form)];
  if (good + scrap === 0) {
    await takeBackReport(work, report, form.correction);
    return null;
  }
  if (report.isFinal) await correctLot(work, order, report, good);
  await saveEdit(work.tx, 'outputReport', { id: report.id }, { good, scrap, correctReason: form.correction });
  await addPieces(work, report, { good: good - report.good, scrap: scrap - report.scrap });
  return report.id;
}

export async function correctReturn(work: Work, form: Form<'correct'>) {
  const { id, correction, ...values } = form;
  const locked = await lockReturn(work, id);
  const { order, dispatch, named, returned } = locked;
  const fields = [...outcomeNames, 'reason', 'supplierNote'] as const;
  const changed = fields.filter((field) => values[field] !== returned[field]);
  const [quantity, piecesOut] = [piecesIn(values), dispatch.piecesOut + piecesIn(returned)];
  if (changed.length === 0) throw new Refusal('production.error.nothingCorrected');
  if (quantity === 0) throw new Refusal('outsource.error.voidInstead', {}, { field: 'good' });
  if (quantity > piecesOut)
    throw new Refusal('outsource.error.moreThanOut', { ...named, piecesOut, quantity }, { field: 'good' });
  requireLossExplained(values, values.reason);

  const reportId = await correctReportOf(work, locked, form);
  const amount = amountOf(values.good, dispatch.price);
  await work.tx
    .updateTable('dispatchReturn')
    .set({ ...values, reportId, amount })
    .where('id', '=', id)
    .execute();
  const more = Object.fromEntries(outcomeNames.map((name) => [name, values[name] - returned[name]])) as Outcomes;
  await addOutcomes(work, dispatch, more, 1);
  await requireConsistentSteps(work, order.id, more.good - piecesIn(more));
  for (const field of changed) {
    const [from, to] = [String(returned[field]) || '-', String(values[field]) || '-'];
    const facts = { ...named, field: { key: `outsource.field.${field}` as const }, from, to };
    await recordEvent(work, order, 'returnCorrected', facts, correction);
  }
  if (lossesOf(more) > 0) await recordShortfall(work, order.id);
}

export async function voidReturn(work: Work, { id, reason }: Form<'voidReturn'>) {
  const { tx, now } = work;
  const { order, dispatch, named, returned, report } = await lockReturn(work, id);
  await tx.updateTable('dispatchReturn').set({ voidedAt: now, voidReason: reason }).where('id', '=', id).execute();
  if (report) await takeBackReport(work, report, reason);
  await addOutcomes(work, dispatch, returned, -1);
  await requireConsistentSteps(work, order.id, piecesIn(returned) - returned.good);
  await recordEvent(work, order, 'returnVoided', { ...named, quantity: piecesIn(returned) }, reason);
}
