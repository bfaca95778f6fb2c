import * as z from 'zod';
import { productKinds, products, specificationColumns } from '../catalogue/products';
import { choices, type ValueOf } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { byId, flag, maxQuantity, money, optionalId, rowId, rowIds, rule, whole } from '../core/api/values';
import { bankRow, cabinets, cabinetUsages } from './cabinets';
import { pileRow } from './piles';
import { parkedStatuses, returnedStatuses, toolConditions, type ToolStatus } from './tool-flow';

const { route, list, exportOf } = contractsOf('slot');

const slotSides = choices('slot.side', { take: 'blue', return: 'gold' });
export type SlotSide = ValueOf<typeof slotSides>;

export const slotPurposes = choices('slot.purpose', {
  stock: 'blue',
  holding: 'geekblue',
  newTool: 'green',
  oldTool: 'orange',
  scrap: 'red',
  handover: 'purple',
});
export type SlotPurpose = ValueOf<typeof slotPurposes>;

/** The slots that a picker can offer: bound to a product, or meant for unused, parked or returned tools. */
export type SlotUse = 'stock' | 'unused' | 'parked' | 'returned';

const meantFor: Record<SlotPurpose, readonly ToolStatus[]> = {
  stock: ['unused', 'replenishmentMistake'],
  newTool: ['unused', 'replenishmentMistake'],
  holding: parkedStatuses,
  handover: parkedStatuses,
  oldTool: returnedStatuses,
  scrap: returnedStatuses,
};

/** Whether a tool belongs in a slot, room aside. */
export function slotAccepts(
  slot: { side: SlotSide; purpose: SlotPurpose; productId: number | null },
  productId: number,
  status: ToolStatus,
): boolean {
  if (slot.side === 'return') return meantFor.oldTool.includes(status);
  return meantFor[slot.purpose].includes(status) && (slot.purpose !== 'stock' || slot.productId === productId);
}

export const slotStates = choices('slot.state', {
  unused: 'default',
  normal: 'green',
  low: 'orange',
  empty: 'red',
  full: 'red',
  blocked: 'volcano',
  disabled: 'default',
});
export type SlotState = ValueOf<typeof slotStates>;

const slotRow = z.object({
  id: rowId,
  /** The cabinet's serial number and the position, as the slot's label shows them. */
  code: z.string(),
  cabinetId: rowId,
  cabinetName: z.string(),
  side: slotSides.schema,
  /** 0 is the cabinet itself; its expansion banks count from 1. */
  bank: z.int(),
  x: z.int(),
  y: z.int(),
  position: z.string(),
  purpose: slotPurposes.schema,
  state: slotStates.schema,
  enabled: flag,
  productId: rowId.nullable(),
  productName: z.string().nullable(),
  specification: z.string().nullable(),
  brandName: z.string().nullable(),
  productKind: productKinds.schema.nullable(),
  orgId: rowId.nullable(),
  orgName: z.string().nullable(),
  occupantId: rowId.nullable(),
  occupantName: z.string().nullable(),
  usage: cabinetUsages.schema,
  /** At or under its threshold. */
  needsRefill: flag,
  /** Unused tools, by the books. */
  onHand: z.int(),
  /** Those of them that are reported missing and await a decision. */
  frozen: z.int(),
  /** The others, which can be taken. */
  available: z.int(),
  /** Tools of any status. */
  held: z.int(),
  planned: z.int(),
  /** Room kept for cabinet orders. */
  reserved: z.int(),
  maxQty: z.int(),
  threshold: z.int(),
  counted: z.int().nullable(),
  version: z.int(),
});
export type SlotRow = z.input<typeof slotRow>;

/** `servesMe` is whether the caller is among those who may take from it. */
const shownSlot = slotRow.extend({ servesMe: flag });
export type ShownSlot = z.input<typeof shownSlot>;

const takeSlots = list({
  name: 'slot',
  path: '/cutter-tool/take-tool-grid/list',
  permission: 'cutter:slot:list',
  scope: 'organization',
  watches: ['stock', 'cabinet', 'product'],
  row: shownSlot.extend({ materialCode: z.string().nullable(), value: money }),
  columns: (col) => [
    col.text('cabinetName', { search: true, width: 110, pick: { field: 'cabinetId', from: cabinets.options } }),
    col.text('position', { width: 70, unsorted: true }),
    col.text('productName', { search: true, width: 120, pick: { field: 'productId', from: products.options } }),
    ...specificationColumns(col, { width: 130 }),
    col.text('materialCode', { hidden: true }),
    col.choice('state', slotStates, { search: true, width: 80 }),
    col.flag('needsRefill', { search: true, hidden: true }),
    col.number('onHand', { hidden: true }),
    col.number('available', { width: 80 }),
    col.number('frozen', { hidden: true }),
    col.number('planned', { width: 80 }),
    col.number('maxQty', { width: 80, unsorted: true }),
    col.number('threshold', { hidden: true }),
    col.number('counted', { hidden: true }),
    col.money('value', { width: 96 }),
    col.choice('purpose', slotPurposes, { search: true, hidden: true }),
    col.text('orgName', { hidden: true }),
    col.text('occupantName', { hidden: true }),
    col.text('code', { hidden: true }),
  ],
});

