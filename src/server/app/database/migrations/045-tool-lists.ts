import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, table, index, unique }) => {
  await table(
    'toolLine',
    {
      id: c.id,
      operationId: c.partOf('operation'),
      tNumber: c.int,
      productId: c.ref('product'),
      mounted: c.intOr(1),
      edges: c.intOr(1),
      piecesPerEdge: c.maybeReal,
      note: c.text,
    },
    'check (mounted >= 1)',
    'check (edges >= 1)',
    'check ("piecesPerEdge" > 0)',
  );
  await unique('toolLine', 'operationId, tNumber');
  await index('toolLine', 'productId');
};
