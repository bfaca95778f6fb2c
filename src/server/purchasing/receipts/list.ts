import { sql } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { unitPricesPerFen } from '@shared/core/unit-prices';
import { receipts } from '@shared/purchasing/receipts';
import { survivorOf } from '@server/catalogue/merged';
import { productNameColumns } from '@server/catalogue/products';
import { productSortKeys } from '@server/catalogue/search';
import type { Reading } from '@server/core/context';
import type { Db } from '@server/core/db/schema';
import { checkedRange } from '@server/core/lists/filters';
import { listing } from '@server/core/lists/listing';
import { serveReport } from '@server/core/lists/serve-report';
import { notVoided } from '@server/stock/ledger/movements';
import { placeNamer } from '@server/stock/ledger/position';
import { supplierRows } from '@server/stock/ledger/supplier-rows';
import { returnableStatuses } from './returns';

type Filters = Partial<Parsed<typeof receipts.list>>;

const returnable = sql<number>`sum(case when tool.status in (${sql.join(returnableStatuses.map((one) => sql.lit(one)))})
  then 1 else 0 end)`;

function booked(reading: Reading, filters: Filters) {
  const { db, scope } = reading;
  const { purchaseOrderId = 0, beginTime, endTime } = filters;
  const { begin, end } = checkedRange(!purchaseOrderId || !!beginTime || !!endTime, filters, reading);
  const ofOrder = db.selectFrom('orderBooking').select('movementId').where('purchaseOrderId', '=', purchaseOrderId);
  return supplierRows(db)
    .select(['line.consigned', sql<string>`min(tool.batch)`.as('batch'), returnable.as('returnable')])
    .select(survivorOf('movement.productId').as('productId'))
    .groupBy('line.consigned')
    .where(notVoided)
    .where((eb) => scope.filter(eb.ref('movement.orgId'), eb.ref('movement.holderId')))
    .$if(begin !== undefined, (query) => query.where('movement.occurredAt', '>=', begin ?? 0))
    .$if(end !== undefined, (query) => query.where('movement.occurredAt', '<', end ?? 0))
    .$if(!!purchaseOrderId, (query) => query.where('movement.id', 'in', ofOrder));
}

const key = sql<string>`booked."movementId" || '-' || coalesce(booked."supplierId", 0) || '-' || booked.consigned`;
const price = sql<number>`cast((abs(booked.amount) * ${sql.lit(2 * unitPricesPerFen)} + abs(booked.quantity)) as bigint)
  / (2 * abs(booked.quantity))`;

const rows = listing(
  receipts.list,
  {
    query: (reading, filters) =>
      reading.db
        .selectFrom(booked(reading, filters).as('booked'))
        .innerJoin('movement', 'movement.id', 'booked.movementId')
        .innerJoin('product', 'product.id', 'booked.productId')
        .leftJoin('supplier', 'supplier.id', 'booked.supplierId')
        .leftJoin('orderBooking as booking', 'booking.movementId', 'movement.id')
        .leftJoin('purchaseOrder', 'purchaseOrder.id', 'booking.purchaseOrderId')
        .selectAll('booked')
        .select([key.as('key'), price.as('price'), 'supplier.name as supplierName'])
        .select([...productNameColumns, 'product.materialCode', 'product.nameOrder', 'product.specificationOrder'])
        .select('product.codeOrder')
        .select(['booking.purchaseOrderId', 'purchaseOrder.code as purchaseOrderCode'])
        .select(['movement.occurredAt', 'movement.note', 'movement.actorName'])
        .select((eb) => [
          eb.fn.coalesce('movement.fromPlace', 'movement.toPlace').as('place'),
          eb.fn.coalesce('movement.fromPlaceId', 'movement.toPlaceId').as('placeId'),
        ]),
    countsInPage: true,
    sortKeys: productSortKeys,
    order: ['occurredAt desc', 'movementId desc', 'key'],
  },
  async (page, reading) => {
    const nameOf = await placeNamer(
      reading,
      page.map(({ place, placeId }) => [place, placeId]),
    );
    return page.map((row) => Object.assign(row, { placeName: nameOf(row.place, row.placeId) }));
  },
);

export const receiptListEndpoints = serveReport(receipts, rows);

export const anySupplier = async (db: Db) =>
  !!(await db.selectFrom('supplier').select('id').limit(1).executeTakeFirst());
