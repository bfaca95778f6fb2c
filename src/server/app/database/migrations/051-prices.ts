import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, table, addColumns, index, unique }) => {
  await addColumns('supplier', { taxRate: c.maybeInt, leadDays: c.maybeInt, consigned: c.int });
  await table('taxBasis', { ...c.editable, withTax: c.int, usualRate: c.int, actorName: c.text, saidAt: c.time });

  await table('supplierProduct', {
    ...c.editable,
    productId: c.partOf('product'),
    supplierId: c.partOf('supplier'),
    supplierCode: c.text,
    leadDays: c.maybeInt,
  });
  await unique('supplierProduct', 'productId, supplierId');
  await index('supplierProduct', 'supplierId');

  await table('supplierPrice', {
    id: c.id,
    productId: c.partOf('product'),
    supplierId: c.partOf('supplier'),
    price: c.big,
    validFrom: c.text,
    source: c.key,
    actorName: c.text,
    enteredAt: c.time,
  });
  await index('supplierPrice', 'productId, supplierId, validFrom, id');
  await index('supplierPrice', 'supplierId');
};
