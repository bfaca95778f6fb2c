import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { byId, instant, rowId, rowIds, text } from '../core/api/values';
import { lookups } from '../system/lookups';
import { alarmKinds, alarmStatuses, confirmStatuses } from './alarm-flow';
import { deliveryRow } from './deliveries';

const { list, exportOf, route } = contractsOf('alarm');

const alarmRow = z.object({
  id: rowId,
  kind: alarmKinds.schema,
  status: alarmStatuses.schema,
  confirmStatus: confirmStatuses.schema,
  /** In the reader's language. */
  content: z.string(),
  objectName: z.string(),
  orgId: rowId,
  orgName: z.string().nullable(),
  ownerId: rowId.nullable(),
  cabinetId: rowId.nullable(),
  slotId: rowId.nullable(),
  productId: rowId.nullable(),
  raisedAt: instant,
  endedAt: instant.nullable(),
  handledAt: instant.nullable(),
  handlerName: z.string(),
  result: z.string(),
  confirmedAt: instant.nullable(),
  confirmerName: z.string(),
});
export type AlarmRow = z.input<typeof alarmRow>;

const rows = list({
  name: 'alarm',
  path: '/cutter-tool/alarm/list',
  permission: 'cutter:alarm:list',
  scope: 'organization',
  watches: ['alarm'],
  row: alarmRow,
  filters: { cabinetId: rowId, slotId: rowId, productId: rowId },
  columns: (col) => [
    col.choice('kind', alarmKinds, { search: true }),
    col.choice('status', alarmStatuses, { search: true }),
    col.text('content', { computed: true, width: 360 }),
    col.time('raisedAt', { search: true }),
    col.choice('confirmStatus', confirmStatuses, { search: true, width: 96 }),
    col.text('objectName', { search: true, hidden: true, width: 160 }),
    col.text('orgName', { search: true, hidden: true, pick: { field: 'orgId', from: lookups.orgs } }),
    col.text('handlerName', { width: 96 }),
    col.text('result', { hidden: true, width: 200 }),
    col.time('handledAt', { hidden: true }),
    col.time('endedAt', { hidden: true }),
    col.text('confirmerName', { hidden: true }),
    col.time('confirmedAt', { hidden: true }),
  ],
});

export const alarms = {
  list: rows,
  export: exportOf(rows, 'cutter:alarm:export'),
  get: route({
    method: 'GET',
    path: '/cutter-tool/alarm/:id',
    permission: 'cutter:alarm:list',
    scope: 'organization',
    watches: ['alarm', 'delivery'],
    input: byId,
    output: alarmRow.extend({
      /** What `productId` and `ownerId` are called now. Null without one, or once it is deleted. */
      product: z.string().nullable(),
      ownerName: z.string().nullable(),
      deliveries: z.array(
        deliveryRow.pick({ id: true, notifier: true, personId: true, way: true, address: true, status: true }),
      ),
      /** For a wrong fill: who took from the slot between the wrong items' load and the report. */
      takers: z.array(z.object({ holderId: rowId, holderName: z.string(), quantity: z.int() })),
    }),
  }),
  handle: route({
    method: 'POST',
    path: '/cutter-tool/alarm/handle',
    permission: 'cutter:alarm:handle',
    scope: 'organization',
    input: z.object({ ids: rowIds, result: text(200) }),
    output: z.void(),
    log: 'edit',
  }),
  confirm: route({
    method: 'POST',
    path: '/cutter-tool/alarm/confirm',
    permission: 'cutter:alarm:confirm',
    scope: 'organization',
    input: z.object({ ids: rowIds }),
    output: z.void(),
    log: 'edit',
  }),
};
