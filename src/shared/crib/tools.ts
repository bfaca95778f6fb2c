import * as z from 'zod';
import { contractsOf } from '../api/contracts';
import { flag, instant, optionalId, quantity, rowId, rule } from '../api/values';
import { lookups } from '../system/lookups';
import { codesMatchQuantity, movedTools, toolCode, toolCodes, wrongCodeCount } from './piles';
import { products } from './products';
import { returnReasons, toolConditions } from './tool-flow';

const { route, list, exportOf } = contractsOf('tool');

const holding = z.object({
  /** The oldest of the tools that the row stands for. */
  id: rowId,
  holderId: rowId,
  holderName: z.string(),
  orgId: rowId,
  orgName: z.string(),
  productId: rowId,
  productName: z.string(),
  specification: z.string(),
  marked: flag,
  /** Set for a marked product, whose pieces are listed one by one. */
  code: z.string().nullable(),
  quantity: z.int(),
  takenAt: instant,
  dueAt: instant,
});
export type Holding = z.input<typeof holding>;

const holdings = list({
  name: 'holding',
  title: 'menu.holdings',
  path: '/cutter-tool/tool/holding/list',
  permission: 'cutter:holding:list',
  scope: 'organization',
  watches: ['stock'],
  row: holding,
  columns: (col) => [
    col.text('holderName', { search: true, width: 110, pick: { field: 'holderId', from: lookups.users } }),
    col.text('orgName', { search: true, pick: { field: 'orgId', from: lookups.orgs } }),
    col.text('productName', { search: true, width: 170, pick: { field: 'productId', from: products.options } }),
    col.text('specification', { width: 170 }),
    col.text('code', { search: true, hidden: true }),
    col.number('quantity', { width: 90 }),
    col.time('takenAt'),
    col.time('dueAt'),
  ],
});

export const tools = {
  take: route({
    method: 'POST',
    path: '/cutter-tool/tool/take',
    permission: 'cutter:tool:take',
    scope: 'serving',
    input: z
      .object({
        slotId: rowId,
        quantity,
        userId: optionalId,
        codes: toolCodes,
        condition: toolConditions.schema.nullish(),
        machineId: optionalId,
        orderId: optionalId,
      })
      .refine(codesMatchQuantity, wrongCodeCount),
    output: movedTools,
  }),
  return: route({
    method: 'POST',
    path: '/cutter-tool/tool/return',
    permission: 'cutter:tool:return',
    scope: 'serving',
    input: z
      .object({
        reason: returnReasons.schema,
        code: toolCode.nullish(),
        productId: optionalId,
        quantity: quantity.nullish(),
        userId: optionalId,
        slotId: optionalId,
      })
      .refine((back) => !!back.code || back.productId !== null, rule('tool.error.codeOrProduct', { field: 'code' }))
      .refine(
        (back) => !!back.code || back.productId === null || !!back.quantity,
        rule('input.required', { field: 'quantity' }),
      )
      .refine((back) => !back.code || (back.quantity ?? 1) === 1, rule('tool.error.codeCount', { field: 'quantity' })),
    output: movedTools,
  }),
  /** What the caller holds. */
  mine: route({
    method: 'GET',
    path: '/cutter-tool/tool/mine',
    permission: 'cutter:tool:return',
    scope: 'factory',
    watches: ['stock'],
    input: z.object({}),
    output: z.array(holding),
  }),
  holdings,
  exportHoldings: exportOf(holdings, 'cutter:holding:export'),
};
