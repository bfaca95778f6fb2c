import * as z from 'zod';
import { namedProduct, productColumns, productFields, productFilters } from '../catalogue/products';
import { contractsOf } from '../core/api/contracts';
import { byId, date, flag, instant, rowId } from '../core/api/values';
import { forecastTopics } from '../production/schedule';
import { toolArrival } from '../production/tool-arrival';

const { route, list, exportOf } = contractsOf('toolNeed');

export const needTopics = [
  ...forecastTopics,
  'stock',
  'product',
  'cabinet',
  'storeroom',
  'workOrder',
  'purchaseOrder',
] as const;

const figures = {
  /** For the pieces that are left, less what has been issued for them. */
  needed: z.int(),
  /** The free stock less what earlier work takes, and what the substitutes have to spare. */
  available: z.int(),
  short: z.int(),
};

/** One line of an operation's list, on one machine. */
const job = z.object({
  operation: z.string(),
  tNumber: z.int(),
  /** Null for pieces without a plan. */
  machineName: z.string().nullable(),
  /** By the forecast. Null while the order is paused, and where no time can be found. */
  startAt: instant.nullable(),
  pieces: z.int(),
  mounted: z.int(),
  edges: z.int(),
  /** The list's, or else the measured one. Null if there is neither, and for a lent tool. */
  piecesPerEdge: z.number().nullable(),
  measured: flag,
  lent: flag,
  /** What these pieces would take from scratch, less `needed`: the tools that are issued or on the machine. */
  covered: z.int(),
  needed: z.int(),
  /** Of those needed, how many an earlier operation of the order hands on. */
  handedOn: z.int(),
  short: z.int(),
});

const line = z.object({
  ...namedProduct,
  ...figures,
  /** `available` is `inStock` - `takenEarlier` + `comingBack` + `substituted`. */
  inStock: z.int(),
  takenEarlier: z.int(),
  comingBack: z.int(),
  substituted: z.int(),
  substitutes: z.array(z.object(namedProduct)),
  /** The earlier orders that use it up or still hold it. Those that the caller may not see share one entry, of nulls. */
  earlier: z.array(z.object({ orderId: rowId.nullable(), orderCode: z.string().nullable(), quantity: z.int() })),
  /** When what it lacks is due. Null if nothing that is on order is left for it. */
  arrival: toolArrival.nullable(),
  jobs: z.array(job),
});
export type NeedLine = z.input<typeof line>;

const ofOrders = {
  method: 'GET',
  permission: 'production:order:list',
  scope: 'organization',
  watches: needTopics,
} as const;

/** A shortage is the whole factory's. Its first order is named only to those who may see that order. */
const shortages = list({
  name: 'toolShortage',
  path: '/cutter-tool/shortage/list',
  permission: 'cutter:shortage:list',
  internal: true,
  scope: 'factory',
  watches: needTopics,
  row: z.object({
    ...productFields,
    /** When the first job that lacks it should start. Null if that has no time. */
    neededAt: instant.nullable(),
    /** How many more would serve every open order. */
    short: z.int(),
    orders: z.int(),
    orderId: rowId.nullable(),
    orderCode: z.string().nullable(),
    partName: z.string().nullable(),
    machineId: rowId.nullable(),
    machineName: z.string().nullable(),
    inStock: z.int(),
    onOrder: z.int(),
    /** For the first job that lacks it. */
    arrival: toolArrival.nullable(),
    dueOn: date.nullable(),
    atGrinder: z.int(),
    /** Handed back, and not put back or sent to the grinder yet. */
    returned: z.int(),
    /** In use, or parked. */
    withPeople: z.int(),
    supplierId: rowId.nullable(),
    supplierName: z.string(),
  }),
  filters: productFilters,
  columns: (col) => [
    col.time('neededAt', { width: 130 }),
    ...productColumns(col, { width: 130 }),
    col.number('short', { width: 70 }),
    col.number('onOrder', { width: 70, sparse: true, unsorted: true }),
    col.date('dueOn', { width: 124, sparse: true, computed: true }),
    col.text('orderCode', { width: 140, below: 'partName', unsorted: true }),
    col.text('partName', { hidden: true, unsorted: true }),
    col.text('machineName', { width: 110, unsorted: true }),
    col.number('orders', { width: 80 }),
    col.number('inStock', { width: 80, unsorted: true }),
    col.number('atGrinder', { width: 80, unsorted: true }),
    col.number('returned', { width: 80, unsorted: true }),
    col.number('withPeople', { width: 80, unsorted: true }),
    col.text('supplierName', { hidden: true }),
  ],
});

export const toolNeed = {
  /** One line for each product, over all the operations that have pieces left. A closed order has none. */
  ofOrder: route({
    ...ofOrders,
    path: '/produce/prdOrder/:id/toolNeed',
    input: byId,
    output: z.object({
      /** Whether its part has a tool list. */
      listed: flag,
      lines: z.array(line),
    }),
  }),
  /** The caller's open orders that need a product, in the order of their start. */
  ofProduct: route({
    ...ofOrders,
    path: '/produce/toolNeed/product/:productId',
    internal: true,
    input: z.object({ productId: rowId }),
    output: z.array(
      z.object({
        orderId: rowId,
        orderCode: z.string(),
        partName: z.string(),
        startAt: instant.nullable(),
        ...figures,
      }),
    ),
  }),
  shortages,
  exportShortages: exportOf(shortages, 'cutter:shortage:export'),
};
