import type { MergePart, Pair } from '@server/catalogue/merge';
import type { Reading } from '@server/core/context';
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
