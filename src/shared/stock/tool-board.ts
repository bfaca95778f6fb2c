import * as z from 'zod';
import { productColumns, productFields, productFilters } from '../catalogue/products';
import { contractsOf } from '../core/api/contracts';
import { reportOf } from '../core/api/report';
import { rowId } from '../core/api/values';
import { lookups } from '../system/lookups';

const whereabouts = z.object({
  inSlots: z.int(),
  inStorerooms: z.int(),
  inUse: z.int(),
  parked: z.int(),
  toAudit: z.int(),
  toPutBack: z.int(),
  toGrind: z.int(),
  atGrinder: z.int(),
  scrap: z.int(),
});

/** Each tool that is not gone is under exactly one of these. */
export const boardColumns = whereabouts.keyof().options;
export type BoardColumn = (typeof boardColumns)[number];

const sums = { ...whereabouts.shape, total: z.int() };
const narrow = { width: 56, unsorted: true };

export const toolBoard = reportOf(
  contractsOf('toolBoard').list({
    name: 'toolBoard',
    path: '/cutter-tool/board/list',
    permission: 'cutter:board:list',
    scope: 'organization',
    watches: ['stock', 'product', 'category', 'cabinet', 'storeroom', 'user'],
    row: z.object({
      ...productFields,
      ...sums,
      holders: z.string(),
      /** The same people, one by one. */
      heldBy: z.array(z.object({ holderId: rowId, holderName: z.string(), quantity: z.int() })),
    }),
    /** `holderId` keeps the products that this person is using. */
    filters: { ...productFilters, holderId: rowId },
    columns: (col) => [
      ...productColumns(col, { width: 106 }),
      col.number('inSlots', narrow),
      col.number('inStorerooms', narrow),
      col.number('inUse', { width: 56 }),
      col.text('holders', { computed: true, search: true, pick: { field: 'holderId', from: lookups.users } }),
      ...(['parked', 'toAudit', 'toPutBack', 'toGrind', 'atGrinder', 'scrap'] as const).map((key) =>
        col.number(key, narrow),
      ),
      col.number('total', { width: 70 }),
    ],
  }),
  'cutter:board:export',
  sums,
);
