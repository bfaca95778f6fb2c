import { sql, type SqlBool } from 'kysely';
import { inLanguage } from '@shared/core/i18n/languages';
import { defectReasons, type BookingKind } from '@shared/production/flow';
import type { Reading } from '@server/core/context';
import { naturally } from '@server/core/db/text-search';
import { toStock } from '../figures';
import { orderInScope } from '../order-access';
import { visibleOrders, type visibleLots } from '../queues';

type Lots = ReturnType<typeof visibleLots>;

/** Includes the empty lots of voided reports, which `visibleLots` leaves out. */
export const everyLot = (reading: Reading): Lots =>
  visibleOrders(reading).innerJoin('lot', 'lot.orderId', 'productionOrder.id');

const about = [
  'lot.code as lotCode',
  'lot.orderId',
  'productionOrder.code as orderCode',
  'productionOrder.partId',
  'part.name as partName',
  'part.drawingNumber',
] as const;

const locations = sql<string>`coalesce((
  select string_agg(location, ', ' order by ${naturally(sql.ref('location'))}, location) from (
    select distinct location from "lotBooking" where "lotId" = lot.id and kind = 'stockIn' and "voidedAt" is null
  ) as places), '')`;

const ofDispatchNote = (column: string) => sql<string | null>`(select ${sql.ref(column)} from dispatch
  join "dispatchNote" as note on note.id = dispatch."noteId" join supplier on supplier.id = note."supplierId"
  where dispatch.id = report."dispatchId")`;

/** These three are for a query that has left-joined a `report`'s `machine` and `operator`. */
export const machineOrSupplier = sql<string>`coalesce(machine.name, ${ofDispatchNote('supplier.name')})`;
export const operatorName = sql<string>`coalesce(operator."nickName", '')`;
export const dispatchCode = ofDispatchNote('note.code');

export const asLotRows = (lots: Lots) =>
  lots
    .innerJoin('outputReport as report', 'report.id', 'lot.reportId')
    .leftJoin('machine', 'machine.id', 'report.machineId')
    .leftJoin('user as operator', 'operator.id', 'report.operatorId')
    .select(about)
    .select(['lot.id', 'lot.version', 'lot.held', 'lot.holdReason'])
    .select(['productionOrder.customer', 'productionOrder.dueDate', 'productionOrder.priority'])
    .select(['report.machineId', 'report.operatorId'])
    .select([machineOrSupplier.as('machineName'), operatorName.as('operatorName'), 'report.endAt as madeAt'])
    .select([
      'lot.reported',
      'lot.awaiting',
      'lot.rework',
      'lot.accepted',
      'lot.rejected',
      'lot.stocked',
      'lot.shipped',
    ])
    .select([
      toStock('lot').as('toStock'),
      sql<number>`lot.stocked - lot.shipped`.as('inStock'),
      locations.as('locations'),
    ]);

export const visibleBookings = ({ db, scope }: Reading, ...kinds: BookingKind[]) =>
  db
    .selectFrom('lotBooking as booking')
    .innerJoin('lot', 'lot.id', 'booking.lotId')
    .innerJoin('productionOrder', 'productionOrder.id', 'lot.orderId')
    .innerJoin('part', 'part.id', 'productionOrder.partId')
    .where(orderInScope(scope))
    .where('booking.kind', 'in', kinds);

/** A delivery note is the same in any letter case. */
export const noteKey = sql<string>`lower(booking."deliveryNote")`;
export const isOnNote = (deliveryNote: string) => sql<SqlBool>`${noteKey} = lower(${deliveryNote})`;

export const unvoidedBookings = (reading: Reading, ...kinds: BookingKind[]) =>
  visibleBookings(reading, ...kinds).where('booking.voidedAt', 'is', null);

/** `defects` is still as stored: see `defectNamer`. */
export const asBookingRows = (bookings: ReturnType<typeof visibleBookings>) =>
  bookings
    .select(about)
    .select(['booking.id', 'booking.lotId', 'booking.kind', 'booking.quantity', 'booking.defects', 'booking.actorId'])
    .select(['booking.accepted', 'booking.rework', 'booking.rejected', 'booking.location', 'booking.customer'])
    .select(['booking.deliveryNote', 'booking.note', 'booking.actorName', 'booking.bookedAt', 'booking.voidReason'])
    .select(sql<number>`case when booking."voidedAt" is null then 0 else 1 end`.as('voided'));

export const defectEntries = ({ db }: Reading) =>
  db
    .selectFrom('dictEntry')
    .innerJoin('dictType', 'dictType.id', 'dictEntry.typeId')
    .where('dictType.type', '=', defectReasons);

export function defectLabel({ language }: Reading) {
  const own = sql.ref(`dictEntry.${inLanguage(language, 'nameZh', 'nameTw', 'nameEn')}`);
  return sql<string>`coalesce(nullif(${own}, ''), "dictEntry"."nameZh")`;
}

/** The databases share no JSON functions, so this looks for the entry's value as JSON writes it. */
export const namesDefect = (entryId: number, table = 'booking') =>
  sql<SqlBool>`${sql.table(table)}.defects <> replace(${sql.table(table)}.defects, (
  select '"' || replace(replace(value, '\\', '\\\\'), '"', '\\"') || '"' from "dictEntry" where id = ${entryId}), '')`;

/** Turns stored lists of defects into text. A reason that was disabled since keeps its label, and a deleted one its value. */
export async function defectNamer(reading: Reading) {
  const { t } = reading;
  const entries = await defectEntries(reading)
    .select(['dictEntry.value', defectLabel(reading).as('label')])
    .execute();
  const labels = new Map(entries.map(({ value, label }) => [value, label]));
  return (...stored: string[]) =>
    [...new Set(stored.flatMap((list) => JSON.parse(list) as string[]))]
      .map((value) => labels.get(value) ?? value)
      .join(t('common.separator'));
}

export async function withDefectsNamed<Booking extends { defects: string }>(rows: Booking[], reading: Reading) {
  const name = await defectNamer(reading);
  return rows.map((row) => Object.assign(row, { defects: name(row.defects) }));
}
