// A return's good pieces and losses are stored as an output report too, so that lots, yield and remaking follow it.
import type { Parsed } from '@shared/core/api/route';
import { formatTime, minute } from '@shared/core/time';
import { amountOf } from '@shared/core/unit-prices';
import { productionDayAt } from '@shared/plant/production-day';
import { piecesIn, type dispatching, type Outcomes } from '@shared/production/dispatching';
import type { Work } from '@server/core/context';
import { insertRow } from '@server/core/db/rows';
import { Refusal } from '@server/core/refusal';
import { calendarOf } from '@server/plant/calendar';
import { pastClosedMonths } from '@server/plant/months';
import { recordShortfall } from '../lots/bookings';
import { bookedBy, recordEvent, requireAllowed, stepsOf } from '../order-access';
import { addLot, addPieces } from '../output/reporting';
import { checkedTime, lockDispatch, saveDispatch, type Dispatch } from './dispatch';

type Form = Parsed<typeof dispatching.receive>;
type Locked = Awaited<ReturnType<typeof lockDispatch>>;

export const lossesOf = ({ scrap, lost }: Outcomes) => scrap + lost;

export function requireLossExplained(outcomes: Outcomes, reason: string) {
  const pieces = lossesOf(outcomes);
  if (pieces > 0 && !reason) throw new Refusal('outsource.error.whyLost', { pieces }, { field: 'reason' });
}

/** Books a return on its dispatch, or with the sign -1 takes it back. */
export const addOutcomes = (work: Work, dispatch: Dispatch, outcomes: Outcomes, sign: 1 | -1) =>
  saveDispatch(work, dispatch, {
    good: dispatch.good + sign * outcomes.good,
    scrap: dispatch.scrap + sign * outcomes.scrap,
    lost: dispatch.lost + sign * outcomes.lost,
    unworked: dispatch.unworked + sign * outcomes.unworked,
    piecesOut: dispatch.piecesOut - sign * piecesIn(outcomes),
  });

function checkedOutcomes({ dispatch, named: { code } }: Locked, form: Form): Outcomes {
  const { piecesOut } = dispatch;
  const [{ good, scrap, unworked }, quantity] = [form, piecesIn(form)];
  if (piecesOut === 0) throw new Refusal('outsource.error.allBack', { code });
  if (form.version != null && form.version !== dispatch.version)
    throw new Refusal('outsource.error.changed', { code, piecesOut });
  if (quantity > piecesOut)
    throw new Refusal('outsource.error.moreThanOut', { code, piecesOut, quantity }, { field: 'good' });
  if (quantity === 0 && !form.closeShort) throw new Refusal('production.error.noPieces', {}, { field: 'good' });
  const outcomes = { good, scrap, unworked, lost: form.lost + (form.closeShort ? piecesOut - quantity : 0) };
  requireLossExplained(outcomes, form.reason);
  return outcomes;
}

/** Late paper for a closed month counts in the first open one. */
export async function reportReturn(work: Work, locked: Locked, outcomes: Outcomes, returnedAt: number, note: string) {
  const { order, dispatch, sentAt } = locked;
  const [good, scrap] = [outcomes.good, lossesOf(outcomes)];
  if (good + scrap === 0) return {};
  const endAt = (await pastClosedMonths(work, returnedAt)) ?? returnedAt;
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

export async function receiveBack(work: Work, form: Form) {
  const { reason, supplierNote, note } = form;
  const locked = await lockDispatch(work, form.id);
  const { order, dispatch, sentAt, named } = locked;
  requireAllowed(order, 'receiveBack');
  const outcomes = checkedOutcomes(locked, form);
  const given = checkedTime(work, form.returnedAt, 'returnedAt');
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
  const [losses, piecesOut] = [lossesOf(outcomes), dispatch.piecesOut - piecesIn(outcomes)];
  if (reportId) await recordEvent(work, order, 'cameBack', { ...named, good, losses, piecesOut }, remark);
  if (unworked > 0) await recordEvent(work, order, 'cameBackUnworked', { ...named, unworked }, remark);
  if (losses > 0) await recordShortfall(work, order.id);
  return { id, piecesOut, lotId: lot?.id ?? null, lotCode: lot?.code ?? null };
}
