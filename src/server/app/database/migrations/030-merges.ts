import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, table, keyedTable, addColumns, index, unique }) => {
  await addColumns('product', { mergedIntoId: c.maybeRef('product') });
  await index('product', 'mergedIntoId', '"mergedIntoId" is not null');
  await index('product', 'specificationKey');

  const product = c.partOf('product');
  await table('productMerge', { id: c.id, productId: product, intoId: product, actorName: c.text, mergedAt: c.time });
  await unique('productMerge', 'productId');
  await index('productMerge', 'intoId');

  await keyedTable('distinctPair', { productId: product, otherId: product }, {});
  await index('distinctPair', 'otherId');

  await keyedTable('monthMerge', { monthId: c.partOf('month'), productId: c.int }, { intoId: c.int });
};
