// What a supplier's own user sees. These rows name no person, job, part or other supplier.
import * as z from 'zod';
import { namedProduct, products, specificationColumns } from '../catalogue/products';
import { suppliers } from '../catalogue/suppliers';
import type { ColumnBuilder } from '../core/api/columns';
import { contractsOf } from '../core/api/contracts';
import type { AnyListRoute } from '../core/api/list';
import { byId, date, flag, instant, money, rowId, searchText, unitPrice } from '../core/api/values';
import { cabinetOrderStatuses } from '../crib/order-flow';
import { monthName } from '../plant/months';
import { slotStates } from '../stock/slots';
import { purchaseOrderStatuses } from './order-flow';
import { supplierStatements } from './statements';

const { route, list, exportOf } = contractsOf('portal');

const base = '/cutter-tool/portal';
/** One of the factory's own people who holds the permission sees the same, for any supplier. */
const seeing = { permission: 'cutter:portal:list', scope: 'factory', internal: true, openTo: ['supplier'] } as const;
const exported = <List extends AnyListRoute>(rows: List) => ({
  list: rows,
  export: exportOf(rows, 'cutter:portal:export'),
});

const whose = { id: rowId, supplierId: rowId, supplierName: z.string() };
const ofProduct = { ...whose, ...namedProduct };

const supplierColumn = (col: ColumnBuilder<'supplierName'>) =>
  col.text('supplierName', { search: true, pick: { field: 'supplierId', from: suppliers.options } });

const productColumns = (col: ColumnBuilder<'productName' | 'specification' | 'brandName' | 'supplierName'>) => [
  supplierColumn(col),
  // A supplier's user may not use the picker, and so types words.
  col.text('productName', { search: true, width: 150, pick: { field: 'productId', from: products.options } }),
  ...specificationColumns(col, { width: 170 }),
];

const stockTopics = ['stock', 'product', 'cabinet', 'storeroom'] as const;

export const portalStock = exported(
  list({
    ...seeing,
    name: 'portalStock',
    title: 'portal.byProduct',
    path: `${base}/stock/list`,
    watches: stockTopics,
    row: z.object({
      ...ofProduct,
      inSlots: z.int(),
      inStorerooms: z.int(),
      quantity: z.int(),
      consigned: z.int(),
      minStock: z.int(),
      lowSlots: z.int(),
      /** Below its minimum, or low in a slot. */
      low: flag,
    }),
    columns: (col) => [
      ...productColumns(col),
      col.flag('low', { search: true, width: 80 }),
      col.number('inSlots'),
      col.number('inStorerooms', { width: 120 }),
      col.number('quantity'),
      col.number('consigned', { sparse: true, width: 110 }),
      col.number('minStock', { sparse: true }),
      col.number('lowSlots', { sparse: true }),
    ],
  }),
);

/** A row for each slot, and for each storeroom that holds the product. */
export const portalPlaces = exported(
  list({
    ...seeing,
    name: 'portalPlace',
    title: 'portal.byPlace',
    path: `${base}/place/list`,
    watches: stockTopics,
    row: z.object({
      ...ofProduct,
      placeName: z.string(),
      quantity: z.int(),
      low: flag,
      state: slotStates.schema.nullable(),
      threshold: z.int().nullable(),
      maxQty: z.int().nullable(),
      planned: z.int().nullable(),
    }),
    columns: (col) => [
      ...productColumns(col),
      col.text('placeName', { search: true, width: 190 }),
      col.flag('low', { search: true, hidden: true }),
      col.choice('state', slotStates, { width: 96 }),
      col.number('quantity'),
      col.number('threshold'),
      col.number('maxQty'),
      col.number('planned', { sparse: true }),
    ],
  }),
);

const use = { ...ofProduct, taken: z.int(), putBack: z.int(), used: z.int() };
const usageColumns = (col: ColumnBuilder<'taken' | 'putBack' | 'used'>) => [
  col.number('taken'),
  col.number('putBack', { width: 130 }),
  col.number('used'),
];

/** Without a range, the last 31 days. */
export const portalDays = exported(
  list({
    ...seeing,
    name: 'portalDay',
    title: 'portal.byDay',
    path: `${base}/day/list`,
    watches: ['stock', 'product'],
    row: z.object({ ...use, day: date }),
    columns: (col) => [col.date('day', { search: true }), ...productColumns(col), ...usageColumns(col)],
  }),
);

