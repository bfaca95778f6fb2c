// How an operation is done: the same fields on a part's operation and on an order's own copy of it.
import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { byId, flag, orKept, rowId, shownUnitPrice, text, unitPrice, whole } from '../core/api/values';

const { route, options } = contractsOf('routing');

export const cycleSeconds = whole(0, 86_400);

/** A field that is left out keeps its value. */
export const routingForm = z.object({
  setupMinutes: orKept(whole(0, 10_080)),
  /** It can run on these machines and on those of its group. With neither, any machine may do it. */
  machineIds: orKept(z.array(rowId).max(200)),
  /** Null is none. */
  machineGroupId: rowId.nullish(),
  /** The next operation may start once so many pieces are passed on. With 0 it waits for all. */
  batch: orKept(whole()),
  /** Set when a supplier does it: its times, machines, batch and first-piece check are then dropped. Null is none. */
  supplierId: rowId.nullish(),
  /** Read only where `supplierId` is left out. A new name adds a supplier. */
  supplierName: orKept(text(100)),
  /** Calendar days at the supplier. */
  leadDays: orKept(whole(0, 365)),
  /** What the supplier charges for one piece. */
  price: orKept(unitPrice),
  /** A first piece is checked before output is reported. */
  firstPiece: orKept(flag),
  /** Its pieces are inspected before they go on. It is dropped on the last operation, whose lots always are. */
  inspected: orKept(flag),
});

export const routingRow = z.object({
  id: rowId,
  name: z.string(),
  seconds: z.int(),
  setupMinutes: z.int(),
  machineIds: z.array(rowId),
  machineGroupId: rowId.nullable(),
  batch: z.int(),
  supplierId: rowId.nullable(),
  supplierName: z.string().nullable(),
  leadDays: z.int(),
  price: shownUnitPrice,
  firstPiece: flag,
  inspected: flag,
});

const lastRuns = z.array(z.object({ name: z.string(), seconds: z.int(), orderCode: z.string() }));
export type LastRuns = z.input<typeof lastRuns>;

const ofOrder = {
  path: '/produce/prdOrder/:id/operations',
  internal: true,
  permission: 'production:order:change',
  scope: 'organization',
} as const;

export const routing = {
  /** Parts are the whole factory's, so their operations may name any machine. */
  machines: options({
    path: '/produce/part/machineOptions',
    internal: true,
    permission: ['production:part:list', 'production:order:change'],
    scope: 'factory',
    watches: ['machine'],
  }),
  /** What a part's form offers. */
  ofPart: route({
    method: 'GET',
    path: '/produce/part/:id/use',
    internal: true,
    permission: 'production:part:list',
    scope: 'factory',
    watches: ['production'],
    input: byId,
    /** `openOrders` counts those that the caller may change. */
    output: z.object({ lastRuns, openOrders: z.int() }),
  }),
  ofOrder: route({
    ...ofOrder,
    method: 'GET',
    watches: ['production'],
    input: byId,
    output: z.object({
      operations: z.array(
        routingRow.extend({
          /** Null for a caller who may not see parts. */
          price: shownUnitPrice.nullable(),
          begun: flag,
          plans: z.int(),
        }),
      ),
      lastRuns,
    }),
  }),
  editOrder: route({
    ...ofOrder,
    method: 'PUT',
    input: z.object({
      id: rowId,
      operations: z.array(routingForm.extend({ id: rowId, seconds: orKept(cycleSeconds) })).max(50),
    }),
    output: z.void(),
  }),
};
