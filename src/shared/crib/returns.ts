import * as z from 'zod';
import { choices, type ValueOf } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { flag, optionalId, optionalText, rowId, rowIds, rule } from '../core/api/values';
import { lookups } from '../system/lookups';
import { cabinets } from '../stock/cabinets';
import { destinationFields, hasOneDestination, movedTools, needsOneDestination, pileRow, piles } from '../stock/piles';
import { products } from '../catalogue/products';
import { toolConditions, toolStatuses, type ToolStatus } from '../stock/tool-flow';

const { route, list, exportOf } = contractsOf('returns');

/** What can become stock again as it is. */
export const putBackStatuses = [
  'takenIncorrectly',
  'changeLine',
  'replenishmentMistake',
] as const satisfies ToolStatus[];

const nextSteps = choices('returns.step', {
  audit: 'gold',
  putBack: 'green',
  resolve: 'volcano',
  regrind: 'magenta',
  collect: 'blue',
  wait: 'default',
});
export type NextStep = ValueOf<typeof nextSteps>;

const returned = pileRow.extend({
  cabinetId: rowId.nullable(),
  cabinetName: z.string().nullable(),
  nextStep: nextSteps.schema,
});
export type ReturnedRow = z.input<typeof returned>;

const waiting = list({
  name: 'returns',
  path: '/cutter-tool/returns/list',
  permission: 'cutter:returns:list',
  scope: 'organization',
  watches: ['stock', 'cabinet'],
  row: returned,
  columns: (col) => [
    col.text('productName', { search: true, width: 110, pick: { field: 'productId', from: products.options } }),
    col.text('specification', { width: 124 }),
    col.number('quantity', { width: 60, unsorted: true }),
    col.choice('status', toolStatuses, { width: 84 }),
    col.choice('nextStep', nextSteps, { search: true, width: 80, unsorted: true }),
    col.text('placeName', { width: 124 }),
    col.text('cabinetName', { search: true, hidden: true, pick: { field: 'cabinetId', from: cabinets.options } }),
    col.text('holderName', {
      search: true,
      width: 76,
      unsorted: true,
      pick: { field: 'holderId', from: lookups.users },
    }),
    col.time('since', { width: 100 }),
    col.text('code', { search: true, hidden: true }),
    col.choice('condition', toolConditions, { hidden: true }),
    col.money('value', { hidden: true }),
  ],
});

const suitableSlot = z.object({
  id: rowId,
  name: z.string(),
  /** Bound to the product. The others serve work orders. */
  bound: flag,
  room: z.int(),
  /** A load may use this room as well. */
  planned: z.int(),
  /** The slot that this wrong item blocks. */
  own: flag,
});
export type SuitableSlot = z.input<typeof suitableSlot>;

const collecting = { method: 'POST', permission: 'cutter:returns:collect', scope: 'organization' } as const;

export const returns = {
  list: waiting,
  export: exportOf(waiting, 'cutter:returns:export'),
  collect: route({
    ...collecting,
    path: '/cutter-tool/tool/collect',
    input: z.object({ piles, storeroomId: rowId, note: optionalText(200) }),
    output: movedTools,
  }),
  /** Everything in some slots, or in all return slots of a cabinet. */
  emptySlots: route({
    ...collecting,
    path: '/cutter-tool/tool/collect-slots',
    input: z
      .object({ slotIds: rowIds.nullish(), cabinetId: optionalId, storeroomId: rowId, note: optionalText(200) })
      .refine(
        (form) => !form.slotIds !== !form.cabinetId,
        rule('returns.error.slotsOrCabinet', { field: 'cabinetId' }),
      ),
    output: movedTools.extend({
      /** Frozen or reserved, and so still in the slots. */
      left: z.int(),
    }),
  }),
  putBack: route({
    method: 'POST',
    path: '/cutter-tool/tool/put-back',
    permission: 'cutter:returns:putBack',
    scope: 'organization',
    input: z
      .object({ piles, ...destinationFields, note: optionalText(200) })
      .refine(hasOneDestination, needsOneDestination),
    output: movedTools,
  }),
  /** Where a tool could go as stock: the slot it came from, its product's other slots, then those for work orders. */
  suitableSlots: route({
    method: 'GET',
    path: '/cutter-tool/returns/slots',
    permission: ['cutter:returns:putBack', 'cutter:tool:load'],
    scope: 'organization',
    watches: ['stock', 'cabinet'],
    input: z.object({ toolId: rowId }),
    output: z.array(suitableSlot),
  }),
};
