// Tool cost per good piece. docs/tool-life.md works an example through.
import * as z from 'zod';
import { namedProduct } from '../catalogue/products';
import { choices } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { reportOf } from '../core/api/report';
import { instant, money, rangeEnd, rangeStart, rowId, shownUnitPrice } from '../core/api/values';
import { monthName } from '../plant/months';

const { list, route, options } = contractsOf('pieceCost');

export const pieceGroupings = ['part', 'operation', 'month'] as const;
export type PieceGrouping = (typeof pieceGroupings)[number];

/** Without dates, the report covers this month and those before it, so many in all. */
export const usualMonths = 3;

/** Why a row lacks a figure. */
const costRemarks = choices('pieceCost.remark', {
  unassigned: 'orange',
  noOperation: 'default',
  noOutput: 'gold',
  noList: 'default',
  partlyListed: 'default',
  noLives: 'default',
});

const reading = {
  permission: 'cutter:cost:list',
  scope: 'organization',
  watches: ['stock', 'production', 'part', 'product', 'month'],
  internal: true,
} as const;

const filters = { beginTime: rangeStart, endTime: rangeEnd, partId: rowId, operationId: rowId };
const perPiece = shownUnitPrice.nullable();
/** `excess` is the cost above what the lists expect. */
const sums = { taken: z.int(), cost: money, excess: money };
const figures = { ...sums, perPiece, expected: perPiece, difference: perPiece, excess: money.nullable() };

export const pieceCost = reportOf(
  list({
    ...reading,
    name: 'pieceCost',
    path: '/cutter-tool/cost/perPiece/list',
    row: z.object({
      id: z.string(),
      /** In the report's own order. */
      place: z.int(),
      month: z.string(),
      partId: rowId.nullable(),
      partName: z.string(),
      drawingNumber: z.string(),
      operationId: rowId.nullable(),
      operationName: z.string(),
      good: z.int().nullable(),
      ...figures,
      remark: costRemarks.schema.nullable(),
    }),
    filters: { ...filters, groupBy: z.enum(pieceGroupings) },
    columns: (col) => [
      col.text('month', { sparse: true, width: 84 }),
      col.text('partName', { sparse: true, below: 'drawingNumber', width: 120 }),
      col.text('drawingNumber', { hidden: true }),
      col.text('operationName', { sparse: true, width: 110 }),
      col.number('taken', { width: 70 }),
      col.money('cost', { width: 100 }),
      col.number('good', { width: 84 }),
      col.unitPrice('perPiece', { width: 90 }),
      col.unitPrice('expected', { sparse: true, width: 90 }),
      col.unitPrice('difference', { sparse: true, width: 90 }),
      col.money('excess', { sparse: true, width: 100 }),
      col.choice('remark', costRemarks, { sparse: true, width: 130 }),
    ],
  }),
  'cutter:cost:export',
  sums,
);

export const mostTakesShown = 200;

/** What is behind one row. `without` chooses the takes that named no order, or an order and none of its part's operations. */
export const pieceCostDetail = route({
  ...reading,
  method: 'GET',
  path: '/cutter-tool/cost/perPiece/detail',
  input: z
    .object({
      ...filters,
      month: monthName,
      without: z.enum(['order', 'operation']),
    })
    .partial(),
  output: z.object({
    products: z.array(z.object({ ...namedProduct, ...figures })),
    /** The latest takes, refunds and voids. */
    takes: z.array(
      z.object({
        id: rowId,
        occurredAt: instant,
        ...namedProduct,
        holderId: rowId.nullable(),
        holderName: z.string().nullable(),
        orderId: rowId.nullable(),
        orderCode: z.string().nullable(),
        taken: z.int(),
        cost: money,
      }),
    ),
  }),
});

/** Every part, and every operation that is done in the factory. */
export const costLookups = {
  parts: options({ ...reading, path: '/cutter-tool/cost/partOptions', scope: 'factory', watches: ['part'] }),
  operations: options({ ...reading, path: '/cutter-tool/cost/operationOptions', scope: 'factory', watches: ['part'] }),
};
