import * as z from 'zod';
import { suppliers } from '../catalogue/suppliers';
import { shownTaxRate } from '../catalogue/tax';
import { choices, type ValueOf } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import {
  date,
  flag,
  instant,
  money,
  optionalText,
  rowId,
  rule,
  searchText,
  shownUnitPrice,
  text,
} from '../core/api/values';
import { monthName } from '../plant/months';

const { route, list, exportOf } = contractsOf('supplierStatement');

/** In the order in which a statement lists them. */
export const lineKinds = choices('supplierStatement.kind', {
  receipt: 'blue',
  return: 'orange',
  consignedUse: 'purple',
  consignedLoss: 'volcano',
  regrinding: 'magenta',
  outsourcing: 'cyan',
});
export type LineKind = ValueOf<typeof lineKinds>;

export const lineStatuses = choices('supplierStatement.status', {
  open: 'gold',
  agreed: 'green',
  differing: 'red',
  carried: 'default',
});
export type LineStatus = ValueOf<typeof lineStatuses>;

export const isUnsettled = (status: LineStatus) => status === 'open' || status === 'differing';

const amounts = { net: money, tax: money, gross: money };

const line = z.object({
  /** The same in every month to which the line is carried. */
  key: z.string(),
  supplierId: rowId,
  supplierName: z.string(),
  kind: lineKinds.schema,
  /** Consigned pieces have one line for each product, which bears the day of its last booking. */
  day: date,
  productId: rowId.nullable(),
  /** A product's name, or an outsourced operation's. */
  item: z.string(),
  /** The specification and brand, or the part. */
  detail: z.string(),
  deliveryNote: z.string(),
  /** Of the purchase order, or for outsourced work of the production order. */
  orderNumber: z.string(),
  purchaseOrderId: rowId.nullable(),
  orderId: rowId.nullable(),
  /** Negative, as the amounts are, where the supplier owes us. */
  quantity: z.int(),
  /** With tax. It follows from the amount. Null for a correction of an amount alone. */
  unitPrice: shownUnitPrice.nullable(),
  taxRate: shownTaxRate,
  ...amounts,
  status: lineStatuses.schema,
  /** The supplier's own figure for a line that differs, with tax. */
  theirGross: money.nullable(),
  note: z.string(),
  /** Where it comes from and what has happened to it, in words. */
  remark: z.string(),
  decider: z.string(),
  /** The month that it was booked in, if it was carried over from there. */
  broughtFrom: z.string(),
  /** Null while its month is open. */
  statusAtClosing: lineStatuses.schema.nullable(),
});
export type StatementLine = z.input<typeof line>;

/** The amounts leave out what is carried over to the next month. */
const wholeTotals = z.object({
  lineCount: z.int(),
  ...amounts,
  undecided: z.int(),
  differing: z.int(),
  /** The supplier's figures less ours, over the lines that differ. */
  difference: money,
  carried: money,
});

/** Null where they would lack outsourced work, whose prices the caller may not see. */
const totals = wholeTotals.extend({ net: money.nullable(), tax: money.nullable(), gross: money.nullable() });

/** Without a month, this one. Without a supplier, all. */
const asked = { month: monthName.optional(), supplierId: rowId.optional() };

const reading = {
  permission: 'cutter:supplierStatement:list',
  internal: true,
  scope: 'factory',
  watches: ['supplierStatement', 'stock', 'production', 'month', 'supplier', 'product'],
} as const;
const [computed, unsorted, sparse, hidden] = [true, true, true, true];
const ofSupplier = { unsorted, search: true, pick: { field: 'supplierId', from: suppliers.options } };

const overview = list({
  ...reading,
  name: 'supplierStatement',
  path: '/cutter-tool/supplier-statement/list',
  rowKey: 'supplierId',
  row: totals.extend({ supplierId: rowId, supplierName: z.string() }),
  filters: { ...asked, supplierName: searchText },
  columns: (col) => [
    col.text('supplierName', { ...ofSupplier, width: 220 }),
    col.number('lineCount', { computed, width: 70 }),
    col.money('net', { computed }),
    col.money('tax', { computed, width: 96 }),
    col.money('gross', { computed }),
    col.number('undecided', { computed }),
    col.number('differing', { computed, sparse }),
    col.money('difference', { computed, sparse }),
    col.money('carried', { computed, sparse }),
  ],
});

