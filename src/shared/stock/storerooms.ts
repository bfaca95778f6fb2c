import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { flag, money, optionalText, rowId, text } from '../core/api/values';
import { lookups } from '../system/lookups';

export const storerooms = contractsOf('storeroom').resource({
  name: 'storeroom',
  base: '/cutter-tool/storeroom',
  permissions: 'cutter:storeroom',
  scope: 'organization',
  watches: ['storeroom', 'stock', 'org'],
  row: z.object({
    id: rowId,
    name: z.string(),
    orgId: rowId,
    orgName: z.string(),
    /** Its stock, and what that cost. */
    quantity: z.int(),
    value: money,
    /** Returned, scrapped and parked tools, which are not stock. */
    returned: z.int(),
    note: z.string(),
    enabled: flag,
    /** The people of its organization, and of those below, take from it without an attendant. */
    selfService: flag,
    version: z.int(),
  }),
  form: z.object({
    name: text(50),
    orgId: rowId,
    note: optionalText(200),
    enabled: flag.prefault(true),
    selfService: flag.optional(),
  }),
  columns: (col) => [
    col.text('name', { search: true, width: 170 }),
    col.text('orgName', { search: true, width: 160, pick: { field: 'orgId', from: lookups.orgs } }),
    col.number('quantity'),
    col.money('value', { width: 130 }),
    col.number('returned'),
    col.flag('enabled', { search: true }),
    col.flag('selfService'),
    col.text('note', { width: 200 }),
  ],
});
