import * as z from 'zod';
import { flag, instant, rowId } from '../core/api/values';
import { bookingKinds, priorities } from './flow';

const about = {
  lotCode: z.string(),
  orderId: rowId,
  orderCode: z.string(),
  partId: rowId,
  partName: z.string(),
  drawingNumber: z.string(),
};

/** What has become of the pieces of a lot, or of all the lots of an order. */
export const pieceCounts = {
  reported: z.int(),
  awaiting: z.int(),
  rework: z.int(),
  accepted: z.int(),
  rejected: z.int(),
  stocked: z.int(),
  shipped: z.int(),
};

export const lotRow = z.object({
  id: rowId,
  version: z.int(),
  ...about,
  /** The order's. */
  customer: z.string(),
  dueDate: z.string(),
  priority: priorities.schema,
  /** A lot that came back from a supplier has no machine and no operator. Its `machineName` is the supplier's. */
  machineId: rowId.nullable(),
  machineName: z.string(),
  operatorId: rowId.nullable(),
  operatorName: z.string(),
  madeAt: instant,
  ...pieceCounts,
  toStock: z.int(),
  inStock: z.int(),
  /** Everywhere that some of it was put. */
  locations: z.string(),
  held: flag,
  holdReason: z.string(),
});
export type LotRow = z.input<typeof lotRow>;

export const bookingRow = z.object({
  id: rowId,
  lotId: rowId,
  ...about,
  kind: bookingKinds.schema,
  quantity: z.int(),
  accepted: z.int(),
  rework: z.int(),
  rejected: z.int(),
  /** Their labels, in the caller's language. */
  defects: z.string(),
  location: z.string(),
  customer: z.string(),
  deliveryNote: z.string(),
  note: z.string(),
  actorId: rowId.nullable(),
  actorName: z.string(),
  bookedAt: instant,
  voided: flag,
  voidReason: z.string(),
});
export type BookingRow = z.input<typeof bookingRow>;
