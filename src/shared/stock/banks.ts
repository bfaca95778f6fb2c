import * as z from 'zod';
import { anyText, orKept, rule, whole } from '../core/api/values';

export const longestSide = 30;
export const mostBanks = 8;

/** An expansion bank: a further named grid of take slots. Its number starts their positions, and never changes. */
export const bankRow = z.object({ number: z.int(), name: z.string(), x: z.int(), y: z.int() });

const bank = z.object({
  /** Left out for a new bank. */
  number: whole(1, 99).nullish(),
  name: anyText(30).refine((name) => name !== '', rule('bank.error.unnamed')),
  x: whole(1, longestSide),
  y: whole(1, longestSide),
});
export type BankForm = z.output<typeof bank>;

const distinct = (values: readonly unknown[]) => new Set(values).size === values.length;

/** All of a cabinet's banks. A caller that sends no list leaves them as they are. */
export const bankList = orKept(
  z
    .array(bank)
    .max(mostBanks)
    .refine((banks) => distinct(banks.map(({ name }) => name)), rule('bank.error.sameName'))
    .refine((banks) => distinct(banks.flatMap(({ number }) => number ?? [])), rule('bank.error.sameNumber')),
);
