import * as z from 'zod';
import { namedProduct, products, specificationColumns } from '../catalogue/products';
import { choices, type ValueOf } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { byId, instant, nothing, optionalText, price, rowId, rule, text, unitPrice } from '../core/api/values';
import { movedTools, needsOneCost, occurredAt, pileRow, piles } from '../stock/piles';
import { toolConditions } from '../stock/tool-flow';
import { wears } from '../stock/wear';

const { route, list, exportOf } = contractsOf('regrind');

export const regrindStages = choices('regrind.stage', { waiting: 'gold', atGrinder: 'magenta', reground: 'green' });
export type RegrindStage = ValueOf<typeof regrindStages>;

const row = pileRow.extend({
  stage: regrindStages.schema,
  /** The movement that took them to the grinder. */
  dispatchId: rowId.nullable(),
  /** Empty unless they were sent out. */
  grinder: z.string(),
  /** Of the piece that has been reground most often. */
  regrinds: z.int(),
  size: z.string(),
});
export type RegrindRow = z.input<typeof row>;

const inRegrinding = list({
  name: 'regrind',
  path: '/cutter-tool/regrind/list',
  permission: 'cutter:regrind:list',
  scope: 'organization',
  watches: ['stock'],
  row,
  columns: (col) => [
    col.text('productName', { search: true, width: 110, pick: { field: 'productId', from: products.options } }),
    ...specificationColumns(col, { width: 120 }),
    col.number('quantity', { width: 60, unsorted: true }),
    col.choice('stage', regrindStages, { search: true, width: 84 }),
    col.text('placeName', { width: 130 }),
    col.text('grinder', { search: true, hidden: true }),
    col.time('since', { width: 100 }),
    col.number('regrinds', { width: 80, unsorted: true }),
    col.text('size', { width: 130, unsorted: true }),
    col.text('code', { search: true, hidden: true }),
    col.choice('condition', toolConditions, { hidden: true }),
    col.choice('wear', wears, { hidden: true, unsorted: true }),
    col.money('value', { hidden: true }),
  ],
});

export const regrinding = {
  list: inRegrinding,
  export: exportOf(inRegrinding, 'cutter:regrind:export'),
  /** `grinder` names a supplier, whatever its width, case and spaces. A new name makes a record. */
  sendOut: route({
    method: 'POST',
    path: '/cutter-tool/regrind/send-out',
    permission: 'cutter:regrind:sendOut',
    scope: 'organization',
    input: z.object({ piles, grinder: text(100), occurredAt }),
    output: movedTools.extend({ dispatchId: rowId }),
  }),
  /** From the grinder, or from wherever they waited if they were reground in the house. `cost` is per piece, `amount` for all. */
  receiveBack: route({
    method: 'POST',
    path: '/cutter-tool/regrind/receive-back',
    permission: 'cutter:regrind:receiveBack',
    scope: 'organization',
    input: z
      .object({
        piles,
        storeroomId: rowId,
        size: optionalText(50),
        cost: unitPrice.nullish(),
        amount: price.nullish(),
        /** Who reground those that were not sent out to anyone. Empty for the house itself. */
        grinder: optionalText(100),
        /** The number of the grinder's own paper. */
        deliveryNote: optionalText(50),
        note: optionalText(200),
        occurredAt,
      })
      .refine(({ cost, amount }) => (cost ?? amount) != null, rule('input.required', { field: 'cost' }))
      .refine(({ cost, amount }) => cost == null || amount == null, needsOneCost),
    output: movedTools,
  }),
  giveUp: route({
    method: 'POST',
    path: '/cutter-tool/regrind/give-up',
    permission: 'cutter:regrind:giveUp',
    scope: 'organization',
    input: z.object({ piles, note: text(200) }),
    output: movedTools.pick({ tools: true }),
  }),
  /** Everything that went to a grinder together with one movement. */
  dispatch: route({
    method: 'GET',
    path: '/cutter-tool/regrind/dispatch/:id',
    permission: ['cutter:regrind:list', 'cutter:regrind:sendOut'],
    scope: 'organization',
    watches: ['stock'],
    input: byId,
    output: z.object({
      /** Its first movement's place in the ledger. */
      number: rowId,
      grinder: z.string(),
      senderName: z.string(),
      sentAt: instant,
      lines: z.array(
        z.object({
          ...namedProduct,
          materialCode: z.string(),
          quantity: z.int(),
          /** Of a marked product. */
          codes: z.array(z.string()),
        }),
      ),
    }),
  }),
  /** The grinders of the last half year, the latest first. */
  grinders: route({
    method: 'GET',
    path: '/cutter-tool/regrind/grinders',
    permission: 'cutter:regrind:sendOut',
    scope: 'organization',
    watches: ['stock', 'supplier'],
    input: nothing,
    output: z.array(z.string()),
  }),
};
