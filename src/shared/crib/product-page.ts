// What the crib adds to a product's page.
import * as z from 'zod';
import { seeingTools } from '../catalogue/product-page';
import { contractsOf } from '../core/api/contracts';
import { flag, instant, rowId } from '../core/api/values';
import { boardColumns } from '../stock/tool-board';
import { placeKinds } from '../stock/tool-flow';

const { route } = contractsOf('productPage');

const asking = { method: 'GET', internal: true, input: z.object({ productId: rowId }) } as const;

export const otherConditions = ['used', 'reground'] as const;

/** Why a piece cannot be taken. It counts under the first that applies. */
export const hindrances = ['missing', 'reserved', 'wrongFill', 'outOfCalibration'] as const;

/** A product's pieces that are in one place and under one of the tool board's columns. */
const place = z.object({
  stage: z.enum(boardColumns),
  /** Null, with no name and no details, for pieces of which the caller may know only the number. */
  place: placeKinds.schema.nullable(),
  placeId: rowId.nullable(),
  placeName: z.string(),
  cabinetId: rowId.nullable(),
  /** For stock in a storeroom. */
  bins: z.string(),
  /** Who is using them, or has parked them for themselves. */
  holderId: rowId.nullable(),
  holderName: z.string().nullable(),
  quantity: z.int(),
  used: z.int(),
  reground: z.int(),
  missing: z.int(),
  reserved: z.int(),
  wrongFill: z.int(),
  outOfCalibration: z.int(),
  /** For tools in use: the earliest take and due date, and how many are past theirs. */
  takenAt: instant.nullable(),
  dueAt: instant.nullable(),
  overdue: z.int(),
});
export type ProductPlace = z.input<typeof place>;

export const productPage = {
  /** Each piece is told of as far as some list that the caller may open tells of it. An empty slot of the product has a row too. */
  places: route({
    ...asking,
    path: '/cutter-tool/product-page/places',
    permission: seeingTools,
    scope: 'serving',
    watches: ['stock', 'cabinet', 'storeroom', 'bin', 'product', 'user'],
    output: z.object({ places: z.array(place), /** No piece can be hidden from the caller. */ isWhole: flag }),
  }),
  pace: route({
    ...asking,
    path: '/cutter-tool/product-page/pace',
    permission: 'cutter:movement:list',
    scope: 'organization',
    watches: ['stock', 'product'],
    output: z.object({
      /** The takes within scope that are not voided, over the last `days`. Those are 0 until something is booked. */
      taken: z.int(),
      days: z.int(),
      /** Where the window begins. */
      since: instant,
      dailyUse: z.number(),
      isLent: flag,
      /** Whether the takes are the whole factory's. */
      isWhole: flag,
      /** The whole factory's stock, for a caller who may know it. */
      supply: z.object({ usable: z.int(), minStock: z.int(), isBelowMinimum: flag }).nullable(),
      /** Null unless both the stock and the takes are the whole factory's, and tools are being used up. */
      daysLeft: z.number().nullable(),
    }),
  }),
};
