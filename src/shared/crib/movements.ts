import * as z from 'zod';
import { contractsOf } from '../api/contracts';
import { instant, money, rowId } from '../api/values';
import { lookups } from '../system/lookups';
import { products } from './products';
import { placeKinds, returnReasons, toolActions, toolStatuses } from './tool-flow';

const { list, exportOf } = contractsOf('movement');

const ledger = list({
  name: 'movement',
  path: '/cutter-tool/movement/list',
  permission: 'cutter:movement:list',
  scope: 'organization',
  watches: ['stock'],
  row: z.object({
    /** The sequence, which is the ledger's order. */
    id: rowId,
    action: toolActions.schema,
    productId: rowId,
    productName: z.string(),
    specification: z.string(),
    quantity: z.int(),
    fromStatus: toolStatuses.schema.nullable(),
    toStatus: toolStatuses.schema.nullable(),
    fromPlace: placeKinds.schema.nullable(),
    fromPlaceId: rowId.nullable(),
    fromName: z.string(),
    toPlace: placeKinds.schema.nullable(),
    toPlaceId: rowId.nullable(),
    toName: z.string(),
    holderId: rowId.nullable(),
    holderName: z.string().nullable(),
    actorName: z.string(),
    orgId: rowId,
    orgName: z.string(),
    reason: returnReasons.schema.nullable(),
    value: money,
    charge: money,
    note: z.string(),
    occurredAt: instant,
    recordedAt: instant,
  }),
  columns: (col) => [
    col.number('id', { hidden: true }),
    col.time('occurredAt', { search: true, history: true }),
    col.choice('action', toolActions, { search: true, width: 96, unsorted: true }),
    col.text('productName', {
      search: true,
      width: 150,
      unsorted: true,
      pick: { field: 'productId', from: products.options },
    }),
    col.text('specification', { width: 150, unsorted: true }),
    col.number('quantity', { width: 80, unsorted: true }),
    col.text('fromName', { computed: true, width: 160 }),
    col.text('toName', { computed: true, width: 160 }),
    col.money('charge', { width: 96, unsorted: true }),
    col.text('holderName', {
      search: true,
      hidden: true,
      unsorted: true,
      pick: { field: 'holderId', from: lookups.users },
    }),
    col.text('orgName', { search: true, hidden: true, unsorted: true, pick: { field: 'orgId', from: lookups.orgs } }),
    col.text('actorName', { hidden: true, unsorted: true }),
    col.choice('reason', returnReasons, { hidden: true, unsorted: true }),
    col.choice('fromStatus', toolStatuses, { hidden: true, unsorted: true }),
    col.choice('toStatus', toolStatuses, { hidden: true, unsorted: true }),
    col.money('value', { hidden: true, unsorted: true }),
    col.text('note', { hidden: true, unsorted: true }),
    col.time('recordedAt', { hidden: true, unsorted: true }),
  ],
});

export const movements = { list: ledger, export: exportOf(ledger, 'cutter:movement:export') };
