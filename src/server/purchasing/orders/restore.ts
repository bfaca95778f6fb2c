import { purchaseOrderStatuses } from '@shared/purchasing/order-flow';
import { product } from '@server/catalogue/restore';
import { chosen, note, of, type LostRecord } from '@server/system/backups/restore-rules';

export const lostOrders: LostRecord = {
  table: 'purchaseOrder',
  what: 'purchaseOrder.one',
  subject: 'it.code',
  fields: {
    'field.supplierName': of('supplier', 'it.supplierId'),
    ...chosen(purchaseOrderStatuses, 'it.status'),
    'purchaseOrder.field.lines': `(select group_concat(
        ${product('line.productId')} || ' × ' || line.quantity || ' @ ' || (line.price / 10000.0), ', ' order by line.id)
      from today.purchaseOrderLine as line where line.purchaseOrderId = it.id)`,
    'purchaseOrder.field.promisedOn': 'it.promisedOn',
    ...note,
  },
};