export const monthsOfUse = 24;

export const portalMonths = exported(
  list({
    ...seeing,
    name: 'portalMonth',
    title: 'portal.byMonth',
    path: `${base}/month/list`,
    watches: ['stock', 'product'],
    row: z.object({ ...use, month: z.string() }),
    columns: (col) => [col.text('month', { search: true, width: 100 }), ...productColumns(col), ...usageColumns(col)],
  }),
);

/** A row for each line of the purchase orders that have been placed. */
export const portalOrders = exported(
  list({
    ...seeing,
    name: 'portalOrder',
    title: 'portal.orders',
    path: `${base}/order/list`,
    watches: ['purchaseOrder'],
    row: z.object({
      ...ofProduct,
      code: z.string(),
      status: purchaseOrderStatuses.schema,
      placedAt: instant,
      promisedOn: date.nullable(),
      ordered: z.int(),
      received: z.int(),
      toCome: z.int(),
      awaited: flag,
      price: unitPrice,
      amount: money,
    }),
    columns: (col) => [
      col.text('code', { search: true, width: 130 }),
      ...productColumns(col),
      col.choice('status', purchaseOrderStatuses, { search: true }),
      col.number('ordered', { width: 84 }),
      col.number('received', { width: 88 }),
      col.number('toCome', { width: 88 }),
      col.date('promisedOn', { sparse: true }),
      col.unitPrice('price', { width: 84 }),
      col.money('amount', { width: 96 }),
      col.time('placedAt', { search: true, hidden: true }),
      col.flag('awaited', { hidden: true }),
    ],
  }),
);

const refill = z.object({
  ...whose,
  code: z.string(),
  status: cabinetOrderStatuses.schema,
  open: flag,
  /** The caller is its receiver. */
  mine: flag,
  cabinetName: z.string(),
  quantity: z.int(),
  done: z.int(),
  createdAt: instant,
});

const refillLine = z.object({
  id: rowId,
  position: z.string(),
  product: z.string(),
  quantity: z.int(),
  done: z.int(),
  left: z.int(),
  /** What a piece that is loaded now is booked at. Null once the product is another supplier's. */
  price: unitPrice.nullable(),
  consigned: flag,
});

const refillDetails = refill.extend({
  note: z.string(),
  qrCode: z.string(),
  qrExpired: z.boolean(),
  lines: z.array(refillLine),
});
export type PortalRefill = z.input<typeof refillDetails>;

/** The replenishments that the user has been given. Their steps are those of any cabinet order. */
export const portalRefills = {
  ...exported(
    list({
      ...seeing,
      name: 'portalRefill',
      title: 'portal.refills',
      path: `${base}/refill/list`,
      watches: ['workOrder'],
      row: refill,
      columns: (col) => [
        supplierColumn(col),
        col.text('code', { search: true, width: 150 }),
        col.choice('status', cabinetOrderStatuses, { search: true }),
        col.text('cabinetName', { width: 180 }),
        col.number('quantity'),
        col.number('done'),
        col.time('createdAt'),
      ],
    }),
  ),
  get: route({
    ...seeing,
    method: 'GET',
    path: `${base}/refill/:id`,
    watches: ['workOrder'],
    input: byId,
    output: refillDetails,
  }),
};

const { lines, sheet } = supplierStatements;
/** The factory's notes on a line, and who decided it, stay with the factory. */
const withheldColumns = ['remark', 'decider'];

/** The month's statement as the factory has it. A supplier's user gets their own, whichever supplier is asked for. */
export const portalStatement = {
  ...exported(
    contractsOf('supplierStatement').list({
      ...seeing,
      name: 'portalStatement',
      title: 'portal.statement',
      path: `${base}/statement/list`,
      watches: lines.watches ?? [],
      rowKey: 'key',
      row: sheet.output.shape.lines.element,
      filters: { month: monthName, supplierId: rowId, supplierName: searchText, keyword: searchText },
      columns: () => lines.table.columns.filter(({ key }) => !withheldColumns.includes(key)),
    }),
  ),
  sheet: { ...sheet, ...seeing, path: `${base}/statement/sheet` },
};
