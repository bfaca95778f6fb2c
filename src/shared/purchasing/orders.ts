import * as z from 'zod';
import { namedProduct, products } from '../catalogue/products';
import { suppliers } from '../catalogue/suppliers';
import { shownTaxRate } from '../catalogue/tax';
import { contractsOf, download } from '../core/api/contracts';
import { byId, date, flag, instant, money, optionalText, orKept, rowId, rowIds, text } from '../core/api/values';
import { anyText, shownUnitPrice, unitPrice, version, whole } from '../core/api/values';
import { purchaseOrderEvents, purchaseOrderStatuses } from './order-flow';

const { route, list, exportOf } = contractsOf('purchaseOrder');

export const mostOrderLines = 1000;
export const mostOrdered = 999_999;

/** In pieces. Always `quantity` = `received` + `open` + `closedShort`. */
const pieces = { quantity: z.int(), received: z.int(), open: z.int(), closedShort: z.int() };
const units = { packSize: z.int(), packUnit: z.string(), pieceUnit: z.string() };
const taxed = { net: money, tax: money, gross: money };

const order = z.object({
  id: rowId,
  version: z.int(),
  code: z.string(),
  supplierId: rowId,
  supplierName: z.string(),
  status: purchaseOrderStatuses.schema,
  unfinished: flag,
  /** A promised day has passed, and its pieces are still awaited. */
  overdue: flag,
  /** The earliest day that is promised for what is still open. */
  dueOn: date.nullable(),
  promisedOn: date.nullable(),
  /** The first line's product, and how many more there are. */
  contents: z.string(),
  ...pieces,
  amount: money,
  note: z.string(),
  buyerName: z.string(),
  approverName: z.string(),
  createdAt: instant,
  placedAt: instant.nullable(),
});
export type PurchaseOrderRow = z.input<typeof order>;

const line = z.object({
  id: rowId,
  ...namedProduct,
  materialCode: z.string(),
  supplierCode: z.string(),
  ...units,
  ...pieces,
  price: shownUnitPrice,
  amount: money,
  taxRate: shownTaxRate,
  ...taxed,
  /** The line's own promised day. Without one, the order's holds. */
  promisedOn: date.nullable(),
  /** By the lead time, from the day on which it was placed. */
  expectedOn: date.nullable(),
  overdue: flag,
});
export type PurchaseOrderLine = z.input<typeof line>;

const figures = z.object({ quantity: z.int(), price: shownUnitPrice, promisedOn: date.nullable() }).nullable();
/** One line before and after, with its product as it was called then. */
const change = z.object({ product: z.string(), before: figures, after: figures });
export type LineChange = z.output<typeof change>;

const event = z.object({
  id: rowId,
  action: purchaseOrderEvents.schema,
  /** The order's amount afterwards. */
  amount: money,
  changes: z.array(change),
  note: z.string(),
  actorName: z.string(),
  at: instant,
});

const details = order.extend({
  ...taxed,
  /** Whether its prices include tax. Null until the factory has said. */
  withTax: z.boolean().nullable(),
  companyName: z.string(),
  supplierContact: z.string(),
  lines: z.array(line),
  events: z.array(event),
});
export type PurchaseOrderDetails = z.input<typeof details>;

const base = '/cutter-tool/purchase-order';
const seeing = {
  permission: 'cutter:purchaseOrder:list',
  scope: 'factory',
  watches: ['purchaseOrder', 'supplier', 'product'],
} as const;

const orders = list({
  ...seeing,
  name: 'purchaseOrder',
  path: `${base}/list`,
  internal: true,
  row: order,
  filters: { productId: rowId },
  columns: (col) => [
    col.text('code', { search: true, width: 120 }),
    col.text('supplierName', { search: true, width: 170, pick: { field: 'supplierId', from: suppliers.options } }),
    col.text('contents', {
      search: true,
      width: 190,
      unsorted: true,
      pick: { field: 'productId', from: products.options },
    }),
    col.choice('status', purchaseOrderStatuses, { search: true, width: 130 }),
    col.flag('unfinished', { search: true, hidden: true }),
    col.flag('overdue', { search: true, hidden: true }),
    col.number('quantity', { hidden: true }),
    col.number('received', { width: 90 }),
    col.number('open', { hidden: true }),
    col.number('closedShort', { hidden: true }),
    col.money('amount', { width: 104 }),
    col.date('dueOn', { width: 108 }),
    col.text('buyerName', { hidden: true }),
    col.text('approverName', { hidden: true }),
    col.time('createdAt', { search: true, hidden: true }),
    col.time('placedAt', { hidden: true }),
    col.text('note', { hidden: true }),
  ],
});

