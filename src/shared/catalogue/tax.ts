// A tax rate is stored in hundredths of a percent: 13% is 1300.
import * as z from 'zod';
import { choices, type ValueOf } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { rule } from '../core/api/values';

const whole = 10_000;
const inPercent = { decode: (percent: number) => Math.round(percent * 100), encode: (rate: number) => rate / 100 };

/** Percent on the wire. */
export const shownTaxRate = z.codec(z.number(), z.int(), inPercent);
export const taxRate = z.codec(
  z
    .number()
    .min(0)
    .max(100)
    .refine((percent) => Number(percent.toFixed(2)) === percent, rule('input.decimals')),
  z.int(),
  inPercent,
);

/** Halves go away from zero, so that a return undoes its receipt to the fen. */
const rounded = (value: number) => (value < 0 ? 0 - Math.round(-value) : Math.round(value));

/** Splits an amount in fen, or a unit price, which includes tax or not. What was given is kept, and net + tax = gross. */
export function splitTax(amount: number, rate: number, withTax: boolean) {
  const tax = rounded((amount * rate) / (withTax ? whole + rate : whole));
  return withTax ? { net: amount - tax, tax, gross: amount } : { net: amount, tax, gross: amount + tax };
}

export const taxSides = choices('tax.side', { net: 'default', gross: 'default' });
export type TaxSide = ValueOf<typeof taxSides>;

const { route } = contractsOf('tax');
const path = '/cutter-tool/tax-basis';

/** Whether the factory's prices, costs and stock values are without tax or with it. */
export const taxBasis = {
  get: route({
    method: 'GET',
    path,
    permission: 'signedIn',
    scope: 'factory',
    watches: ['supplier', 'month'],
    input: z.object({}),
    output: z.object({
      /** Null until it has been said. */
      side: taxSides.schema.nullable(),
      /** Of the suppliers that have none of their own. */
      usualRate: shownTaxRate,
      /** Empty while `side` can still be corrected. */
      fixedBecause: z.string(),
    }),
  }),
  say: route({
    method: 'PUT',
    path,
    permission: 'cutter:supplierPrice:configure',
    scope: 'factory',
    input: z.object({ side: taxSides.schema, usualRate: taxRate }),
    output: z.void(),
  }),
};
