import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { byId, flag, maxQuantity, optionalId, optionalText, quantity, rowId, rule, text } from '../core/api/values';
import { toolCode } from '../stock/piles';
import { orderState, replaceReason } from './order-steps';

const { route, options } = contractsOf('workOrder');

const adding = { method: 'POST', permission: 'cutter:workOrder:add', scope: 'organization', log: 'add' } as const;
const choosing = { method: 'GET', permission: 'cutter:workOrder:add', scope: 'organization', input: byId } as const;

const heading = z.object({
  name: text(50),
  receiverId: rowId,
  note: optionalText(200),
  /** Also accepts it, in the same transaction. The receiver must be the caller. */
  accept: z.boolean().optional(),
});

export const mostLines = 500;

/** The server refuses an order without lines, with a cause of its own. */
const linesOf = <Line extends z.ZodType>(line: Line) => z.array(line).max(mostLines).default([]);

const slotsDiffer = (lines: { slotId: number }[]) => new Set(lines.map(({ slotId }) => slotId)).size === lines.length;
const slotTwice = rule('workOrder.error.slotTwice');

export const newOrders = {
  /** One order for each cabinet that the slots are in, all or nothing. With `cabinetId`, they must all be in that one. */
  replenish: route({
    ...adding,
    path: '/cutter-tool/work-order/replenish',
    input: heading.extend({
      cabinetId: optionalId,
      storeroomId: optionalId,
      lines: linesOf(z.object({ slotId: rowId, quantity })).refine(slotsDiffer, slotTwice),
    }),
    output: z.object({ orders: z.array(orderState) }),
  }),
  /** The holder is the receiver unless named. The old tool is by default their oldest of the new one's product. */
  replace: route({
    ...adding,
    path: '/cutter-tool/work-order/replace',
    input: heading.extend({
      holderId: optionalId,
      newSlotId: rowId,
      productId: optionalId,
      oldToolId: optionalId,
      oldSlotId: optionalId,
      reason: replaceReason.default('scrap'),
      machineId: optionalId,
    }),
    output: orderState,
  }),
  handOver: route({
    ...adding,
    path: '/cutter-tool/work-order/hand-over',
    input: heading.extend({
      holderId: rowId,
      slotId: rowId,
      lines: linesOf(z.object({ productId: rowId, quantity, code: toolCode.nullish() })).refine(
        (lines) => lines.reduce((total, line) => total + line.quantity, 0) <= maxQuantity,
        rule('tool.error.tooMany', { params: { limit: maxQuantity } }),
      ),
    }),
    output: orderState,
  }),
  /** Scrap goes to the scrap slot, if one is named and while it has room. All else goes to the storeroom. */
  collect: route({
    ...adding,
    path: '/cutter-tool/work-order/collect',
    input: heading.extend({
      cabinetId: rowId,
      storeroomId: rowId,
      scrapSlotId: optionalId,
      lines: linesOf(z.object({ slotId: rowId })).refine(slotsDiffer, slotTwice),
    }),
    output: orderState,
  }),

  /** The people who are able to accept an order. */
  receivers: options({
    path: '/cutter-tool/work-order/receivers',
    permission: ['cutter:workOrder:add', 'cutter:workOrder:reassign'],
    scope: 'organization',
    watches: ['user'],
  }),
  /** The same for a replenishment, which a supplier's own user may carry out too. */
  refillers: options({
    path: '/cutter-tool/work-order/refillers',
    permission: ['cutter:workOrder:add', 'cutter:workOrder:reassign'],
    scope: 'organization',
    watches: ['user'],
    internal: true,
  }),
  /** A cabinet's slots that an order could fill, with their room, and those it could empty, with their contents. */
  slots: route({
    ...choosing,
    path: '/cutter-tool/work-order/slots/:id',
    watches: ['stock', 'workOrder'],
    output: z.object({
      toFill: z.array(
        z.object({
          slotId: rowId,
          position: z.string(),
          product: z.string(),
          onHand: z.int(),
          available: z.int(),
          room: z.int(),
          low: flag,
        }),
      ),
      toEmpty: z.array(z.object({ slotId: rowId, position: z.string(), held: z.int() })),
    }),
  }),
  /** What a person holds and no open order has. `id` is the oldest tool of the row, and a marked product has a row for each piece. */
  held: route({
    ...choosing,
    path: '/cutter-tool/work-order/held/:id',
    watches: ['stock'],
    output: z.array(
      z.object({ id: rowId, productId: rowId, product: z.string(), code: z.string().nullable(), quantity: z.int() }),
    ),
  }),
};
