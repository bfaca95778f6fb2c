import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { optionalText, rowId, rule, text, version } from '../core/api/values';
import { measuring } from './dimensions';
import { pieces, piecesOrNone } from './quantities';

const [quality, stockIn, goods] = [contractsOf('quality'), contractsOf('stockIn'), contractsOf('goods')];

const common = { method: 'POST', scope: 'organization' } as const;
/** With the lot's `version` as it was shown, the second of two people who book the same pieces is refused. */
const onLot = { lotId: rowId, version };
const note = optionalText(200);
const booked = z.object({ id: rowId });
const voiding = { ...common, input: z.object({ id: rowId, reason: text(200) }), output: z.void() };

export const lotActions = {
  inspect: quality.route({
    ...common,
    path: '/produce/quality/inspect',
    permission: 'production:addQuality:inspect',
    input: z
      .object({
        ...onLot,
        accepted: piecesOrNone,
        rework: piecesOrNone.default(0),
        rejected: piecesOrNone.default(0),
        defects: z.array(text(100)).max(20).default([]),
        ...measuring,
        note,
      })
      .refine(
        (form) => form.accepted + form.rework + form.rejected > 0,
        rule('production.error.noPieces', { field: 'accepted' }),
      )
      .refine(
        (form) => form.rework + form.rejected <= 0 || form.defects.length > 0,
        rule('input.required', { field: 'defects' }),
      ),
    output: booked,
  }),
  /** Finished rework awaits inspection again. */
  reworked: quality.route({
    ...common,
    path: '/produce/quality/reworked',
    permission: 'production:addQuality:reworked',
    input: z.object({ ...onLot, quantity: pieces, note }),
    output: booked,
  }),
  voidQuality: quality.route({
    ...voiding,
    path: '/produce/quality/:id/void',
    permission: 'production:addQuality:void',
  }),
  stockIn: stockIn.route({
    ...common,
    path: '/produce/stock/in',
    permission: 'production:addStock:stockIn',
    input: z.object({ ...onLot, quantity: pieces, location: text(50), note }),
    output: booked,
  }),
  voidStockIn: stockIn.route({ ...voiding, path: '/produce/stock/:id/void', permission: 'production:addStock:void' }),
  ship: goods.route({
    ...common,
    path: '/produce/goods/ship',
    permission: 'production:goods:ship',
    input: z.object({
      customer: text(100),
      deliveryNote: text(50),
      lines: z
        .array(z.object({ ...onLot, quantity: pieces }))
        .min(1)
        .max(200)
        .refine(
          (lines) => new Set(lines.map(({ lotId }) => lotId)).size === lines.length,
          rule('goods.error.lotTwice'),
        ),
      note,
    }),
    output: z.object({ ids: z.array(rowId) }),
  }),
  voidShipment: goods.route({ ...voiding, path: '/produce/goods/:id/void', permission: 'production:goods:void' }),
  /** A held lot cannot be shipped. */
  hold: goods.route({
    ...common,
    path: '/produce/goods/hold',
    permission: 'production:goods:hold',
    input: z.object({ lotId: rowId, reason: text(200) }),
    output: z.void(),
  }),
  release: goods.route({
    ...common,
    path: '/produce/goods/release',
    permission: 'production:goods:unhold',
    input: z.object({ lotId: rowId, reason: optionalText(200) }),
    output: z.void(),
  }),
};
