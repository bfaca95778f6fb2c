import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, table, index, unique }) => {
  await table('productBarcode', {
    ...c.editable,
    productId: c.partOf('product'),
    code: `${c.key} unique`,
    quantity: `${c.intOr(1)} check (quantity > 0)`,
  });
  await index('productBarcode', 'productId');

  await table('productSubstitute', {
    ...c.editable,
    productId: c.partOf('product'),
    substituteId: c.partOf('product'),
  });
  await unique('productSubstitute', 'productId, substituteId');
  await index('productSubstitute', 'substituteId');
};
