import * as z from 'zod';
import { products, specificationColumns } from '../catalogue/products';
import { choices } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { flag, instant, optionalId, quantity, rowId, rule } from '../core/api/values';
import type { Permission } from '../core/permissions';
import { machineOptions } from '../plant/machines';
import {
  codesMatchQuantity,
  movedTools,
  occurredAt,
  pile,
  pileRow,
  toolCode,
  toolCodes,
  wrongCodeCount,
} from '../stock/piles';
import { returnReasons, toolConditions } from '../stock/tool-flow';
import { wearAgrees, wearColumns, wearContradicts, wears } from '../stock/wear';
import { lookups } from '../system/lookups';
import { takeWarnings } from './override';

const { route, list, exportOf } = contractsOf('tool');

export const storageKinds = choices('tool.storage', { personal: 'geekblue', public: 'cyan' });

export const holding = pileRow.extend({
  holderId: rowId,
  holderName: z.string(),
  orgId: rowId,
  orgName: z.string(),
  marked: flag,
  /** Of the piece that has been out longest. */
  takenAt: instant,
  dueAt: instant,
  overdue: flag,
  /** The pieces may have been taken on different days. */
  overduePieces: z.int(),
});
export type Holding = z.input<typeof holding>;

const holdings = list({
  name: 'holding',
  title: 'menu.holdings',
  path: '/cutter-tool/tool/holding/list',
  permission: 'cutter:holding:list',
  scope: 'organization',
  watches: ['stock'],
  /** `machineName` ends in "…" where the pieces are on several machines, and `machineId` is then null. */
  row: holding.extend({ machineId: rowId.nullable(), machineName: z.string().nullable() }),
  /** Only the pieces that are on this machine. */
  filters: { machineId: rowId },
  columns: (col) => [
    col.text('holderName', { search: true, width: 90, pick: { field: 'holderId', from: lookups.users } }),
    col.text('productName', { search: true, width: 130, pick: { field: 'productId', from: products.options } }),
    ...specificationColumns(col, { width: 130 }),
    col.number('quantity', { width: 70 }),
    col.flag('overdue', { search: true, width: 96 }),
    col.time('dueAt', { width: 160 }),
    col.text('code', { search: true, width: 120 }),
    col.text('orgName', { search: true, width: 100, pick: { field: 'orgId', from: lookups.orgs } }),
    col.text('machineName', { search: true, hidden: true, pick: { field: 'machineId', from: machineOptions } }),
    col.time('takenAt', { hidden: true }),
    col.choice('condition', toolConditions, { hidden: true }),
    ...wearColumns(col),
    col.flag('claimed', { hidden: true }),
    col.money('value', { hidden: true }),
  ],
});

const taking = z.object({
  quantity,
  userId: optionalId,
  codes: toolCodes,
  condition: toolConditions.schema.nullish(),
  /** Left out, these two are those of the taker's running plan. Null is none. */
  machineId: rowId.nullish(),
  orderId: rowId.nullish(),
  /** An operation of an order, which need not have started. It names the order too, and by default its plan's machine. */
  stepId: rowId.nullish(),
  /** The piece that this replaces broke. Only for a consumable, which has no return to say so. */
  replacesBroken: flag.nullish(),
  occurredAt,
});

const takenTools = movedTools.extend({ warnings: takeWarnings });

/** One tool by its code, or some of what a person holds of a product. */
const fromHeld = z
  .object({
    code: toolCode.nullish(),
    productId: optionalId,
    quantity: quantity.nullish(),
    condition: toolConditions.schema.nullish(),
    userId: optionalId,
    /** Where they go. Without either, a slot with room or a storeroom is found. */
    slotId: optionalId,
    storeroomId: rowId.nullish(),
    /** They go to a storeroom even where a slot could take them. */
    overCounter: flag.nullish(),
    occurredAt,
  })
  .refine(
    (back) => !back.slotId || !(back.storeroomId || back.overCounter),
    rule('tool.error.oneDestination', { field: 'slotId' }),
  )
  .refine((back) => !!back.code || back.productId !== null, rule('tool.error.codeOrProduct', { field: 'code' }))
  .refine(
    (back) => !!back.code || back.productId === null || !!back.quantity,
    rule('input.required', { field: 'quantity' }),
  )
  .refine((back) => !back.code || (back.quantity ?? 1) === 1, rule('tool.error.codeCount', { field: 'quantity' }));
export type FromHeld = z.output<typeof fromHeld>;

/** A storeroom has no lock per product and no limit per take, so issuing from one needs all of these, unless it is self-service. */
export const issuingPermissions = [
  'cutter:tool:onBehalf',
  'cutter:tool:take',
  'cutter:stores:list',
] as const satisfies Permission[];

export const tools = {
  take: route({
    method: 'POST',
    path: '/cutter-tool/tool/take',
    openTo: ['worker'],
    permission: 'cutter:tool:take',
    scope: 'serving',
    input: taking.extend({ slotId: rowId }).refine(codesMatchQuantity, wrongCodeCount),
    output: takenTools,
  }),
  /** A take over the counter, from a storeroom. */
  issue: route({
    method: 'POST',
    path: '/cutter-tool/tool/issue',
    openTo: ['worker'],
    permission: 'cutter:tool:take',
    scope: 'serving',
    input: taking.extend({ storeroomId: rowId, productId: rowId }).refine(codesMatchQuantity, wrongCodeCount),
    output: takenTools,
  }),
  return: route({
    method: 'POST',
    path: '/cutter-tool/tool/return',
    openTo: ['worker'],
    permission: 'cutter:tool:return',
    scope: 'serving',
    input: fromHeld
      .safeExtend({
        /** Only a lent tool needs none, and one whose `wear` is `good` (a changeover) or `broken` (scrap). */
        reason: returnReasons.schema.nullish(),
        /** `worn` and `chipped` go with regrinding or scrap. A wrong take has none. */
        wear: wears.schema.nullish(),
        /**
         * Also passes what comes over the counter, and puts usable tools back. It takes `cutter:approval:audit`. One's own
         * return waits all the same, as each tool's status in the answer tells.
         */
        audit: flag.nullish(),
        /** Of like unmarked pieces, those that were taken for this order come back first. */
        orderId: rowId.nullish(),
      })
      .refine(wearAgrees, wearContradicts),
    output: movedTools,
  }),
  park: route({
    method: 'POST',
    path: '/cutter-tool/tool/park',
    openTo: ['worker'],
    permission: 'cutter:tool:park',
    scope: 'serving',
    input: fromHeld.safeExtend({ storage: storageKinds.schema }),
    output: movedTools,
  }),
  takeAgain: route({
    method: 'POST',
    path: '/cutter-tool/tool/take-again',
    openTo: ['worker'],
    permission: 'cutter:tool:takeAgain',
    scope: 'serving',
    input: pile.safeExtend({ userId: optionalId, machineId: taking.shape.machineId }),
    output: movedTools,
  }),
  /** From one person's hands into a colleague's. The charge stays with whoever took the tools first. */
  handOver: route({
    method: 'POST',
    path: '/cutter-tool/tool/hand-over',
    internal: true,
    permission: 'cutter:tool:onBehalf',
    scope: 'organization',
    input: pile.safeExtend({ userId: rowId }),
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