const seeing = {
  permission: ['cutter:slot:list', 'cutter:tool:take'],
  scope: 'serving',
  watches: ['stock', 'cabinet', 'product'],
} as const;

/** The versions of the slots as they were loaded, in the order of `slotIds`. */
const versions = z
  .array(whole(0, 2 ** 31 - 1))
  .max(1000)
  .optional();

export const slots = {
  list: takeSlots,
  export: exportOf(takeSlots, 'cutter:slot:export'),
  /** Everything needed to draw a cabinet. Slots outside the caller's scope are left out. */
  grid: route({
    ...seeing,
    method: 'GET',
    path: '/cutter-tool/cabinet/:id/grid',
    watches: [...seeing.watches, 'link'],
    input: byId,
    output: z.object({
      name: z.string(),
      usage: cabinetUsages.schema,
      mainCabinetName: z.string().nullable(),
      online: flag,
      faulty: flag,
      enabled: flag,
      takeLimit: z.int(),
      takeCapacity: z.int(),
      banks: z.array(bankRow),
      slots: z.array(shownSlot),
    }),
  }),
  /** The unused tools in a slot, oldest first, so that a taker can choose among conditions or codes. */
  contents: route({
    ...seeing,
    method: 'GET',
    path: '/cutter-tool/take-tool-grid/:id/tools',
    input: byId,
    output: z.object({
      marked: flag,
      consumable: flag,
      tools: z.array(z.object({ code: z.string(), condition: toolConditions.schema })),
    }),
  }),
  /** A stock slot without a product is unbound. */
  bind: route({
    method: 'PUT',
    path: '/cutter-tool/take-tool-grid/bind',
    permission: 'cutter:slot:bind',
    scope: 'organization',
    input: z
      .object({
        slotIds: rowIds,
        versions,
        purpose: slotPurposes.schema.default('stock'),
        productId: optionalId,
        maxQty: whole(0, maxQuantity),
        threshold: whole(0, maxQuantity),
        orgId: optionalId,
        occupantId: optionalId,
      })
      .refine((form) => form.threshold <= form.maxQty, rule('slot.error.thresholdAboveMax', { field: 'threshold' }))
      .refine(
        (form) => form.maxQty > 0 || (form.purpose === 'stock' && form.productId === null),
        rule('input.tooSmall', { field: 'maxQty', params: { limit: 1 } }),
      ),
    output: z.void(),
  }),
  changeStatus: route({
    method: 'PUT',
    path: '/cutter-tool/take-tool-grid/changeStatus',
    permission: 'cutter:slot:changeStatus',
    scope: 'organization',
    input: z.object({ slotIds: rowIds, enabled: flag }),
    output: z.void(),
  }),
};

/** Rows are lettered from the top and columns numbered from the left: B3. Return slots start with R, banks with their number. */
export function slotPosition({ side, bank, x, y }: { side: SlotSide; bank: number; x: number; y: number }): string {
  const letter = (index: number) => String.fromCharCode(65 + index);
  const row = y <= 26 ? letter(y - 1) : `A${letter(y - 27)}`;
  return `${side === 'return' ? 'R-' : ''}${bank > 0 ? `${bank}-` : ''}${row}${x}`;
}

const { permission, scope, watches } = slots.grid;

/** What the slot grid and the stock list show beside the slots themselves. */
export const slotViews = {
  /** Whatever lies in a slot, in any status, with the cabinet that the slot is in. */
  inside: route({
    method: 'GET',
    path: '/cutter-tool/take-tool-grid/:id/piles',
    permission,
    scope,
    watches,
    input: byId,
    output: z.object({ cabinetId: rowId, piles: z.array(pileRow) }),
  }),
  /** Over every page of the stock list, with the same filters. */
  totals: route({
    method: 'GET',
    path: '/cutter-tool/take-tool-grid/totals',
    permission: slots.list.permission,
    scope: slots.list.scope,
    watches,
    input: slots.list.input,
    output: z.object({ onHand: z.int(), available: z.int(), planned: z.int(), needsRefill: z.int(), value: money }),
  }),
  /** What the labels of the cabinet `id` say, in the order of its slots. */
  labels: route({
    method: 'GET',
    path: '/cutter-tool/cabinet/:id/labels',
    permission: 'cutter:slot:print',
    scope: 'organization',
    watches,
    input: byId,
    output: z.array(
      slotRow.pick({
        id: true,
        code: true,
        cabinetName: true,
        side: true,
        position: true,
        purpose: true,
        productName: true,
        specification: true,
        brandName: true,
        occupantName: true,
      }),
    ),
  }),
};

/** The `data` of the refusal `slot.error.notEmpty`: the slots that have to be emptied first. */
export const occupiedSlots = z.object({ slots: z.array(slotRow) });
