import type { Parsed } from '@shared/core/api/route';
import { day, formatDate } from '@shared/core/time';
import { amountOf } from '@shared/core/unit-prices';
import { addDays } from '@shared/plant/production-day';
import type { dispatching } from '@shared/production/dispatching';
import { seePrices } from '@shared/production/outsourcing';
import { heldBefore, mostGood, waitingAt } from '@shared/production/quantities';
import { requirePermission } from '@server/core/auth/actor';
import type { Work } from '@server/core/context';
import { chosenRow, insertRow, lockRows, requireVersion } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { found, Refusal } from '@server/core/refusal';
import { requireOpenMonth } from '@server/plant/months';
import { nextNumber } from '@server/system/numbering/next-numbers';
import { bookedBy, lockOrder, recordEvent, requireAllowed, stepsOf, type ProductionOrder } from '../order-access';
import { addPiecesOut, checkedTime, lockDispatch, saveDispatch } from './dispatch';
import { reviewDispatch } from './overdue';

type Form<Name extends keyof typeof dispatching> = Parsed<(typeof dispatching)[Name]>;
type Line = Form<'send'>['lines'][number];
type Step = Row<'orderStep'>;

/** Pieces may have left before their order was entered. A date that is earlier still is a typing error. */
const daysBeforeOrder = 90;

/** What an operation may still send. The first has no operation before it, so the order is its limit. */
export function roomToSend(
  order: Pick<ProductionOrder, 'quantity' | 'rejected'>,
  steps: readonly Step[],
  index: number,
  percentOver: number,
) {
  const { good, piecesOut } = found(steps[index]);
  return Math.max(index > 0 ? waitingAt(steps, index) : mostGood(order, steps, 0, percentOver) - good - piecesOut, 0);
}

function requirePromiseAfter({ settings }: Work, promisedOn: string, sentAt: number, field: string) {
  const sentOn = formatDate(sentAt, settings.timeZone);
  if (promisedOn < sentOn) throw new Refusal('outsource.error.promisedBefore', { promisedOn, sentOn }, { field });
}

/** Every check of one line. It gives the line with its operation's terms filled in. */
async function checkedLine(work: Work, line: Line, orderId: number, sentAt: number) {
  const { tx, settings, actor } = work;
  const order = await lockOrder(work, orderId);
  requireAllowed(order, 'sendOut');
  const steps = await stepsOf(tx, orderId);
  const index = steps.findIndex(({ id }) => id === line.stepId);
  const step = found(steps[index]);
  const about = { order: order.code, operation: step.name };
  if (step.supplierId === null) throw new Refusal('outsource.error.notOutsourced', about, { field: 'lines' });

  const room = roomToSend(order, steps, index, settings.percentOver);
  if (line.quantity > room) {
    const params = { ...about, room, quantity: line.quantity, before: steps[index - 1]?.name ?? '' };
    const held = heldBefore(steps, index);
    if (held > 0)
      throw new Refusal('check.error.awaitsInspection', { ...params, waiting: room, held }, { field: 'lines' });
    throw new Refusal(`outsource.error.${index > 0 ? 'notReady' : 'overOrder'}`, params, { field: 'lines' });
  }
  if (sentAt < order.createdAt - daysBeforeOrder * day)
    throw new Refusal('outsource.error.beforeOrder', { ...about, days: daysBeforeOrder }, { field: 'sentAt' });
  if (line.price !== undefined) requirePermission(actor, seePrices);
  const { price = step.price, promisedOn = addDays(formatDate(sentAt, settings.timeZone), step.leadDays) } = line;
  requirePromiseAfter(work, promisedOn, sentAt, 'lines');
  return { order, step, usualSupplierId: step.supplierId, terms: { quantity: line.quantity, price, promisedOn } };
}

export async function sendOut(work: Work, form: Form<'send'>) {
  const { tx } = work;
  const sentAt = checkedTime(work, form.sentAt, 'sentAt');
  await requireOpenMonth(work, sentAt, 'sentAt');
  const orderIds = [];
  for (const { stepId } of form.lines) orderIds.push((await chosenRow(tx, 'orderStep', stepId, 'lines')).orderId);
  await lockRows(tx, 'productionOrder', orderIds);
  const lines = [];
  for (const [index, line] of form.lines.entries())
    lines.push(await checkedLine(work, line, found(orderIds[index]), sentAt));

  const [usual, another] = new Set(lines.map(({ usualSupplierId }) => usualSupplierId));
  if (another && !form.supplierId) throw new Refusal('outsource.error.whichSupplier', {}, { field: 'supplierId' });
  const supplier = await chosenRow(tx, 'supplier', form.supplierId ?? found(usual), 'supplierId');
  const code = await nextNumber(work, 'dispatchNote');
  const heading = { code, supplierId: supplier.id, sentAt, note: form.note, ...bookedBy(work) };
  const noteId = await insertRow(tx, 'dispatchNote', heading);

  const ids = [];
  for (const { order, step, terms } of lines) {
    const { quantity, promisedOn } = terms;
    const where = { noteId, orderId: order.id, stepId: step.id };
    const id = await insertRow(tx, 'dispatch', { ...where, ...terms, piecesOut: quantity });
    await addPiecesOut(work, step.id, quantity);
    await reviewDispatch(work, id);
    const facts = { code, supplier: supplier.name, operation: step.name, quantity, promisedOn };
    await recordEvent(work, order, 'sentOut', facts, form.note);
    ids.push(id);
  }
  return { id: noteId, code, ids };
}

const returnsOf = ({ tx }: Work, dispatchId: number) =>
  tx
    .selectFrom('dispatchReturn')
    .select(['id', 'good'])
    .where('dispatchId', '=', dispatchId)
    .where('voidedAt', 'is', null)
    .execute();

export async function changeDispatch(work: Work, form: Form<'change'>) {
  const { id, reason } = form;
  const { order, dispatch, sentAt, named } = await lockDispatch(work, id);
  requireVersion(dispatch, form.version);
  if (form.price !== undefined) requirePermission(work.actor, seePrices);
  const { price = dispatch.price, promisedOn = dispatch.promisedOn } = form;
  if (price === dispatch.price && promisedOn === dispatch.promisedOn)
    throw new Refusal('production.error.nothingCorrected');
  requirePromiseAfter(work, promisedOn, sentAt, 'promisedOn');
  await saveDispatch(work, dispatch, { price, promisedOn });

  if (promisedOn !== dispatch.promisedOn)
    await recordEvent(work, order, 'promiseMoved', { ...named, from: dispatch.promisedOn, to: promisedOn }, reason);
  if (price === dispatch.price) return;
  for (const { id: returnId, good } of await returnsOf(work, id))
    await work.tx
      .updateTable('dispatchReturn')
      .set({ amount: amountOf(good, price) })
      .where('id', '=', returnId)
      .execute();
  // The timeline is also read by those who may see no prices.
  await recordEvent(work, order, 'repriced', named, reason);
}

export async function voidDispatch(work: Work, { id, reason }: Form<'void'>) {
  const { order, dispatch, named } = await lockDispatch(work, id);
  if ((await returnsOf(work, id)).length > 0) throw new Refusal('outsource.error.hasReturns', named);
  await saveDispatch(work, dispatch, { piecesOut: 0, voidedAt: work.now, voidReason: reason });
  await recordEvent(work, order, 'dispatchVoided', { ...named, quantity: dispatch.quantity }, reason);
}
