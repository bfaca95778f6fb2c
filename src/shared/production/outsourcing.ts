import * as z from 'zod';
import { suppliers } from '../catalogue/suppliers';
import { choices } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { byId, date, flag, instant, money, rowId, searchText, shownUnitPrice } from '../core/api/values';
import { orderStatusNumber, priorities } from './flow';
import { productionLookups } from './lookups';

const { list, exportOf, route } = contractsOf('outsource');

const base = '/produce/outsource';
const common = {
  internal: true,
  permission: 'production:outsource:list',
  scope: 'organization',
  watches: ['production', 'supplier'],
} as const;

/** Without it, every price and amount is null. */
export const seePrices = 'production:outsource:price';

export const dispatchStates = choices('outsource.state', {
  overdue: 'red',
  out: 'blue',
  back: 'green',
  short: 'orange',
  voided: 'default',
});

const about = {
  orderId: rowId,
  orderCode: z.string(),
  orderStatus: orderStatusNumber,
  partName: z.string(),
  drawingNumber: z.string(),
  revision: z.string(),
  stepId: rowId,
  operation: z.string(),
  supplierId: rowId,
  supplierName: z.string(),
  price: shownUnitPrice.nullable(),
};

/** `scrap` was spoiled at the supplier, `lost` will not come back, and `unworked` came back as it went. */
const outcomes = { good: z.int(), scrap: z.int(), lost: z.int(), unworked: z.int() };

const byOrder = { search: true, width: 118, pick: { field: 'orderId', from: productionLookups.orders } };
const bySupplier = { search: true, width: 124, pick: { field: 'supplierId', from: suppliers.options } };

const readyRow = z.object({
  ...about,
  material: z.string(),
  dueDate: date,
  priority: priorities.schema,
  /** The order's. */
  ordered: z.int(),
  leadDays: z.int(),
  ready: z.int(),
  piecesOut: z.int(),
});
export type ReadyRow = z.input<typeof readyRow>;

const ready = list({
  ...common,
  name: 'readyToSend',
  title: 'outsource.view.ready',
  path: `${base}/ready/list`,
  row: readyRow,
  rowKey: 'stepId',
  columns: (col) => [
    col.text('orderCode', byOrder),
    col.text('partName', { search: true, width: 150 }),
    col.text('drawingNumber', { hidden: true }),
    col.text('revision', { hidden: true }),
    col.text('material', { hidden: true }),
    col.text('operation', { width: 120 }),
    col.text('supplierName', { ...bySupplier, width: 160 }),
    col.number('ready', { computed: true }),
    col.number('piecesOut', { width: 80 }),
    col.number('ordered', { width: 84 }),
    col.number('leadDays'),
    col.unitPrice('price', { hidden: true }),
    col.date('dueDate', { width: 104 }),
    col.choice('priority', priorities, { hidden: true, unsorted: true }),
  ],
});

/** One line of a dispatch note, without its price. */
export const dispatchLine = z
  .object({
    id: rowId,
    noteId: rowId,
    code: z.string(),
    ...about,
    state: dispatchStates.schema,
    sentAt: instant,
    promisedOn: date,
    quantity: z.int(),
    piecesOut: z.int(),
    ...outcomes,
    /** Scrapped and lost. */
    losses: z.int(),
  })
  .omit({ price: true });

const dispatchRow = dispatchLine.extend({
  version: z.int(),
  material: z.string(),
  price: about.price,
  /** Of the good pieces that are back. */
  amount: money.nullable(),
  overdue: flag,
  /** 0 once nothing is out. */
  daysOverdue: z.int(),
  note: z.string(),
  actorName: z.string(),
  voidReason: z.string(),
});
export type DispatchRow = z.input<typeof dispatchRow>;

/** Words of the note's number, the order's, the part, the operation or the supplier. */
const filters = { keyword: searchText };

const out = list({
  ...common,
  name: 'dispatchOut',
  title: 'outsource.view.out',
  path: `${base}/out/list`,
  row: dispatchRow,
  columns: (col) => [
    col.text('code', { search: true, width: 118 }),
    col.text('supplierName', bySupplier),
    col.text('orderCode', byOrder),
    col.text('partName', { width: 130, below: 'operation' }),
    col.text('operation', { hidden: true }),
    col.text('drawingNumber', { hidden: true }),
    col.text('revision', { hidden: true }),
    col.number('quantity', { width: 72 }),
    col.number('piecesOut', { width: 72 }),
    col.time('sentAt', { width: 104 }),
    col.date('promisedOn', { width: 104 }),
    col.number('daysOverdue', { computed: true, width: 110 }),
    col.flag('overdue', { search: true, hidden: true }),
    col.unitPrice('price', { hidden: true }),
    col.text('note', { hidden: true }),
  ],
});

