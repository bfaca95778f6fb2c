import { sql } from 'kysely';
import { unplacedStatuses } from '@shared/purchasing/order-flow';
import { portalOrders } from '@shared/purchasing/portal';
import { productNameColumns } from '@server/catalogue/products';
import type { Reading } from '@server/core/context';
import { listing } from '@server/core/lists/listing';
import { isAwaited, lineAmount, openPieces, orderLines, promisedDay } from '../orders/on-order';
import { isOwn, supplierColumns } from './own';

const query = (reading: Reading) =>
  orderLines(reading.db)
    .innerJoin('supplier', 'supplier.id', 'purchaseOrder.supplierId')
    .innerJoin('product', 'product.id', 'line.productId')
    .select(['line.id', 'line.productId', 'line.quantity as ordered', 'line.received', 'line.price'])
    .select(['purchaseOrder.code', 'purchaseOrder.status', ...supplierColumns, ...productNameColumns])
    .select([
      sql<number>`"purchaseOrder"."placedAt"`.as('placedAt'),
      promisedDay.as('promisedOn'),
      lineAmount.as('amount'),
    ])
    .select(sql<number>`case when ${isAwaited} then ${openPieces} else 0 end`.as('toCome'))
    .select(sql<number>`case when ${isAwaited} then 1 else 0 end`.as('awaited'))
    .where(isOwn(reading, 'purchaseOrder.supplierId'))
    .where('purchaseOrder.placedAt', 'is not', null)
    .where('purchaseOrder.status', 'not in', unplacedStatuses);

const rows = listing(portalOrders.list, { query, order: ['awaited desc', 'placedAt desc', 'id'] });

export const portalOrderEndpoints = rows.endpoints(portalOrders.export);
