import { sql, type Insertable } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { bookingKinds, type BookingKind } from '@shared/production/flow';
import type { lotActions } from '@shared/production/lot-actions';
import { effectOf, readyFor } from '@shared/production/quantities';
import type { Work } from '@server/core/context';
import { writeMeta } from '@server/core/db/meta';
import { findRow, lockRows } from '@server/core/db/rows';
import type { Tables } from '@server/core/db/schema';
import { found, notFound, Refusal } from '@server/core/refusal';
import { bookedBy, lockOrder, recordEvent, requireAllowed } from '../order-access';
import { shortBy } from '../plan-done';
import { adjustLot, requireConsistentSteps } from './balance';
import { defectEntries, isOnNote } from './lot-rows';

type Form<Name extends keyof typeof lotActions> = Parsed<(typeof lotActions)[Name]>;
type Entry = Omit<Insertable<Tables['lotBooking']>, keyof ReturnType<typeof bookedBy>> & { version?: number | null };

async function lockLot(work: Work, id: number) {
  const order = await lockOrder(work, found(await findRow(work.tx, 'lot', id)).orderId);
  return { order, lot: found(await findRow(work.tx, 'lot', id)) };
}

async function bookOnLot(work: Work, { version, ...entry }: Entry) {
  const { kind, quantity, lotId } = entry;
  const { order, lot } = await lockLot(work, lotId);
  if (version != null && version !== lot.version) throw new Refusal('production.error.lotChanged', { lot: lot.code });
  if (kind !== 'ship') requireAllowed(order, 'handleLots');
  else if (lot.held) throw new Refusal('production.error.held', { lot: lot.code, reason: lot.holdReason });
  const ready = readyFor(lot)[kind];
  if (quantity > ready) throw new Refusal(`production.error.tooMany.${kind}`, { lot: lot.code, ready, quantity });

  const booking = await work.tx
    .insertInto('lotBooking')
    .values({ ...entry, ...bookedBy(work) })
    .returningAll()
    .executeTakeFirstOrThrow();
  await adjustLot(work, lot, effectOf(booking));
  const { accepted, rework, rejected, location, customer, deliveryNote } = booking;
  const facts = {
    inspect: { accepted, rework, rejected },
    reworked: {},
    stockIn: { location },
    ship: { customer, deliveryNote },
  };
  await recordEvent(work, order, kind, { lot: lot.code, quantity, ...facts[kind] }, booking.note);
  return { id: booking.id };
}

export async function recordShortfall(work: Work, orderId: number) {
  const order = await work.tx
    .selectFrom('productionOrder')
    .selectAll()
    .select(shortBy(work.now).as('pieces'))
    .where('id', '=', orderId)
    .executeTakeFirstOrThrow();
  if (order.pieces > 0) await recordEvent(work, order, 'fellShort', { pieces: order.pieces });
}

/** The reasons as they are stored, if all are on offer. */
export async function knownDefects(work: Work, defects: readonly string[]) {
  const known = await defectEntries(work)
    .select('value')
    .where('dictType.enabled', '=', 1)
    .where('dictEntry.enabled', '=', 1)
    .execute();
  if (defects.some((defect) => !known.some(({ value }) => value === defect)))
    throw new Refusal('common.error.choiceGone', {}, { field: 'defects' });
  return JSON.stringify([...new Set(defects)]);
}

export async function inspectLot(work: Work, { defects, ...form }: Omit<Form<'inspect'>, 'measured' | 'concession'>) {
  const quantity = form.accepted + form.rework + form.rejected;
  const booked = await bookOnLot(work, {
    ...form,
    kind: 'inspect',
    quantity,
    defects: await knownDefects(work, defects),
  });
  if (form.rejected > 0) await recordShortfall(work, found(await findRow(work.tx, 'lot', form.lotId)).orderId);
  return booked;
}

export const finishRework = (work: Work, form: Form<'reworked'>) => bookOnLot(work, { ...form, kind: 'reworked' });

export const stockLot = (work: Work, form: Form<'stockIn'>) => bookOnLot(work, { ...form, kind: 'stockIn' });

/** The note's number as it was first written. It belongs to one customer, who may be out of scope. */
async function checkedNote({ tx, now }: Work, { deliveryNote, customer }: Omit<Form<'ship'>, 'lines'>) {
  // A new delivery note has no row to lock, so all shipments lock this row.
  await writeMeta(tx, 'lastShipment', String(now));
  const lines = await tx
    .selectFrom('lotBooking as booking')
    .select([
      'deliveryNote',
      sql<number>`case when lower(customer) = lower(${customer}) then 0 else 1 end`.as('toAnother'),
    ])
    .where('kind', '=', 'ship')
    .where('voidedAt', 'is', null)
    .where(isOnNote(deliveryNote))
    .orderBy('id')
    .execute();
  if (lines.some(({ toAnother }) => toAnother))
    throw new Refusal('goods.error.otherCustomer', { deliveryNote }, { field: 'deliveryNote' });
  return lines[0]?.deliveryNote ?? deliveryNote;
}

export async function shipLots(work: Work, { lines, ...heading }: Form<'ship'>) {
  const deliveryNote = await checkedNote(work, heading);
  const lots = await work.tx
    .selectFrom('lot')
    .select('orderId')
    .where(
      'id',
      'in',
      lines.map(({ lotId }) => lotId),
    )
    .execute();
  await lockRows(
    work.tx,
    'productionOrder',
    lots.map(({ orderId }) => orderId),
  );
  const ids: number[] = [];
  for (const line of lines) ids.push((await bookOnLot(work, { ...heading, ...line, deliveryNote, kind: 'ship' })).id);
  return { ids };
}

/** Each kind has its own right to void it, so a route names the kinds that it may reach. */
export const voidBookingOf =
  (...kinds: BookingKind[]) =>
  async (work: Work, { id, reason }: Form<'voidQuality'>) => {
    const { tx, now } = work;
    const booking = await findRow(tx, 'lotBooking', id);
    if (!booking || !kinds.includes(booking.kind)) throw notFound();
    const { order, lot } = await lockLot(work, booking.lotId);
    if (booking.kind !== 'ship') requireAllowed(order, 'handleLots');
    const unvoided = tx.updateTable('lotBooking').where('id', '=', id).where('voidedAt', 'is', null);
    if (!(await unvoided.set({ voidedAt: now, voidReason: reason }).returning('id').executeTakeFirst()))
      throw new Refusal('production.error.alreadyVoided');

    await adjustLot(work, lot, effectOf(booking), -1);
    await requireConsistentSteps(work, order.id, booking.rejected);
    const facts = { booking: { key: bookingKinds.label(booking.kind) }, lot: lot.code, quantity: booking.quantity };
    await recordEvent(work, order, 'bookingVoided', facts, reason);
  };

export const setHold =
  (held: boolean) =>
  async (work: Work, { lotId, reason }: Form<'hold'>) => {
    const { order, lot } = await lockLot(work, lotId);
    if (!!lot.held === held)
      throw new Refusal(held ? 'production.error.held' : 'production.error.notHeld', {
        lot: lot.code,
        reason: lot.holdReason,
      });
    await work.tx
      .updateTable('lot')
      .set({ held: Number(held), holdReason: held ? reason : '' })
      .where('id', '=', lotId)
      .execute();
    await recordEvent(work, order, held ? 'held' : 'released', { lot: lot.code }, reason);
  };
