import { sql, type Expression } from 'kysely';
import { openCabinetOrderStatuses } from '@shared/crib/order-flow';
import { portalRefills } from '@shared/purchasing/portal';
import { termsOf } from '@server/catalogue/prices/terms';
import { productNamed } from '@server/catalogue/product-named';
import type { Reading } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import { read } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { found } from '@server/core/refusal';
import { lineDone, linesWithFills } from '@server/crib/cabinet-orders/order-list';
import { fillAwaited } from '@server/stock/fills/fills';
import { supplierColumns } from './own';

function query({ db, actor }: Reading) {
  const total = (figure: Expression<number>) =>
    sql<number>`${linesWithFills(db)
      .select(sql<number>`sum(${figure})`.as('total'))
      .where('line.workOrderId', '=', sql<number>`"workOrder".id`)}`;
  const isOpen = sql`"workOrder".status in (${sql.join(openCabinetOrderStatuses)})`;
  return db
    .selectFrom('workOrder')
    .innerJoin('user as receiver', 'receiver.id', 'workOrder.receiverId')
    .innerJoin('supplier', 'supplier.id', 'receiver.supplierId')
    .innerJoin('cabinet', 'cabinet.id', 'workOrder.cabinetId')
    .select(['workOrder.id', 'workOrder.code', 'workOrder.status', 'workOrder.createdAt', ...supplierColumns])
    .select(['cabinet.name as cabinetName', total(sql`line.quantity`).as('quantity'), total(lineDone).as('done')])
    .select(sql<number>`case when ${isOpen} then 1 else 0 end`.as('open'))
    .select(sql<number>`case when receiver.id = ${actor.id} then 1 else 0 end`.as('mine'))
    .$if(!!actor.supplierId, (orders) => orders.where('receiver.id', '=', actor.id));
}

const rows = listing(portalRefills.list, { query, order: ['open desc', 'id desc'] });

async function details(reading: Reading, { id }: { id: number }) {
  const { db, now } = reading;
  const row = await rows.one(reading, id);
  const { note, qrCode, qrExpiresAt } = found(await findRow(db, 'workOrder', id));
  const stored = await linesWithFills(db)
    .innerJoin('slot', 'slot.id', 'line.slotId')
    .innerJoin('product', 'product.id', 'line.productId')
    .select(['product.id as productId', 'product.supplierId'])
    .select(['line.id', 'line.quantity', 'slot.position', productNamed('product').as('product')])
    .select([lineDone.as('done'), fillAwaited.as('left')])
    .where('line.workOrderId', '=', id)
    .orderBy('line.slotId')
    .execute();
  const terms = await termsOf(reading, {
    productIds: stored.map(({ productId }) => productId),
    supplierId: row.supplierId,
  });
  const lines = stored.map((line) => {
    const { price, consigned } = found(terms.get(line.productId));
    return { ...line, price: line.supplierId === row.supplierId ? price : null, consigned };
  });
  return { ...row, note, qrCode, qrExpired: now >= qrExpiresAt, lines };
}

export const portalRefillEndpoints = [...rows.endpoints(portalRefills.export), read(portalRefills.get, details)];
