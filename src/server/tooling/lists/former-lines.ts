// A product that has left a list still has a history there, which is read with the figures that it was listed with.
import type { Identified, Row, Tx } from '@server/core/db/schema';
import { batches } from '@server/core/db/rows';

declare module '@server/core/db/schema' {
  interface Tables {
    /** A product's latest row holds. `successorId` is the product that took its place, as at a change of brand. */
    formerToolLine: Identified & {
      operationId: number;
      productId: number;
      mounted: number;
      edges: number;
      successorId: number | null;
    };
  }
}

type Line = Pick<Row<'toolLine'>, 'operationId' | 'tNumber' | 'productId' | 'mounted' | 'edges'>;

const missingFrom = (others: readonly Line[]) => (line: Line) =>
  !others.some(({ operationId, productId }) => operationId === line.operationId && productId === line.productId);

export async function keepFormerLines(tx: Tx, before: readonly Line[], after: readonly Line[]) {
  const arrivals = after.filter(missingFrom(before));
  const rows = [...Map.groupBy(before.filter(missingFrom(after)), (line) => line.operationId)].flatMap(
    ([operationId, gone]) => {
      const come = arrivals.filter((line) => line.operationId === operationId);
      const isSwap = gone.length === 1 && come.length === 1;
      return gone.map(({ tNumber, productId, mounted, edges }) => {
        const successorId = come.find((line) => isSwap || line.tNumber === tNumber)?.productId ?? null;
        return { operationId, productId, mounted, edges, successorId };
      });
    },
  );
  for (const some of batches(rows)) await tx.insertInto('formerToolLine').values(some).execute();
}
