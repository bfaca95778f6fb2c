import * as z from 'zod';
import { productNames, specificationColumns } from '../catalogue/products';
import type { Column, ColumnBuilder } from '../core/api/columns';
import { contractsOf } from '../core/api/contracts';
import { reportOf } from '../core/api/report';
import { anyText, byId, date, money, rangeEnd, rangeStart, rowId } from '../core/api/values';

export const costGroupings = ['person', 'org', 'machine', 'order', 'product'] as const;
export type CostGrouping = (typeof costGroupings)[number];

/** The ledger's field that each grouping goes by. */
export const groupedBy = {
  person: 'holderId',
  org: 'orgId',
  machine: 'machineId',
  order: 'orderId',
  product: 'productId',
} as const;

const sums = { taken: z.int(), charged: money, refunded: money, cost: money };

/** A row has the names of its own grouping. */
const name = z.string().optional();
const names = {
  holderName: name,
  orgName: name,
  machineName: name,
  machineCode: name,
  orderCode: name,
  partName: name,
  productName: name,
  specification: name,
  brandName: name,
};

const costBy = (by: CostGrouping, naming: (col: ColumnBuilder<keyof typeof names>) => Column[]) =>
  reportOf(
    contractsOf('cost').list({
      name: `cost-${by}`,
      title: `cost.titleBy.${by}`,
      path: `/cutter-tool/cost/${by}/list`,
      permission: 'cutter:cost:list',
      scope: 'organization',
      watches: ['stock', 'product', 'machine', 'user', 'org', 'month'],
      /** `id` is 0 for the takes that named no machine, or no order. `share` is a percentage of the total. */
      row: z.object({ id: z.int(), ...names, ...sums, share: z.number() }),
      /** Without dates, the month so far. */
      filters: {
        beginTime: rangeStart,
        endTime: rangeEnd,
        holderId: rowId,
        orgId: rowId,
        machineId: rowId,
        orderId: rowId,
        productId: rowId,
        keyword: anyText(100),
      },
      columns: (col) => [
        ...naming(col),
        col.number('taken', { width: 80 }),
        col.money('charged', { width: 108 }),
        col.money('refunded', { width: 90 }),
        col.money('cost', { width: 108 }),
        col.number('share', { computed: true, width: 76 }),
      ],
    }),
    'cutter:cost:export',
    sums,
  );

const width = 120;

export const toolCost = {
  person: costBy('person', (col) => [col.text('holderName', { width }), col.text('orgName', { width })]),
  org: costBy('org', (col) => [col.text('orgName', { width: 2 * width })]),
  machine: costBy('machine', (col) => [col.text('machineName', { width }), col.text('machineCode', { width })]),
  order: costBy('order', (col) => [col.text('orderCode', { width: 140 }), col.text('partName', { width: 100 })]),
  product: costBy('product', (col) => [col.text('productName', { width }), ...specificationColumns(col, { width })]),
};

const costMonths = z.array(z.object({ month: z.string(), firstDay: date, lastDay: date, cost: money }));

/** What one person's or one machine's tools cost in this month and the five before it, the oldest first. */
export const toolCostByMonth = contractsOf('cost').route({
  method: 'GET',
  path: '/cutter-tool/cost/months',
  internal: true,
  permission: 'cutter:cost:list',
  scope: 'organization',
  watches: ['stock', 'month'],
  input: z.object({ holderId: rowId, machineId: rowId }).partial(),
  output: costMonths,
});

/** In yuan with four decimals, since an insert can make thousands of parts. Null until there is a good part. */
const perPart = z.number().nullable();

/** What was charged for the tools taken for an order, less refunds. */
export const orderToolCost = contractsOf('productionOrder').route({
  method: 'GET',
  path: '/produce/prdOrder/:id/toolCost',
  permission: 'production:order:list',
  scope: 'organization',
  watches: ['production', 'stock'],
  input: byId,
  output: z.object({
    cost: money,
    /** The last operation's good pieces, less those scrapped at inspection. */
    goodParts: z.int(),
    perPart,
    /** For the pieces made so far, by today's tool lists and prices. Null where a list or a life is missing. */
    expectedPerPart: perPart,
    products: z.array(
      z.object({
        id: rowId,
        ...productNames,
        taken: z.int(),
        refunded: money,
        cost: money,
        perPart,
      }),
    ),
  }),
});

/** What a product's takes were charged, less refunds, in each of the last twelve months from the first that has any. */
export const productToolCost = contractsOf('cost').route({
  method: 'GET',
  path: '/cutter-tool/product-page/cost',
  internal: true,
  permission: 'cutter:cost:list',
  scope: 'organization',
  watches: ['stock', 'product', 'month'],
  input: z.object({ productId: rowId }),
  output: costMonths,
});
