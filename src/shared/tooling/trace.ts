import * as z from 'zod';
import { productNames } from '../catalogue/products';
import { choices, type ValueOf } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { flag, instant, rowId, text } from '../core/api/values';
import { checkRow } from '../production/checks';
import { bookingRow, lotRow } from '../production/lot-rows';
import { dispatchLine } from '../production/outsourcing';

const { route } = contractsOf('trace');

/** A consumable is never handed back, so it is looked for this many days before the work. */
export const consumableDays = 30;

/** How a tool's time on a machine ended. */
export const toolEndings = choices('trace.ending', {
  out: 'blue',
  consumed: 'default',
  returned: 'gold',
  wrongTake: 'orange',
  parked: 'geekblue',
  handedOver: 'cyan',
  lost: 'red',
});
export type ToolEnding = ValueOf<typeof toolEndings>;

const work = z.object({
  id: rowId,
  operation: z.string(),
  /** The report that formed the lot. The others could have fed it. */
  own: flag,
  /** Set for a supplier's work. `machineName` is then the supplier, `startAt` the sending and `endAt` the return. */
  dispatchCode: z.string().nullable(),
  machineId: rowId.nullable(),
  machineName: z.string(),
  operatorId: rowId.nullable(),
  operatorName: z.string(),
  materialBatch: z.string(),
  startAt: instant,
  endAt: instant,
  good: z.int(),
  scrap: z.int(),
});

/** The pieces of one take that left the machine together. */
const tool = z.object({
  id: z.string(),
  movementId: rowId,
  machineId: rowId,
  machineName: z.string(),
  productId: rowId,
  ...productNames,
  quantity: z.int(),
  /** Only of a marked product. */
  codes: z.array(z.string()),
  holderId: rowId.nullable(),
  holderName: z.string(),
  takenAt: instant,
  until: instant.nullable(),
  ending: toolEndings.schema,
});

const common = {
  method: 'GET',
  permission: 'production:trace:view',
  scope: 'organization',
  watches: ['production', 'stock'],
} as const;

export const trace = {
  /** Voided reports and bookings are left out. A lot whose own report is voided has nothing `reported`. */
  lot: route({
    ...common,
    path: '/produce/trace/lot',
    input: z.object({ lot: text(100) }),
    output: z.object({
      lot: lotRow,
      work: z.array(work),
      tools: z.array(tool),
      /** The first pieces on the machines of `work`, and what was inspected or measured of its pieces. */
      checks: z.array(checkRow),
      inspections: z.array(bookingRow),
      shipments: z.array(bookingRow),
    }),
  }),
  /** With its voided lines, since the paper may still be about. */
  delivery: route({
    ...common,
    path: '/produce/trace/delivery',
    input: z.object({ deliveryNote: text(100) }),
    output: z.array(bookingRow),
  }),
  /** A dispatch note's lines, and the lots that may hold the pieces that came back on it. */
  dispatch: route({
    ...common,
    path: '/produce/trace/dispatch',
    internal: true,
    input: z.object({ code: text(100) }),
    output: z.object({ lines: z.array(dispatchLine), lots: z.array(lotRow) }),
  }),
  /** What a typed or scanned text may mean, newest first. Exact matches hide the partial ones. */
  find: route({
    ...common,
    path: '/produce/trace/find',
    input: z.object({ keyword: text(100) }),
    output: z.object({
      exact: z.boolean(),
      lots: z.array(lotRow),
      deliveries: z.array(z.object({ deliveryNote: z.string(), customer: z.string(), bookedAt: instant })),
      dispatches: z.array(
        z.object({ dispatchCode: z.string(), supplierId: rowId, supplierName: z.string(), sentAt: instant }),
      ),
    }),
  }),
};

export const mostFound = 50;

export type LotTrace = z.input<typeof trace.lot.output>;
