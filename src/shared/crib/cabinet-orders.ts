import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { byId, flag, instant, rowId } from '../core/api/values';
import { cabinets } from '../stock/cabinets';
import { returnReasons } from '../stock/tool-flow';
import { lookups } from '../system/lookups';
import { abnormalCauses, cabinetOrderActions, cabinetOrderStatuses, cabinetOrderTypes } from './order-flow';

const { route, list, exportOf } = contractsOf('workOrder');

const order = z.object({
  id: rowId,
  code: z.string(),
  name: z.string(),
  type: cabinetOrderTypes.schema,
  status: cabinetOrderStatuses.schema,
  open: flag,
  /** The caller is its receiver, or the giver of its handover. */
  mine: flag,
  abnormal: flag,
  cabinetId: rowId,
  cabinetName: z.string(),
  receiverId: rowId,
  receiverName: z.string(),
  /** Whose tools are replaced or handed over. */
  holderId: rowId.nullable(),
  holderName: z.string().nullable(),
  originatorName: z.string(),
  quantity: z.int(),
  done: z.int(),
  createdAt: instant,
  settledAt: instant.nullable(),
});
export type CabinetOrderRow = z.input<typeof order>;

const line = z.object({
  id: rowId,
  /** The slot to fill or empty, the new tool's, or the handover's. */
  slotId: rowId,
  slotName: z.string(),
  productId: rowId.nullable(),
  product: z.string().nullable(),
  quantity: z.int(),
  done: z.int(),
  /** What the slot still awaits from a replenishment, or holds for a collection. */
  left: z.int(),
  /** Where a replenishment's tools are set aside, and how many. */
  storeroomId: rowId.nullable(),
  storeroomName: z.string().nullable(),
  setAside: z.int(),
  /** The product's bins in that storeroom. */
  bins: z.string(),
  deposited: z.int(),
  newCode: z.string().nullable(),
  oldCode: z.string().nullable(),
  oldProduct: z.string().nullable(),
  oldSlotName: z.string().nullable(),
});
export type CabinetOrderLine = z.input<typeof line>;

const event = z.object({
  id: rowId,
  action: z.enum(['add', ...cabinetOrderActions.values]),
  /** The status that it led to. */
  status: cabinetOrderStatuses.schema,
  cause: abnormalCauses.schema.nullable(),
  /** The person or place concerned, as it was called then. */
  subject: z.string(),
  quantity: z.int().nullable(),
  note: z.string(),
  actorName: z.string(),
  at: instant,
});

const details = order.extend({
  note: z.string(),
  reason: returnReasons.schema.nullable(),
  machineId: rowId.nullable(),
  machineName: z.string().nullable(),
  storeroomId: rowId.nullable(),
  storeroomName: z.string().nullable(),
  scrapSlotName: z.string().nullable(),
  abnormalCause: abnormalCauses.schema.nullable(),
  abnormalNote: z.string(),
  qrCode: z.string(),
  qrExpiresAt: instant,
  qrExpired: z.boolean(),
  lines: z.array(line),
  events: z.array(event),
});
export type CabinetOrderDetails = z.input<typeof details>;

const seeing = { permission: 'cutter:workOrder:list', scope: 'organization', watches: ['workOrder', 'stock'] } as const;

const orders = list({
  ...seeing,
  name: 'workOrder',
  path: '/cutter-tool/work-order/list',
  row: order,
  /** The person who has a part to do in it: its receiver, or the giver of its handover. */
  filters: { partyId: rowId },
  columns: (col) => [
    col.text('code', { search: true, width: 128 }),
    col.flag('mine', { search: true, hidden: true }),
    col.flag('open', { search: true, hidden: true }),
    col.text('name', { search: true, width: 130 }),
    col.choice('type', cabinetOrderTypes, { search: true, width: 70 }),
    col.choice('status', cabinetOrderStatuses, { search: true, width: 134 }),
    col.flag('abnormal', { search: true, hidden: true }),
    col.text('cabinetName', { search: true, width: 110, pick: { field: 'cabinetId', from: cabinets.options } }),
    col.text('receiverName', { search: true, width: 84, pick: { field: 'receiverId', from: lookups.users } }),
    col.number('quantity', { hidden: true, unsorted: true }),
    col.number('done', { width: 76, unsorted: true }),
    col.text('holderName', { hidden: true }),
    col.text('originatorName', { search: true, hidden: true }),
    col.time('createdAt', { search: true, width: 144 }),
    col.time('settledAt', { hidden: true }),
  ],
});

export const cabinetOrders = {
  list: orders,
  export: exportOf(orders, 'cutter:workOrder:export'),
  get: route({ ...seeing, method: 'GET', path: '/cutter-tool/work-order/:id', input: byId, output: details }),
};
