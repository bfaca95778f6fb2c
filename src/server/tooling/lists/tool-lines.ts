import type { MergePart, Pair } from '@server/catalogue/merge';
import type { Reading, Work } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import type { Db, Identified, Row } from '@server/core/db/schema';

declare module '@server/core/db/schema' {
  interface Tables {
    /** One tool of an operation. A line keeps its id for as long as its T number is listed. */
    toolLine: Identified & {
      operationId: number;
      tNumber: number;
      productId: number;
      mounted: number;
      edges: number;
      /** With up to two decimals. Null while it is not known. */
      piecesPerEdge: number | null;
      note: string;
    };
  }
}

export type ToolLine = Row<'toolLine'>;

/** Each operation's lines are in the order of their T numbers. */
export async function toolLinesOf(db: Db, operationIds: readonly number[]) {
  const lines: ToolLine[][] = [];
  for (const ids of batches([...new Set(operationIds)])) {
    const some = db.selectFrom('toolLine').selectAll().where('operationId', 'in', ids);
    lines.push(await some.orderBy('operationId').orderBy('tNumber').execute());
  }
  return lines.flat();
}

export async function mergeInLists({ db }: Reading, { from, into }: Pair): Promise<MergePart> {
  const lines = await db.selectFrom('toolLine').select('id').where('productId', '=', from.id).execute();
  return {
    moves: { toolLines: lines.length },
    async apply({ tx, changed }) {
      await tx.updateTable('toolLine').set({ productId: into.id }).where('productId', '=', from.id).execute();
      if (lines.length > 0) changed('part');
    },
  };
}

/** For a new revision of a part. */
export async function copyToolLines({ tx }: Work, fromId: number, operationId: number) {
  const copies = (await toolLinesOf(tx, [fromId])).map(({ id: _id, ...line }) => ({ ...line, operationId }));
  for (const some of batches(copies)) await tx.insertInto('toolLine').values(some).execute();
}

/** What most lists give the product, since a shop may use fewer edges than the catalogue counts. Otherwise the catalogue's. */
export async function usualEdges(db: Db, product: Pick<Row<'product'>, 'id' | 'kind' | 'cuttingEdges'>) {
  if (product.kind === 'lent') return 1;
  const usual = await db
    .selectFrom('toolLine')
    .select('edges')
    .where('productId', '=', product.id)
    .groupBy('edges')
    .orderBy(({ fn }) => fn.countAll(), 'desc')
    .orderBy('edges')
    .executeTakeFirst();
  return usual?.edges ?? product.cuttingEdges ?? 1;
}

export const listedProducts = {
  table: 'toolLine',
  column: 'productId',
  to: 'product',
  refusal: 'toolList.error.inList',
  // A product with history cannot be deleted even when it is off the lists.
  sort: 1,
  find: (db: Db, productId: number) =>
    db
      .selectFrom('toolLine')
      .innerJoin('operation', 'operation.id', 'toolLine.operationId')
      .innerJoin('part', 'part.id', 'operation.partId')
      .select(['part.name as part', 'part.drawingNumber', 'operation.name as operation'])
      .where('productId', '=', productId)
      .orderBy('toolLine.id')
      .limit(1)
      .executeTakeFirst(),
} as const;
