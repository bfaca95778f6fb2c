import * as z from 'zod';
import { products, specificationColumns } from '../catalogue/products';
import { choices, type ValueOf } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { instant, money, rowId } from '../core/api/values';
import { pileRow } from '../stock/piles';
import { placeKinds } from '../stock/tool-flow';
import { wears } from '../stock/wear';
import { lookups } from '../system/lookups';

const { list, exportOf } = contractsOf('scrap');

export const scrapCauses = choices('scrap.cause', { returned: 'red', givenUp: 'magenta' });
export type ScrapCause = ValueOf<typeof scrapCauses>;

/** One piece, since each has a life of its own. Its `holderName` is who used it last. */
const row = pileRow.extend({
  code: z.string(),
  scrappedAt: instant,
  cause: scrapCauses.schema,
  note: z.string(),
  cabinetId: rowId.nullable(),
  orgId: rowId,
  orgName: z.string(),
  machineId: rowId.nullable(),
  machineName: z.string().nullable(),
  actorName: z.string(),
  usageHours: z.number(),
  regrinds: z.int(),
  /** What all its takes were charged: its price, and each regrind. */
  charged: money,
});
export type ScrapRow = z.input<typeof row>;

const scrapped = list({
  name: 'scrap',
  path: '/cutter-tool/scrap/list',
  permission: 'cutter:scrap:list',
  scope: 'organization',
  watches: ['stock'],
  row,
  columns: (col) => [
    col.time('scrappedAt', { search: true, history: true, width: 104 }),
    col.text('productName', { search: true, width: 110, pick: { field: 'productId', from: products.options } }),
    ...specificationColumns(col, { width: 130 }),
    col.text('holderName', { search: true, width: 80, pick: { field: 'holderId', from: lookups.users } }),
    col.choice('cause', scrapCauses, { search: true, width: 120 }),
    col.choice('wear', wears, { search: true, sparse: true, width: 90, unsorted: true }),
    col.number('usageHours', { width: 80 }),
    col.number('regrinds', { width: 70 }),
    col.money('charged', { computed: true, width: 80 }),
    col.text('placeName', { width: 130 }),
    col.choice('place', placeKinds, { hidden: true }),
    col.text('code', { search: true, hidden: true }),
    col.text('note', { hidden: true }),
    col.money('value', { hidden: true }),
    col.text('orgName', { search: true, hidden: true, pick: { field: 'orgId', from: lookups.orgs } }),
    col.text('machineName', { hidden: true }),
    col.text('actorName', { hidden: true }),
  ],
});

export const scrap = { list: scrapped, export: exportOf(scrapped, 'cutter:scrap:export') };
