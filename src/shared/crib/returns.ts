import * as z from 'zod';
import { products, specificationColumns } from '../catalogue/products';
import { choices, type ValueOf } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { byId, flag, instant, optionalId, optionalText, quantity, rowId, rowIds, rule } from '../core/api/values';
import { cabinets } from '../stock/cabinets';
import {
  codesMatchQuantity,
  destinationFields,
  hasOneDestination,
  movedTools,
  needsOneDestination,
  pileRow,
  piles,
  toolCodes,
  wrongCodeCount,
} from '../stock/piles';
import { toolConditions, toolStatuses, type ToolStatus } from '../stock/tool-flow';
import { wearColumns } from '../stock/wear';
import { lookups } from '../system/lookups';

const { route, list, exportOf } = contractsOf('returns');

/** What can become stock again as it is. */
export const putBackStatuses = [
  'takenIncorrectly',
  'changeLine',
  'backFromLoan',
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
    ...specificationColumns(col, { width: 124 }),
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
    ...wearColumns(col),
    col.money('value', { hidden: true }),
  ],
});

const suitableSlot = z.object({
  id: rowId,
  name: z.string(),
  /** Bound to the product. The others serve cabinet orders. */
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
  /** Where a tool could go as stock: the slot it came from, its product's other slots, then those for cabinet orders. */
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

/** In the slot, or set aside for it in a storeroom. */
export const wrongItemSources = choices('returns.source', { slot: 'blue', prefill: 'cyan' });

const taker = z.object({
  /** The take's place in the ledger. */
  id: rowId,
  holderId: rowId,
  holderName: z.string(),
  machineId: rowId.nullable(),
  machineName: z.string().nullable(),
  quantity: z.int(),
  /** How many of them have not come back. */
  stillOut: z.int(),
  takenAt: instant,
});
export type Taker = z.input<typeof taker>;

export const wrongItems = {
  /** Without codes, the pieces that were loaded last are meant. */
  report: route({
    method: 'POST',
    path: '/cutter-tool/tool/report-wrong',
    permission: 'cutter:tool:reportWrong',
    scope: 'serving',
    input: z
      .object({
        slotId: rowId,
        source: wrongItemSources.schema.default('slot'),
        quantity,
        codes: toolCodes,
        note: optionalText(200),
      })
      .refine(codesMatchQuantity, wrongCodeCount),
    output: movedTools.extend({ takers: z.array(taker) }),
  }),
  /** Who took from a slot since the wrong items that lie in it were loaded. */
  takers: route({
    method: 'GET',
    path: '/cutter-tool/take-tool-grid/:id/takers',
    permission: ['cutter:returns:list', 'cutter:tool:reportWrong'],
    scope: 'serving',
    watches: ['stock'],
    input: byId,
    output: z.array(taker),
  }),
};
