import { day } from '@shared/core/time';
import type { BookingKind } from '@shared/production/flow';
import { lotActions } from '@shared/production/lot-actions';
import { lotExports, lots } from '@shared/production/lots';
import type { Reading } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import { foundIn } from '@server/core/db/text-search';
import { read, write } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { found } from '@server/core/refusal';
import { queues, visibleLots } from '../queues';
import { finishRework, setHold, shipLots, stockLot, voidBookingOf } from './bookings';
import { deliveryNoteEndpoint } from './delivery-note';
import {
  asBookingRows,
  asLotRows,
  defectNamer,
  everyLot,
  namesDefect,
  unvoidedBookings,
  visibleBookings,
  withDefectsNamed,
} from './lot-rows';

/** Where each of these parts was last put. */
async function lastLocations(reading: Reading, partIds: readonly number[]) {
  const last = new Map<number, string>();
  for (const ids of batches([...new Set(partIds)])) {
    const latest = unvoidedBookings(reading, 'stockIn')
      .select((eb) => eb.fn.max('booking.id').as('id'))
      .where('productionOrder.partId', 'in', ids)
      .groupBy('productionOrder.partId');
    const rows = await unvoidedBookings(reading, 'stockIn')
      .select(['productionOrder.partId', 'booking.location'])
      .where('booking.id', 'in', latest)
      .execute();
    for (const { partId, location } of rows) last.set(partId, location);
  }
  return last;
}

async function suggestLocations(reading: Reading, { lotId }: { lotId: number }) {
  const { partId } = found(
    await everyLot(reading).select('productionOrder.partId').where('lot.id', '=', lotId).executeTakeFirst(),
  );
  const recent = await unvoidedBookings(reading, 'stockIn')
    .select('booking.location')
    .where('booking.bookedAt', '>', reading.now - 183 * day)
    .groupBy('booking.location')
    .orderBy((eb) => eb.fn.max('booking.id'), 'desc')
    .limit(50)
    .execute();
  return {
    last: (await lastLocations(reading, [partId])).get(partId) ?? '',
    recent: recent.map(({ location }) => location),
  };
}

const dueFirst = ['dueDate', 'id'] as const;

const toInspect = listing(lots.toInspect, {
  query: (reading) => asLotRows(queues.toInspect(reading)),
  order: dueFirst,
});

/** Why pieces of these lots were sent to rework. */
async function reworkReasons({ db }: Reading, lotIds: readonly number[]) {
  const reasons: { lotId: number; defects: string }[] = [];
  for (const ids of batches(lotIds)) {
    const sendings = db.selectFrom('lotBooking').select(['lotId', 'defects']).where('lotId', 'in', ids);
    reasons.push(...(await sendings.where('rework', '>', 0).where('voidedAt', 'is', null).orderBy('id').execute()));
  }
  return Map.groupBy(reasons, ({ lotId }) => lotId);
}

const inRework = listing(
  lots.inRework,
  {
    query: (reading) => asLotRows(visibleLots(reading).where((eb) => eb('lot.rework', '>', eb.lit(0)))),
    order: dueFirst,
  },
  async (rows, reading) => {
    const lotIds = rows.map(({ id }) => id);
    const [reasons, name] = [await reworkReasons(reading, lotIds), await defectNamer(reading)];
    const defectsOf = (id: number) => name(...(reasons.get(id) ?? []).map(({ defects }) => defects));
    return rows.map((row) => Object.assign(row, { defects: defectsOf(row.id) }));
  },
);

const toStockIn = listing(
  lots.toStockIn,
  { query: (reading) => asLotRows(queues.toStockIn(reading)), order: dueFirst },
  async (rows, reading) => {
    const partIds = rows.map(({ partId }) => partId);
    const last = await lastLocations(reading, partIds);
    return rows.map((row) => Object.assign(row, { lastLocation: last.get(row.partId) ?? '' }));
  },
);

const goods = listing(lots.goods, {
  query: (reading, { orderId }) =>
    asLotRows(
      visibleLots(reading)
        .where((eb) => eb.or([eb('lot.stocked', '>', eb.ref('lot.shipped')), eb('lot.held', '=', eb.lit(1))]))
        .where((eb) => eb.and({ 'lot.orderId': orderId })),
    ),
  // The oldest is shipped first.
  narrow: true,
  order: ['id'],
});

const history = (route: typeof lots.inspections, ...kinds: BookingKind[]) =>
  listing(
    route,
    {
      query: (reading, { orderId, lotId, defectId, orderCode, lotCode }) =>
        asBookingRows(
          visibleBookings(reading, ...kinds)
            .where((eb) => eb.and({ 'lot.orderId': orderId, 'lot.id': lotId }))
            .where(foundIn('lot', 'code', lotCode))
            .where(foundIn('productionOrder', 'code', orderCode))
            .where((eb) => eb.and(defectId ? [namesDefect(defectId)] : [])),
        ),
      narrow: true,
      order: ['bookedAt desc', 'id desc'],
    },
    (rows, reading) => withDefectsNamed(rows, reading),
  );

export const lotEndpoints = [
  ...toInspect.endpoints(lotExports.toInspect),
  ...inRework.endpoints(lotExports.inRework),
  ...toStockIn.endpoints(lotExports.toStockIn),
  ...goods.endpoints(lotExports.goods),
  ...history(lots.inspections, 'inspect', 'reworked').endpoints(lotExports.inspections),
  ...history(lots.stockIns, 'stockIn').endpoints(lotExports.stockIns),
  ...history(lots.shipments, 'ship').endpoints(lotExports.shipments),
  read(lots.current, (reading, { ids }) =>
    asLotRows(everyLot(reading).where('lot.id', 'in', ids))
      .orderBy('lot.id')
      .execute(),
  ),
  read(lots.locations, suggestLocations),
  deliveryNoteEndpoint,

  write(lotActions.reworked, finishRework),
  write(lotActions.voidQuality, voidBookingOf('inspect', 'reworked')),
  write(lotActions.stockIn, stockLot),
  write(lotActions.voidStockIn, voidBookingOf('stockIn')),
  write(lotActions.ship, shipLots),
  write(lotActions.voidShipment, voidBookingOf('ship')),
  write(lotActions.hold, setHold(true)),
  write(lotActions.release, setHold(false)),
];
