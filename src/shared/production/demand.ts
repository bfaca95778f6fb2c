// What a part request and the production order that it becomes have in common.
import * as z from 'zod';
import { instant, rowId } from '../core/api/values';
import { priorities } from './flow';

export const demandFields = {
  id: rowId,
  code: z.string(),
  partId: rowId,
  partName: z.string(),
  drawingNumber: z.string(),
  revision: z.string(),
  material: z.string(),
  customer: z.string(),
  customerReference: z.string(),
  quantity: z.int(),
  dueDate: z.string(),
  priority: priorities.schema,
  orgId: rowId,
  orgName: z.string(),
  originatorId: rowId.nullable(),
  originatorName: z.string().nullable(),
  note: z.string(),
  createdAt: instant,
  /** Days past the due date, or 0. */
  daysLate: z.int(),
  version: z.int(),
};

export type Demand = z.input<z.ZodObject<typeof demandFields>>;

/** Newest first, in the caller's language. */
export const timeline = z.array(
  z.object({
    id: rowId,
    at: instant,
    who: z.string(),
    what: z.string(),
    note: z.string(),
    /** Those that `what` names, or empty. */
    lot: z.string(),
    deliveryNote: z.string(),
  }),
);
