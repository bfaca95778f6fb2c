import { sql, type Expression, type SqlBool } from 'kysely';
import { splitTax } from '@shared/catalogue/tax';
import { unfinishedStatuses } from '@shared/purchasing/order-flow';
import { purchaseOrders, type LineChange } from '@shared/purchasing/orders';
import { taxBasisOf, taxRateSql } from '@server/catalogue/prices/terms';
import { productLabelSql, productNameColumns } from '@server/catalogue/products';
import type { Reading } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import { listing } from '@server/core/lists/listing';
import { found } from '@server/core/refusal';
import { companyOf } from '@server/system/access/data-scope';
import { isOverdue, lineAmount, openPieces, orderLines, promisedDay } from './on-order';

const asFlag = (test: Expression<SqlBool>) => sql<number>`case when ${test} then 1 else 0 end`;
const ownLines = sql`from "purchaseOrderLine" as line where line."purchaseOrderId" = "purchaseOrder".id`;
const sumOf = (figure: Expression<unknown>) =>
  sql<number>`(select cast(coalesce(sum(${figure}), 0) as bigint) ${ownLines})`;
const contents = sql<string>`(coalesce((select ${productLabelSql} from product
    where product.id = (select line."productId" ${ownLines} order by line.id limit 1)), '')
  || (select case when count(*) > 1 then ' +' || (count(*) - 1) else '' end ${ownLines}))`;

export const orderRows = listing(purchaseOrders.list, {
  query: (reading, { productId }) =>
    reading.db
      .selectFrom('purchaseOrder')
      .innerJoin('supplier', 'supplier.id', 'purchaseOrder.supplierId')
      .selectAll('purchaseOrder')
      .select((eb) => [
        'supplier.name as supplierName',
        contents.as('contents'),
        asFlag(eb('purchaseOrder.status', 'in', unfinishedStatuses)).as('unfinished'),
        asFlag(sql`exists (select 1 ${ownLines} and ${isOverdue(reading)})`).as('overdue'),
        sql<string | null>`(select min(${promisedDay}) ${ownLines} and ${openPieces} > 0)`.as('dueOn'),
        sumOf(sql`line.quantity`).as('quantity'),
        sumOf(sql`line.received`).as('received'),
        sumOf(sql`line."closedShort"`).as('closedShort'),
        sumOf(openPieces).as('open'),
        sumOf(lineAmount).as('amount'),
      ])
      .$if(!!productId, (query) =>
        query.where(sql<SqlBool>`"purchaseOrder".id in (select "purchaseOrderId" from "purchaseOrderLine"
          where "productId" = ${productId})`),
      ),
  narrow: true,
  order: ['id desc'],
});

const describedLines = (reading: Reading, id: number) =>
  orderLines(reading.db)
    .innerJoin('product', 'product.id', 'line.productId')
    .innerJoin('supplier', 'supplier.id', 'purchaseOrder.supplierId')
    .leftJoin('supplierProduct as offer', (join) =>
      join.onRef('offer.productId', '=', 'product.id').onRef('offer.supplierId', '=', 'purchaseOrder.supplierId'),
    )
    .selectAll('line')
    .select(taxRateSql.as('usualRate'))
    .select([...productNameColumns, 'materialCode', 'packSize', 'packUnit', 'pieceUnit'])
    .select(sql<string>`coalesce(offer."supplierCode", '')`.as('supplierCode'))
    .select([openPieces.as('open'), lineAmount.as('amount'), asFlag(isOverdue(reading)).as('overdue')])
    .where('line.purchaseOrderId', '=', id)
    .orderBy('line.id')
    .execute();

export async function orderDetails(reading: Reading, { id }: { id: number }) {
  const { db } = reading;
  const order = await orderRows.one(reading, id);
  const supplier = found(await findRow(db, 'supplier', order.supplierId));
  const withTax = (await taxBasisOf(db))?.withTax ?? null;
  const lines = (await describedLines(reading, id)).map((line) => {
    const taxRate = line.taxRate ?? line.usualRate;
    return { ...line, taxRate, ...splitTax(line.amount, taxRate, !!withTax) };
  });
  const sum = (key: 'net' | 'tax' | 'gross') => lines.reduce((total, line) => total + line[key], 0);
  const events = db.selectFrom('purchaseOrderEvent').selectAll().where('purchaseOrderId', '=', id).orderBy('id');
  return {
    ...order,
    net: sum('net'),
    tax: sum('tax'),
    gross: sum('gross'),
    withTax,
    companyName: found(await findRow(db, 'org', await companyOf(db))).name,
    supplierContact: `${supplier.contact} ${supplier.phone}`.trim(),
    lines,
    events: (await events.execute()).map(({ changes, ...event }) =>
      Object.assign(event, { changes: JSON.parse(changes) as LineChange[] }),
    ),
  };
}
