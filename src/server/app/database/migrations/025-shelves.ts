import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, table, index, unique, addColumns, run }) => {
  await table('bin', {
    ...c.editable,
    storeroomId: c.partOf('storeroom'),
    name: c.key,
    nameKey: c.key,
    code: c.key,
    note: c.text,
  });
  await unique('bin', 'storeroomId, nameKey');
  await unique('bin', 'code');
  await table('binProduct', { id: c.id, binId: c.partOf('bin'), productId: c.partOf('product') });
  await unique('binProduct', 'productId, binId');
  await index('binProduct', 'binId');

  await addColumns('alarm', { alsoForOrgs: c.text });
  await addColumns('delivery', { otherAlarms: c.int });
  await run(`update recipient set kinds = replace(kinds, 'lowStock', 'lowStock,belowMinimum')`);
};
