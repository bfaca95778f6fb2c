// Lots and delivery notes, as the search box and a scan find them. Both open their trace.
import { sql, type Expression, type SqlBool } from 'kysely';
import { formatDate } from '@shared/core/time';
import { trace } from '@shared/tooling/trace';
import type { Reading } from '@server/core/context';
import { foundIn, matchesWords } from '@server/core/db/text-search';
import { everyLot, isOnNote, noteKey, unvoidedBookings, visibleBookings } from '@server/production/lots/lot-rows';
import { exactly, searchLimit, spellingsOf, type Finder } from '@server/system/find/finder';

async function lotsWhere(reading: Reading, test: Expression<SqlBool>, text = '') {
  const { t } = reading;
  const lots = await everyLot(reading)
    .select(['lot.id', 'lot.code', 'lot.reported', 'lot.held', 'part.name as partName'])
    .select(({ ref }) => exactly(text, ref('lot.code')))
    .where(test)
    .orderBy('exact', 'desc')
    .orderBy('lot.id', 'desc')
    .limit(searchLimit)
    .execute();
  if (lots.length === 0) return [];
  const ids = lots.map(({ id }) => id);
  const shipments = await unvoidedBookings(reading, 'ship')
    .select(['booking.lotId', 'booking.customer'])
    .where('booking.lotId', 'in', ids)
    .orderBy('booking.id')
    .execute();
  return lots.map(({ id, code, exact, partName, reported, held }) => {
    const recipients = new Set(shipments.filter(({ lotId }) => lotId === id).map(({ customer }) => customer));
    const customers = [...recipients].join(t('common.separator'));
    const fate = recipients.size > 0 ? t('find.fact.shippedTo', { customers }) : t('find.fact.notShipped');
    const facts = reported > 0 ? [`${partName} × ${reported}`, fate, !!held && t('lot.held')] : [t('lot.voided')];
    return { id, code, exact, title: code, facts };
  });
}

async function deliveriesWhere(reading: Reading, wanted: Expression<SqlBool>, text: string) {
  const { t, settings } = reading;
  const note = sql<string>`min(booking."deliveryNote")`;
  const rows = await visibleBookings(reading, 'ship')
    .select([note.as('code'), exactly(text, note), sql<number>`max(booking.id)`.as('lastId')])
    .select([sql<string>`min(booking.customer)`.as('customer'), sql<number>`max(booking."bookedAt")`.as('bookedAt')])
    .select(sql<number>`sum(case when booking."voidedAt" is null then booking.quantity else 0 end)`.as('quantity'))
    .where(wanted)
    .groupBy(noteKey)
    .orderBy('exact', 'desc')
    .orderBy('lastId', 'desc')
    .limit(searchLimit)
    .execute();
  return rows.map(({ lastId, code, exact, customer, bookedAt, quantity }) => ({
    id: lastId,
    code,
    exact,
    title: code,
    facts: [
      customer,
      formatDate(bookedAt, settings.timeZone),
      quantity > 0 ? t('find.fact.pieces', { quantity }) : t('lot.voided'),
    ],
  }));
}

export const traceFinders: Finder[] = [
  {
    kind: 'lot',
    shownBy: trace.lot,
    search: (reading, text) => lotsWhere(reading, foundIn('lot', 'code', text), text),
    scan: (reading, scan) => lotsWhere(reading, sql<SqlBool>`lot.code in (${sql.join(spellingsOf(scan))})`),
  },
  {
    kind: 'shipment',
    shownBy: trace.delivery,
    search: (reading, text) => deliveriesWhere(reading, matchesWords([sql.ref('booking.deliveryNote')], text), text),
    scan: (reading, { text }) => deliveriesWhere(reading, isOnNote(text), text),
    yields: true,
  },
];
