import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { instant, rowId, rowIds } from '../core/api/values';
import { alarmKinds } from './alarm-flow';
import { deliveryStatuses, deliveryWays } from './delivery-ways';

const { list, exportOf, route } = contractsOf('delivery');

export const deliveryRow = z.object({
  id: rowId,
  /** Both are null for a test. */
  alarmId: rowId.nullable(),
  kind: alarmKinds.schema.nullable(),
  content: z.string(),
  notifier: z.string(),
  way: deliveryWays.schema,
  address: z.string(),
  status: deliveryStatuses.schema,
  /** Why the last try failed. */
  cause: z.string(),
  attempts: z.int(),
  at: instant,
  /** Set while another try is planned. */
  retryAt: instant.nullable(),
  sentAt: instant.nullable(),
});
export type DeliveryRow = z.input<typeof deliveryRow>;

const rows = list({
  name: 'delivery',
  path: '/cutter-tool/delivery/list',
  permission: 'cutter:delivery:list',
  scope: 'organization',
  watches: ['delivery'],
  row: deliveryRow,
  columns: (col) => [
    col.time('at', { search: true }),
    col.text('notifier', { search: true, width: 96 }),
    col.choice('way', deliveryWays, { search: true, width: 96 }),
    col.text('address', { hidden: true, width: 180 }),
    col.choice('kind', alarmKinds, { search: true, hidden: true }),
    col.text('content', { computed: true, width: 230 }),
    col.choice('status', deliveryStatuses, { search: true, width: 96 }),
    col.text('cause', { computed: true, width: 230 }),
    col.number('attempts', { width: 80 }),
    col.time('retryAt', { hidden: true }),
    col.time('sentAt', { hidden: true }),
  ],
});

export const deliveries = {
  list: rows,
  export: exportOf(rows, 'cutter:delivery:export'),
  retry: route({
    method: 'POST',
    path: '/cutter-tool/delivery/retry',
    permission: 'cutter:delivery:retry',
    scope: 'organization',
    input: z.object({ ids: rowIds }),
    output: z.void(),
  }),
};
