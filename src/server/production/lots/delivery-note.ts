import { deliveryNoteSheet } from '@shared/production/papers';
import { everything } from '@server/core/auth/scope';
import { findRow } from '@server/core/db/rows';
import { read } from '@server/core/endpoint';
import { found, Refusal } from '@server/core/refusal';
import { companyOf } from '@server/system/access/data-scope';
import { isOnNote, unvoidedBookings } from './lot-rows';

const distinct = (texts: string[]) => [...new Set(texts.filter(Boolean))];

export const deliveryNoteEndpoint = read(deliveryNoteSheet, async (reading, { deliveryNote }) => {
  const { db } = reading;
  const onNote = (scope = reading.scope) =>
    unvoidedBookings({ ...reading, scope }, 'ship').where(isOnNote(deliveryNote));
  const bookings = await onNote()
    .select(['booking.deliveryNote', 'booking.customer', 'booking.quantity', 'booking.note'])
    .select(['booking.bookedAt', 'booking.actorName', 'lot.code as lotCode', 'productionOrder.customerReference'])
    .select(['part.id as partId', 'part.name as partName', 'part.drawingNumber', 'part.revision'])
    .orderBy('booking.id')
    .execute();
  const [first] = bookings;
  if (!first) throw new Refusal('deliveryNote.error.noLines', { deliveryNote }, { code: 404 });

  const all = await onNote(everything()).select('booking.id').execute();
  return {
    companyName: found(await findRow(db, 'org', await companyOf(db))).name,
    deliveryNote: first.deliveryNote,
    customer: first.customer,
    shippedAt: Math.max(...bookings.map(({ bookedAt }) => bookedAt)),
    shippedBy: distinct(bookings.map(({ actorName }) => actorName)),
    notes: distinct(bookings.map(({ note }) => note)),
    partial: Number(all.length > bookings.length),
    lines: [...Map.groupBy(bookings, ({ lotCode }) => lotCode).values()].map((ofLot) =>
      Object.assign(found(ofLot[0]), { quantity: ofLot.reduce((sum, { quantity }) => sum + quantity, 0) }),
    ),
  };
});
