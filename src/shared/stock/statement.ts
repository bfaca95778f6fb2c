import * as z from 'zod';
import { productColumns, productFields, productFilters } from '../catalogue/products';
import { contractsOf } from '../core/api/contracts';
import { reportOf } from '../core/api/report';
import { money, rowId } from '../core/api/values';
import { monthName } from '../plant/months';

export const balances = ['opening', 'in', 'out', 'closing'] as const;
export const causes = {
  in: ['received', 'broughtIn', 'reground', 'putBack', 'lentBack', 'surplus', 'transferIn'],
  out: ['taken', 'lent', 'sentBack', 'lost', 'transferOut'],
} as const;
export type Cause = (typeof causes)[keyof typeof causes][number];

/** Each is given in pieces, as `openingQty`, and in money, as `openingValue`. */
export const statementParts = [...balances, ...causes.in, ...causes.out];
export type StatementPart = (typeof statementParts)[number];

const sums = Object.fromEntries(
  statementParts.flatMap((part): [string, z.ZodType][] => [
    [`${part}Qty`, z.int()],
    [`${part}Value`, money],
  ]),
) as Record<`${StatementPart}Qty`, z.ZodInt> & Record<`${StatementPart}Value`, typeof money>;

export const statement = reportOf(
  contractsOf('statement').list({
    name: 'statement',
    path: '/cutter-tool/statement/list',
    permission: 'cutter:statement:list',
    scope: 'organization',
    watches: ['stock', 'product', 'category', 'cabinet', 'storeroom', 'month'],
    row: z.object({ ...productFields, ...sums }),
    /** Without a month, this one so far. A product includes those that were merged into it. */
    filters: { ...productFilters, productId: rowId, month: monthName },
    columns: (col) => [
      ...productColumns(col, { width: 116 }),
      ...statementParts.flatMap((part) => {
        const hidden = !balances.some((balance) => balance === part);
        return [
          col.number(`${part}Qty`, { hidden, width: 76, unsorted: true }),
          col.money(`${part}Value`, { hidden, width: 116 }),
        ];
      }),
    ],
  }),
  'cutter:statement:export',
  sums,
);
