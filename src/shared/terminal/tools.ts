// What the terminal shows of tools and first pieces. It books through the counter's and the inspector's own routes.
import * as z from 'zod';
import { namedProduct } from '../catalogue/products';
import { contractsOf } from '../core/api/contracts';
import { byId, flag, rowId, text } from '../core/api/values';
import { checkRow } from '../production/checks';
import { firstPieces } from '../production/first-pieces';
import { pileRow } from '../stock/piles';
import { dueStates } from '../tooling/due';

const { route } = contractsOf('bench');

const base = '/terminal/bench';
const common = { method: 'GET', internal: true, openTo: ['worker'] } as const;
/** `id` is a plan's. */
const ofJob = { ...common, permission: 'production:output:report', scope: 'organization', input: byId } as const;
const atCounter = { ...common, permission: 'cutter:counter:view', scope: 'serving' } as const;

const job = z.object({
  orderId: rowId,
  orderCode: z.string(),
  partName: z.string(),
  stepId: rowId,
  operation: z.string(),
  machineId: rowId,
  machineName: z.string(),
});

const listedTool = z.object({
  id: rowId,
  /** Such as `T3`. */
  station: z.string(),
  ...namedProduct,
  mounted: z.int(),
  note: z.string(),
  /** Null for a lent tool, while the job is not under way, and for whoever may not see what is due. */
  due: z.object({ state: dueStates.schema, piecesLeft: z.int().nullable(), timeLeft: z.string() }).nullable(),
});
export type ListedTool = z.input<typeof listedTool>;

/** `most` is how many one take can have. */
const source = pileRow.extend({ most: z.int() });
export type ToolSource = z.input<typeof source>;

export const bench = {
  /** The job's tool list, by T number. */
  tools: route({
    ...ofJob,
    path: `${base}/job/:id/tools`,
    watches: ['stock', 'production', 'part'],
    output: z.object({ job, lines: z.array(listedTool) }),
  }),
  /** `firstPiece` is null where the operation asks for none. `measurements` are of the check that the state comes from. */
  firstPiece: route({
    ...ofJob,
    path: `${base}/job/:id/first-piece`,
    watches: ['production'],
    output: z.object({
      job,
      firstPiece: firstPieces.ofOrder.output.element
        .pick({ state: true, at: true, by: true, note: true })
        .extend({ afterToolChange: flag, measurements: checkRow.shape.measurements })
        .nullable(),
    }),
  }),
  /** The products that a label stands for, whether or not there is any stock. None for any other text. */
  labelled: route({
    ...atCounter,
    method: 'POST',
    path: `${base}/label`,
    scope: 'factory',
    // The text may be a badge.
    log: 'none',
    input: z.object({ text: text(200) }),
    output: z.array(
      z.object({ ...namedProduct, /** Of a marked piece. */ code: z.string().nullable(), slotId: rowId.nullable() }),
    ),
  }),
  /** Where a product is, for the caller. `sources` and `held` go on with those of its substitutes. */
  product: route({
    ...atCounter,
    path: `${base}/product/:productId`,
    watches: ['stock', 'cabinet', 'storeroom', 'bin', 'product'],
    input: z.object({ productId: rowId }),
    output: z.object({
      ...namedProduct,
      sources: z.array(source),
      /** What the caller has in use, and has used up in the last day, which can only come back as a wrong take. */
      held: z.array(pileRow),
      /** Storerooms with their bins, where only an attendant hands it out. */
      atAttendant: z.array(z.string()),
      /** `name` is null for those outside the caller's own team, unless the caller may list who holds what. */
      holders: z.array(z.object({ name: z.string().nullable(), quantity: z.int() })),
    }),
  }),
};
