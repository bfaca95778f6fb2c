import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, table, index, unique }) => {
  await table('purchaseOrder', {
    ...c.editable,
    code: c.key,
    supplierId: c.ref('supplier'),
    status: c.key,
    promisedOn: c.maybeText,
    note: c.text,
    buyerName: c.text,
    approverName: c.text,
    createdAt: c.time,
    placedAt: c.maybeTime,
  });
  await unique('purchaseOrder', 'code');
  await index('purchaseOrder', 'supplierId');
  await index('purchaseOrder', 'status');

  await table(
    'purchaseOrderLine',
    {
      id: c.id,
      purchaseOrderId: c.partOf('purchaseOrder'),
      productId: c.ref('product'),
      quantity: c.int,
      received: c.int,
      closedShort: c.int,
      price: c.big,
      taxRate: c.maybeInt,
      promisedOn: c.maybeText,
      expectedOn: c.maybeText,
    },
    'check (received >= 0 and "closedShort" >= 0 and received + "closedShort" <= quantity)',
  );
  await unique('purchaseOrderLine', 'purchaseOrderId, productId');
  await index('purchaseOrderLine', 'productId');

  await table('purchaseOrderEvent', {
    id: c.id,
    purchaseOrderId: c.partOf('purchaseOrder'),
    action: c.key,
    amount: c.big,
    changes: c.textOr('[]'),
    note: c.text,
    actorName: c.text,
    at: c.time,
  });
  await index('purchaseOrderEvent', 'purchaseOrderId');
};
