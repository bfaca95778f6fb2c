import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, table, addColumns, index, namedIndex, appendOnly }) => {
  await addColumns('tool', { consigned: c.int, owedAs: c.maybeText });
  await namedIndex('consigned', 'tool', '"supplierId", "productId"', 'consigned = 1');
  await namedIndex('owed_as_lost', 'tool', '"productId"', `"owedAs" = 'lost'`);
  await addColumns('toolTotal', { consigned: c.int });
  await addColumns('movement', { consignedValue: c.big });
  await addColumns('movementTool', { consigned: c.int });
  await table('consignmentEntry', {
    id: c.id,
    movementId: c.ref('movement'),
    supplierId: c.ref('supplier'),
    productId: c.ref('product'),
    kind: c.key,
    quantity: c.int,
    amount: c.big,
  });
  await index('consignmentEntry', 'movementId');
  await index('consignmentEntry', 'supplierId, productId');
  await appendOnly('consignmentEntry');
};