const form = z.object({
  supplierId: rowId,
  lines: z
    .array(
      z.object({
        productId: rowId,
        quantity: whole(1, mostOrdered),
        /** Of one piece. By default the line's price so far, or else the supplier's. */
        price: orKept(unitPrice),
        promisedOn: date.nullish(),
      }),
    )
    .min(1)
    .max(mostOrderLines),
  promisedOn: date.nullish(),
  note: orKept(anyText(500)),
  /** Keeps an order that is not yet placed as a draft. */
  draft: z.boolean().nullish(),
});

const answering = { method: 'POST', scope: 'factory', output: details } as const;
const writing = { ...answering, log: 'edit', internal: true } as const;
const buying = { ...writing, permission: 'cutter:purchaseOrder:edit' } as const;
const deciding = { ...writing, permission: 'cutter:purchaseOrder:decide' } as const;
/** With the version that was looked at, an order that has changed since is refused. */
const asSeen = byId.extend({ version });

export const purchaseOrders = {
  list: orders,
  export: exportOf(orders, 'cutter:purchaseOrder:export'),
  get: route({ ...seeing, method: 'GET', path: `${base}/:id`, input: byId, output: details }),
  /** What the form needs to add up an order before it is saved. */
  offers: route({
    method: 'GET',
    path: `${base}/offers`,
    permission: ['cutter:purchaseOrder:add', 'cutter:purchaseOrder:edit'],
    scope: 'factory',
    internal: true,
    watches: ['product', 'supplier'],
    input: z.object({ supplierId: rowId.optional(), ids: rowIds.optional() }),
    output: z.object({
      approvalAbove: money,
      withTax: z.boolean().nullable(),
      offers: z.array(z.object({ ...namedProduct, ...units, price: shownUnitPrice })),
    }),
  }),
  ofProduct: route({
    ...seeing,
    method: 'GET',
    path: `${base}/product/:productId`,
    internal: true,
    input: z.object({ productId: rowId }),
    output: z.object({ onOrder: z.int(), drafted: z.int(), dueOn: date.nullable(), promised: z.boolean() }),
  }),
  /** One order, for its supplier. */
  workbook: route({
    method: 'POST',
    path: `${base}/workbook`,
    permission: 'cutter:purchaseOrder:export',
    scope: 'factory',
    input: byId,
    output: download,
    internal: true,
    body: 'form',
    reply: 'file',
    log: 'export',
  }),
  add: route({ ...answering, path: base, permission: 'cutter:purchaseOrder:add', input: form, log: 'add' }),
  edit: route({ ...buying, method: 'PUT', path: base, input: form.extend(asSeen.shape) }),
  place: route({ ...writing, path: `${base}/place`, permission: 'cutter:purchaseOrder:add', input: asSeen }),
  approve: route({ ...deciding, path: `${base}/approve`, input: asSeen }),
  reject: route({ ...deciding, path: `${base}/reject`, input: asSeen.extend({ reason: text(200) }) }),
  /** The day for the whole order. It replaces the lines' own. */
  promise: route({
    ...buying,
    path: `${base}/promise`,
    input: byId.extend({ promisedOn: date, reason: optionalText(200) }),
  }),
  closeShort: route({ ...buying, path: `${base}/close`, input: byId.extend({ reason: optionalText(200) }) }),
  reopen: route({ ...buying, path: `${base}/reopen`, input: byId }),
  cancel: route({ ...buying, path: `${base}/cancel`, input: byId.extend({ reason: optionalText(200) }) }),
};