const all = list({
  ...common,
  name: 'dispatch',
  title: 'outsource.view.all',
  path: `${base}/list`,
  row: dispatchRow,
  filters,
  columns: (col) => [
    col.text('code', { search: true, width: 118, keyword: 'outsource.keyword' }),
    col.text('supplierName', { ...bySupplier, width: 110 }),
    col.text('orderCode', byOrder),
    col.text('partName', { width: 110, below: 'operation' }),
    col.text('operation', { hidden: true }),
    col.text('drawingNumber', { hidden: true }),
    col.text('revision', { hidden: true }),
    col.choice('state', dispatchStates, { search: true, width: 96 }),
    col.time('sentAt', { search: true, width: 100 }),
    col.date('promisedOn', { hidden: true, width: 104 }),
    col.number('quantity', { width: 64 }),
    col.number('good', { width: 64 }),
    col.number('losses', { hidden: true }),
    col.number('scrap', { hidden: true }),
    col.number('lost', { hidden: true }),
    col.number('unworked', { hidden: true }),
    col.number('piecesOut', { width: 64 }),
    col.unitPrice('price', { hidden: true }),
    col.money('amount', { width: 90 }),
    col.text('note', { hidden: true }),
    col.text('actorName', { hidden: true }),
    col.text('voidReason', { hidden: true }),
  ],
});

const returnRow = z.object({
  id: rowId,
  dispatchId: rowId,
  code: z.string(),
  ...about,
  returnedAt: instant,
  ...outcomes,
  amount: money.nullable(),
  supplierNote: z.string(),
  reason: z.string(),
  lotCode: z.string().nullable(),
  note: z.string(),
  actorName: z.string(),
  bookedAt: instant,
  voided: flag,
  voidReason: z.string(),
});
export type ReturnRow = z.input<typeof returnRow>;

const returns = list({
  ...common,
  name: 'dispatchReturn',
  title: 'outsource.view.returns',
  path: `${base}/return/list`,
  row: returnRow,
  columns: (col) => [
    col.time('returnedAt', { search: true, width: 104 }),
    col.text('code', { search: true, width: 118 }),
    col.text('supplierName', { ...bySupplier, width: 110 }),
    col.text('supplierNote', { search: true, width: 116 }),
    col.text('orderCode', { ...byOrder, hidden: true }),
    col.text('partName', { width: 110, below: 'operation' }),
    col.text('operation', { hidden: true }),
    col.text('drawingNumber', { hidden: true }),
    col.number('good', { width: 64 }),
    col.number('scrap', { width: 72, sparse: true }),
    col.number('lost', { width: 64, sparse: true }),
    col.number('unworked', { width: 84, sparse: true }),
    col.text('reason', { width: 120, sparse: true }),
    col.unitPrice('price', { hidden: true }),
    col.money('amount', { width: 90 }),
    col.text('lotCode', { hidden: true }),
    col.text('note', { hidden: true }),
    col.text('actorName', { hidden: true }),
    col.time('bookedAt', { hidden: true }),
    col.flag('voided', { search: true, hidden: true }),
    col.text('voidReason', { hidden: true }),
  ],
});

export const outsourcing = {
  /** The outsourced operations that have pieces to send, the order that is due first on top. */
  ready,
  /** The longest overdue first. */
  out,
  all,
  returns,
  /** A dispatch note, to print. */
  note: route({
    ...common,
    method: 'GET',
    path: `${base}/note/:id`,
    input: byId,
    output: z.object({
      code: z.string(),
      companyName: z.string(),
      supplierName: z.string(),
      contact: z.string(),
      phone: z.string(),
      address: z.string(),
      sentAt: instant,
      actorName: z.string(),
      note: z.string(),
      /** With the voided ones. */
      lines: z.array(dispatchRow),
      /** Its lines for orders outside the caller's data scope. */
      hiddenLines: z.int(),
    }),
  }),
};

const exporting = 'production:outsource:export';
export const outsourcingExports = {
  ready: exportOf(ready, exporting),
  out: exportOf(out, exporting),
  all: exportOf(all, exporting),
  returns: exportOf(returns, exporting),
};