const lines = list({
  ...reading,
  name: 'supplierStatementLine',
  title: 'supplierStatement.lines',
  path: '/cutter-tool/supplier-statement/line/list',
  rowKey: 'key',
  row: line,
  filters: { ...asked, supplierName: searchText, keyword: searchText },
  columns: (col) => [
    col.text('supplierName', { ...ofSupplier, hidden }),
    col.date('day', { computed, width: 96 }),
    col.choice('status', lineStatuses, { unsorted, search: true, width: 90 }),
    col.choice('kind', lineKinds, { unsorted, search: true, width: 110 }),
    col.text('item', { unsorted, search: true, keyword: 'supplierStatement.keyword', width: 150, below: 'detail' }),
    col.text('detail', { computed, hidden }),
    col.text('deliveryNote', { computed, sparse, width: 124 }),
    col.number('quantity', { computed, width: 60 }),
    col.unitPrice('unitPrice', { computed, hidden }),
    col.number('taxRate', { computed, hidden }),
    col.money('gross', { computed, width: 90 }),
    col.money('theirGross', { computed, sparse, width: 90 }),
    col.money('net', { computed, width: 90 }),
    col.money('tax', { computed, width: 80 }),
    col.text('orderNumber', { computed, sparse, width: 120 }),
    col.text('remark', { computed, sparse, width: 130 }),
    col.text('decider', { computed, hidden }),
  ],
});

const signedAmount = z
  .number()
  .min(-999_999_999.99)
  .max(999_999_999.99)
  .refine((yuan) => Number(yuan.toFixed(2)) === yuan, rule('input.decimals'))
  .pipe(money);

const decision = z
  .object({
    month: monthName,
    supplierId: rowId,
    /** Left out, every line that is undecided. */
    keys: z.array(text(100)).min(1).max(1000).optional(),
    /** What those lines came to when they were read. If they have changed since, nothing is decided. */
    seenGross: money.optional(),
    /** `open` takes a decision back. */
    status: lineStatuses.schema,
    /** Needed for `differing`. For several lines it can only be 0: the supplier does not list them. */
    theirGross: signedAmount.nullish(),
    note: optionalText(200),
  })
  .refine(
    ({ status, theirGross }) => status !== 'differing' || theirGross != null,
    rule('input.required', { field: 'theirGross' }),
  )
  .refine(({ status, note }) => status !== 'differing' || note !== '', rule('input.required', { field: 'note' }));

const deciding = {
  method: 'POST',
  permission: 'cutter:supplierStatement:decide',
  internal: true,
  scope: 'factory',
  input: decision,
  output: z.object({ decided: z.int() }),
} as const;

const summary = z.object({
  month: z.string(),
  closedAt: instant.nullable(),
  /** When it closes by itself. */
  dueAt: instant.nullable(),
  /** Whether the factory has said how its amounts are taxed. */
  hasTax: flag,
  /** Outsourced work is left out, because the caller may not see its prices. */
  isPartial: flag,
  totals,
  /** What the undecided lines come to. */
  undecidedGross: money,
  kinds: z.array(z.object({ kind: lineKinds.schema, ...amounts })),
  /** Closed months before this one: the latest with what is undecided or differs, the others with what differs. */
  unsettled: z.array(z.object({ month: z.string(), lines: z.int() })),
});
export type StatementSummary = z.input<typeof summary>;

export const supplierStatements = {
  overview,
  exportOverview: exportOf(overview, 'cutter:supplierStatement:export'),
  lines,
  export: exportOf(lines, 'cutter:supplierStatement:export'),
  summary: route({
    ...reading,
    method: 'GET',
    path: '/cutter-tool/supplier-statement/summary',
    input: z.object(asked),
    output: summary,
  }),
  /** One supplier's whole statement, for paper. It is refused to whoever may not see all of it. */
  sheet: route({
    ...reading,
    method: 'GET',
    path: '/cutter-tool/supplier-statement/sheet',
    input: z.object({ ...asked, supplierId: rowId }),
    output: summary
      .omit({ isPartial: true })
      .extend({ totals: wholeTotals, supplierName: z.string(), lines: z.array(line) }),
  }),
  /** In an open month. */
  decide: route({ ...deciding, path: '/cutter-tool/supplier-statement/decide' }),
  /** In a closed month, for lines that were undecided or differed when it closed. No amount changes, so none is carried over. */
  settle: route({ ...deciding, path: '/cutter-tool/supplier-statement/settle' }),
};
