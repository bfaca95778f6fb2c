import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, addColumns, keyedTable }) => {
  await addColumns('machine', { hourlyRate: c.big });
  await keyedTable(
    'monthToolRate',
    { monthId: c.partOf('month'), operationId: c.int, productId: c.int },
    { perPiece: c.maybeReal },
  );
};
