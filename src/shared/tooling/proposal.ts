import * as z from 'zod';
import { namedProduct } from '../catalogue/products';
import { contractsOf } from '../core/api/contracts';
import { byId, flag, instant, rowId } from '../core/api/values';
import { editingLists } from './tool-lists';

const { route } = contractsOf('toolList');

/** `piecesPerTool` is the pieces made for each tool used up, which holds however a list counts what is mounted and its edges. */
const measured = z.object({ piecesPerTool: z.number(), tools: z.int() });
export type MeasuredLife = z.input<typeof measured>;

/** In pieces per edge, for an operation that has the product on these lines. It is as exact as is worth typing. */
export function measuredPerEdge({ piecesPerTool }: MeasuredLife, lines: readonly { mounted: number; edges: number }[]) {
  const life = piecesPerTool * lines.reduce((sum, { mounted, edges }) => sum + mounted / edges, 0);
  return Math.max(0.01, Number(life.toFixed(life >= 20 ? 0 : life >= 2 ? 1 : 2)));
}

const editor = { method: 'GET', internal: true, permission: editingLists, scope: 'factory', input: byId } as const;

export const listProposals = {
  /** For each operation of a part. One that has no life of its own yet has its earlier revision's. */
  lives: route({
    ...editor,
    path: '/produce/toolList/lives/:id',
    output: z.array(measured.extend({ operationId: rowId, productId: rowId })),
  }),
  /** What was taken for an operation before, in the order in which it was first taken, with the strays last. It stores nothing. */
  ofOperation: route({
    ...editor,
    path: '/produce/toolList/proposal/:id',
    output: z.object({
      /** The orders that took anything for it, and the pieces that it made in them. */
      runs: z.int(),
      made: z.int(),
      /** Takes for those orders that could have been for any of their operations. */
      unplaced: z.int(),
      lines: z.array(
        z.object({
          ...namedProduct,
          lent: flag,
          edges: z.int(),
          runs: z.int(),
          taken: z.int(),
          made: z.int(),
          lastTakenAt: instant,
          life: measured.nullable(),
          /** Taken just once, where the operation has history enough for more. */
          stray: flag,
          /** Its substitutes, and the same tool of other brands. A list needs only one of them. */
          alternativeIds: z.array(rowId),
        }),
      ),
    }),
  }),
};
