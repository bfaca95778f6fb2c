// A return's good pieces and losses are stored as an output report too, so that lots, yield and remaking follow it.
import type { Parsed } from '@shared/core/api/route';
import { formatTime, minute } from '@shared/core/time';
import { amountOf } from '@shared/core/unit-prices';
import { productionDayAt } from '@shared/plant/production-day';
import type { dispatching } from '@shared/production/dispatching';
import type { Work } from '@server/core/context';
import { findRow, insertRow } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { found, Refusal } from '@server/core/refusal';
import { calendarOf } from '@server/plant/calendar';
import { requireConsistentSteps } from '../lots/balance';
import { recordShortfall } from '../lots/bookings';
import { bookedBy, recordEvent, requireAllowed, stepsOf } from '../order-access';
import { addLot, addPieces, takeBackReport } from '../output/reporting';
import { checkedTime, lockDispatch, saveDispatch, type Dispatch } from './dispatch';

type Form<Name extends keyof typeof dispatching> = Parsed<(typeof dispatching)[Name]>;
type Outcomes = Pick<Row<'dispatchReturn'>, 'good' | 'scrap' | 'lost' | 'unworked'>;
type Locked = Awaited<ReturnType<typeof lockDispatch>>;

const piecesIn = ({ good, scrap, lost, unworked }: Outcomes) => good + scrap + lost + unworked;

/** Books a return on its dispatch, or with the sign -1 takes it back. */
const addOutcomes = (work: Work, dispatch: Dispatch, outcomes: Outcomes, sign: 1 | -1) =>
  saveDispatch(work, dispatch, {
    good: dispatch.good + sign * outcomes.good,
    scrap: dispatch.scrap + sign * outcomes.scrap,
    lost: dispatch.lost + sign * outcomes.lost,
    unworked: dispatch.unworked + sign * outcomes.unworked,
    piecesOut: dispatch.piecesOut - sign * piecesIn(outcomes),
  });

function checkedOutcomes({ dispatch, named: { code } }: Locked, form: Form<'receive'>): Outcomes {
  const { piecesOut } = dispatch;
  const [{ good, scrap, unworked }, quantity] = [form, piecesIn(form)];
  if (piecesOut === 0) throw new Refusal('outsource.error.allBack', { code });
  if (form.version != null && form.version !== dispatch.version)
    throw new Refusal('outsource.error.changed', { code, piecesOut });
  if (quantity > piecesOut)
    throw new Refusal('outsource.error.moreThanOut', { code, piecesOut, quantity }, { field: 'good' });
  if (quantity === 0 && !form.closeShort) throw new Refusal('production.error.noPieces', {}, { field: 'good' });
  const lost = form.lost + (form.closeShort ? piecesOut - quantity : 0);
  if (scrap + lost > 0 && !form.reason)
    throw new Refusal('outsource.error.whyLost', { pieces: scrap + lost }, { field: 'reason' });
  return { good, scrap, lost, unworked };
}

async function reportReturn(work: Work, locked: Locked, outcomes: Outcomes, endAt: number, note: string) {
  const { order, dispatch, sentAt } = locked;
  const [good, scrap] = [outcomes.good, outcomes.scrap + outcomes.lost];
  if (good + scrap === 0) return {};
  const isFinal = (await stepsOf(work.tx, order.id)).at(-1)?.id === dispatch.stepId;
  const { day, shift } = productionDayAt(await calendarOf(work), endAt);
  const report = await work.tx
    .insertInto('outputReport')
    .values({
      orderId: order.id,
      stepId: dispatch.stepId,
      dispatchId: dispatch.id,
      orgId: order.orgId,
      startAt: sentAt,
      endAt,
      day,
      shiftName: shift?.name ?? '',
      good,
      scrap,
      isFinal: Number(isFinal),
      materialBatch: '',
      note,
      ...bookedBy(work),
    })
    .returningAll()
    .executeTakeFirstOrThrow();
  await addPieces(work, report, report);
  return { reportId: report.id, lot: isFinal && good > 0 ? await addLot(work, report, good) : undefined };
}

export async function receiveBack(work: Work, form: Form<'receive'>) {
  const { reason, supplierNote, note } = form;
  const locked = await lockDispatch(work, form.id);
  const { order, dispatch, sentAt, named } = locked;
  requireAllowed(order, 'receiveBack');
  const outcomes = checkedOutcomes(locked, form);
  const given = await checkedTime(work, form.returnedAt, 'returnedAt');
  // A time is typed to the minute.
  if (given < sentAt - (sentAt % minute)) {
    const params = { sentAt: formatTime(sentAt, work.settings.timeZone).slice(0, 16) };
    throw new Refusal('outsource.error.beforeSending', params, { field: 'returnedAt' });
  }
  const returnedAt = Math.max(given, sentAt);

  const remark = [reason, note].filter(Boolean).join(' · ');
  const { reportId = null, lot } = await reportReturn(work, locked, outcomes, returnedAt, remark);
  const id = await insertRow(work.tx, 'dispatchReturn', {
    dispatchId: dispatch.id,
    reportId,
    returnedAt,
    ...outcomes,
    amount: amountOf(outcomes.good, dispatch.price),
    supplierNote,
    reason,
    note,
    ...bookedBy(work),
  });
  await addOutcomes(work, dispatch, outcomes, 1);

  const { good, unworked } = outcomes;
  const [losses, piecesOut] = [outcomes.scrap + outcomes.lost, dispatch.piecesOut - piecesIn(outcomes)];
  if (reportId) await recordEvent(work, order, 'cameBack', { ...named, good, losses, piecesOut }, remark);
  if (unworked > 0) await recordEvent(work, order, 'cameBackUnworked', { ...named, unworked }, remark);
  if (losses > 0) await recordShortfall(work, order.id);
  return { id, piecesOut, lotId: lot?.id ?? null, lotCode: lot?.code ?? null };
}

export async function voidReturn(work: Work, { id, reason }: Form<'voidReturn'>) {
  const { tx, now } = work;
  const { dispatchId } = found(await findRow(tx, 'dispatchReturn', id));
  const { order, dispatch, named } = await lockDispatch(work, dispatchId);
  const returned = found(await findRow(tx, 'dispatchReturn', id));
  if (returned.voidedAt !== null) throw new Refusal('production.error.alreadyVoided');
  requireAllowed(order, 'receiveBack');

  await tx.updateTable('dispatchReturn').set({ voidedAt: now, voidReason: reason }).where('id', '=', id).execute();
  if (returned.reportId)
    await takeBackReport(work, found(await findRow(tx, 'outputReport', returned.reportId)), reason);
  await addOutcomes(work, dispatch, returned, -1);
  await requireConsistentSteps(work, order.id, piecesIn(returned) - returned.good);
  await recordEvent(work, order, 'returnVoided', { ...named, quantity: piecesIn(returned) }, reason);
}
