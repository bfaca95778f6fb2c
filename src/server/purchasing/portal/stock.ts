import { sql } from 'kysely';
import { portalPlaces, portalStock } from '@shared/purchasing/portal';
import type { SlotState } from '@shared/stock/slots';
import type { Reading } from '@server/core/context';
import { listing } from '@server/core/lists/listing';
import { isBelowMinimum } from '@server/stock/ledger/minimums';
import { ofProduct, totalIsStock } from '@server/stock/ledger/totals';
import { slotsWithCabinet } from '@server/stock/slots/slot-access';
import { isLow, slotAvailable, slotState } from '@server/stock/slots/slot-figures';
import { ownProducts } from './own';

const stockOf = (figure: 'quantity' | 'consigned', where = sql`1 = 1`) => sql<number>`(
  select coalesce(sum(${sql.ref(`total.${figure}`)}), 0) from "toolTotal" as total
  where ${ofProduct} and ${totalIsStock} and ${where})`;

function byProduct(reading: Reading) {
  const lowSlots = slotsWithCabinet(reading.db)
    .select(({ fn }) => ['slot.productId', fn.countAll<number>().as('slots')])
    .where(isLow)
    .groupBy('slot.productId');
  return ownProducts(reading)
    .leftJoin(lowSlots.as('short'), 'short.productId', 'product.id')
    .select([
      'product.id',
      'product.minStock',
      stockOf('quantity').as('quantity'),
      stockOf('consigned').as('consigned'),
    ])
    .select(stockOf('quantity', sql`total.place = 'slot'`).as('inSlots'))
    .select(stockOf('quantity', sql`total.place <> 'slot'`).as('inStorerooms'))
    .select(sql<number>`coalesce(short.slots, 0)`.as('lowSlots'))
    .select(sql<number>`case when short.slots > 0 or ${isBelowMinimum} then 1 else 0 end`.as('low'))
    .where((eb) => eb.or([eb('product.enabled', '=', 1), eb(stockOf('quantity'), '>', 0)]));
}

function byPlace(reading: Reading) {
  const [lowFlag, none] = [
    sql<number>`case when ${isLow} then 1 else 0 end`,
    sql<number | null>`cast(null as integer)`,
  ];
  const inSlots = ownProducts(reading)
    .innerJoin('slot', 'slot.productId', 'product.id')
    .innerJoin('cabinet', 'cabinet.id', 'slot.cabinetId')
    .select(['slot.id', sql<string>`cabinet.name || ' ' || slot.position`.as('placeName')])
    .select([slotAvailable.as('quantity'), lowFlag.as('low'), slotState.$castTo<SlotState | null>().as('state')])
    .select(
      (['threshold', 'maxQty', 'planned'] as const).map((name) => sql.ref<number | null>(`slot.${name}`).as(name)),
    )
    .where('slot.retired', '=', 0);

  const stored = reading.db
    .selectFrom('toolTotal as total')
    .select(['total.productId', 'total.placeId', sql<number>`sum(total.quantity)`.as('quantity')])
    .where('total.place', '=', 'storeroom')
    .where(totalIsStock)
    .groupBy(['total.productId', 'total.placeId']);
  const inStorerooms = ownProducts(reading)
    .innerJoin(stored.as('stored'), 'stored.productId', 'product.id')
    .innerJoin('storeroom', 'storeroom.id', 'stored.placeId')
    // A key that no slot has.
    .select(
      sql<number>`(select coalesce(max(id), 0) from slot) + row_number() over (order by product.id, storeroom.id)`.as(
        'id',
      ),
    )
    .select(['storeroom.name as placeName', 'stored.quantity', sql<number>`0`.as('low')])
    .select(sql<SlotState | null>`cast(null as text)`.as('state'))
    .select([none.as('threshold'), none.as('maxQty'), none.as('planned')]);
  return reading.db.selectFrom(inSlots.unionAll(inStorerooms).as('place')).selectAll();
}

const lowFirst = ['low desc', 'productName', 'specification', 'id'] as const;

export const portalStockEndpoints = [
  ...listing(portalStock.list, { query: byProduct, order: lowFirst }).endpoints(portalStock.export),
  ...listing(portalPlaces.list, { query: byPlace, order: lowFirst }).endpoints(portalPlaces.export),
];
