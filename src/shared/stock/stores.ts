import * as z from 'zod';
import { productNames, products, specificationColumns } from '../catalogue/products';
import { supplierName } from '../catalogue/suppliers';
import { contractsOf } from '../core/api/contracts';
import {
  flag,
  maxQuantity,
  money,
  optionalId,
  optionalText,
  orEmpty,
  quantity,
  rowId,
  rowIds,
  rule,
  text,
} from '../core/api/values';
import { optionalBinName } from './bins';
import { orderedFields } from './deliveries';
import { stockLookups } from './lookups';
import {
  codesMatchQuantity,
  consigned,
  costFields,
  destinationFields,
  hasOneCost,
  hasOneDestination,
  movedTools,
  needsOneCost,
  needsOneDestination,
  occurredAt,
  pileRow,
  piles,
  toolCodes,
  wrongCodeCount,
} from './piles';
import { toolConditions, toolStatuses } from './tool-flow';
import { wearColumns } from './wear';

const { route, list, exportOf } = contractsOf('stores');

const stock = list({
  name: 'stores',
  path: '/cutter-tool/stores/list',
  permission: 'cutter:stores:list',
  scope: 'organization',
  watches: ['stock', 'storeroom', 'product'],
  row: pileRow,
  columns: (col) => [
    col.text('productName', { search: true, width: 130, pick: { field: 'productId', from: products.options } }),
    ...specificationColumns(col, { width: 150 }),
    col.text('placeName', { search: true, width: 110, pick: { field: 'placeId', from: stockLookups.storerooms } }),
    col.text('bins', { search: true, sparse: true, width: 110 }),
    col.choice('status', toolStatuses, { search: true, width: 84 }),
    col.choice('condition', toolConditions, { search: true, width: 80 }),
    col.text('code', { search: true, sparse: true, width: 130 }),
    col.number('quantity', { width: 76 }),
    col.money('value', { width: 100 }),
    ...wearColumns(col),
    col.text('consignorName', { hidden: true }),
    col.flag('claimed', { hidden: true }),
    col.time('since', { hidden: true }),
  ],
});

/** A `bin` becomes one of the product's bins in the storeroom. */
const line = z
  .object({ productId: rowId, quantity, ...costFields, batch: optionalText(50), bin: orEmpty(optionalBinName) })
  .refine(hasOneCost, needsOneCost);

const isBlank = (value: unknown) => value === undefined || value === null || value === '';

/** A table of at least one tool. Besides each cell's own message, the table as a whole says so when a needed cell is blank. */
export const toolRows = <Row extends z.ZodObject>(row: Row, mostRows: number) =>
  z
    .array(row)
    .max(mostRows)
    .refine(() => false, {
      ...rule('input.incompleteRows'),
      when: ({ issues }) => issues.some(({ path = [], input }) => path.length > 0 && isBlank(input)),
    })
    .refine((rows) => rows.length > 0, rule('input.noTool'));

export const mostDeliveryLines = 100;

const lines = toolRows(line, mostDeliveryLines).refine(
  (all) => all.reduce((total, one) => total + one.quantity, 0) <= maxQuantity,
  rule('tool.error.tooMany', { params: { limit: maxQuantity } }),
);
export type DeliveryLine = z.input<typeof line>;

const toolLabel = z.object({ code: z.string(), ...productNames });
export type ToolLabel = z.input<typeof toolLabel>;

/** `labels` are those of the marked pieces, which must carry their new codes. `value` includes the `consigned` ones. */
const newTools = movedTools.extend({ value: money, consigned: z.int(), labels: z.array(toolLabel) });

export const openingStatuses = ['unused', 'inUse', 'grinding'] as const;

const slip = { note: optionalText(200), occurredAt };
const posting = { method: 'POST', scope: 'organization' } as const;

export const stores = {
  list: stock,
  export: exportOf(stock, 'cutter:stores:export'),
  /** One delivery. Without a supplier, each line has its product's. */
  receive: route({
    ...posting,
    path: '/cutter-tool/stores/receive',
    permission: 'cutter:stores:receive',
    input: z.object({ storeroomId: rowId, supplierName, consigned, ...orderedFields, lines, ...slip }),
    output: newTools,
  }),
  /** Tools that the factory already has: unused in a slot or storeroom, with a holder, or an organization's at the grinder. */
  opening: route({
    ...posting,
    path: '/cutter-tool/stores/opening',
    permission: 'cutter:stores:opening',
    input: z
      .object({
        status: z.enum(openingStatuses),
        ...destinationFields,
        holderId: optionalId,
        orgId: optionalId,
        condition: toolConditions.schema.default('new'),
        /** Without one, each line has its product's. */
        supplierName: supplierName.optional(),
        /** The tools are still the supplier's. Opening stock is ours unless this says so. */
        consigned,
        lines,
        ...slip,
      })
      .refine((form) => form.status !== 'unused' || hasOneDestination(form), needsOneDestination)
      .refine(
        (form) => form.status === 'unused' || !(form.slotId ?? form.storeroomId),
        rule('stores.error.onlyUnusedStored', { field: 'status' }),
      )
      .refine(
        (form) => !form.consigned || (form.status === 'unused' && form.condition === 'new'),
        rule('stores.error.onlyNewConsigned', { field: 'consigned' }),
      )
      .refine(
        (form) => (form.status === 'inUse') === !!form.holderId,
        rule('stores.error.holderIfInUse', { field: 'holderId' }),
      )
      .refine(
        (form) => (form.status === 'grinding') === !!form.orgId,
        rule('stores.error.orgIfGrinding', { field: 'orgId' }),
      ),
    output: newTools,
  }),
  transfer: route({
    ...posting,
    path: '/cutter-tool/stores/transfer',
    permission: 'cutter:stores:transfer',
    input: z.object({ piles, ...destinationFields, ...slip }).refine(hasOneDestination, needsOneDestination),
    output: movedTools,
  }),
  /** A transfer of some of a bound slot's product. */
  transferFromSlot: route({
    ...posting,
    path: '/cutter-tool/stores/transfer-from-slot',
    permission: 'cutter:stores:transfer',
    input: z
      .object({
        fromSlotId: rowId,
        quantity,
        condition: toolConditions.schema.nullish(),
        codes: toolCodes,
        ...destinationFields,
        ...slip,
      })
      .refine(codesMatchQuantity, wrongCodeCount)
      .refine(hasOneDestination, needsOneDestination),
    output: movedTools,
  }),
  /** Moves the slots' unused tools and drops their fills. Slots that only await tools need no storeroom. */
  unload: route({
    ...posting,
    path: '/cutter-tool/stores/unload',
    permission: 'cutter:stores:transfer',
    input: z.object({ slotIds: rowIds, storeroomId: optionalId, note: slip.note }),
    /** `left` counts the tools of other statuses, which stay. */
    output: movedTools.extend({ dropped: z.int(), left: z.int() }),
  }),
  sendBack: route({
    ...posting,
    path: '/cutter-tool/stores/send-back',
    permission: 'cutter:stores:sendBack',
    input: z.object({
      piles,
      reason: text(200),
      /** Pieces that came with a purchase order are open on it again. Otherwise they are closed short. */
      awaitsReplacement: flag.nullish(),
      occurredAt,
    }),
    /** `movementId` is the return's first ledger entry. */
    output: movedTools.extend({ movementId: rowId }),
  }),
};
