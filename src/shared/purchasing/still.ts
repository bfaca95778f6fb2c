import * as z from 'zod';
import { productColumns, productFields, productFilters } from '../catalogue/products';
import { choices, type ValueOf } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { reportOf } from '../core/api/report';
import { flag, instant, money } from '../core/api/values';

const { list, route } = contractsOf('still');

export const dayBands = choices('still.band', {
  month: 'green',
  quarter: 'blue',
  halfYear: 'gold',
  year: 'orange',
  longer: 'red',
});
export type DayBand = ValueOf<typeof dayBands>;

/** The last day of each band but the open-ended one. */
export const bandEnds = { month: 30, quarter: 90, halfYear: 180, year: 365 } satisfies Partial<Record<DayBand, number>>;

const sums = { quantity: z.int(), value: money };

const reading = {
  internal: true,
  permission: 'cutter:inventory:list',
  scope: 'organization',
  watches: ['stock', 'product', 'category', 'part', 'production'],
} as const;

/** Our own stock, by product. Consigned pieces are their supplier's money. */
export const stillStock = reportOf(
  list({
    ...reading,
    name: 'stillStock',
    path: '/cutter-tool/still-stock/list',
    row: z.object({
      ...productFields,
      ...sums,
      /** When the oldest piece arrived. `ageDays` and `age` are that piece's too. */
      oldestAt: instant,
      ageDays: z.int(),
      age: dayBands.schema,
      /** Anywhere in the factory. */
      lastIssuedAt: instant.nullable(),
      /** Since the last issue, or since the oldest piece arrived if there was none. */
      idleDays: z.int(),
      idle: dayBands.schema,
      /** No current tool list names it, or a product that it may replace. Always 0 in a factory without lists. */
      unlisted: flag,
    }),
    /** `age` leaves only the pieces of that age in each row. */
    filters: { ...productFilters, age: dayBands.schema },
    columns: (col) => [
      ...productColumns(col),
      col.number('quantity', { width: 80 }),
      col.money('value'),
      col.number('ageDays', { width: 130 }),
      col.choice('age', dayBands, { search: true, hidden: true, unsorted: true }),
      col.time('oldestAt', { hidden: true }),
      col.time('lastIssuedAt'),
      col.number('idleDays'),
      col.choice('idle', dayBands, { search: true, width: 130, unsorted: true }),
      col.flag('unlisted', { search: true, width: 120 }),
    ],
  }),
  'cutter:inventory:export',
  sums,
);

const byBand = z.array(z.object({ band: dayBands.schema, value: money }));

export const stillSummary = route({
  ...reading,
  method: 'GET',
  path: '/cutter-tool/still-stock/summary',
  input: z.object({}),
  /** `unlisted` is null in a factory without tool lists. */
  output: z.object({ value: money, age: byBand, idle: byBand, unlisted: money.nullable() }),
});
