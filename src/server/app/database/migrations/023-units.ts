import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, run, addColumns, unique }) => {
  await addColumns('product', { packUnit: c.text, pieceUnit: c.text });
  // From fen to hundredths of a fen. What tools cost stays in fen.
  await run('update product set price = price * 100');

  for (const table of ['category', 'brand']) {
    await addColumns(table, { isFallback: c.int });
    await unique(table, 'isFallback', '"isFallback" = 1');
  }
};
