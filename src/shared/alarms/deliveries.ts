import * as z from 'zod';
import { choices, type ValueOf } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { instant, rowId, rowIds } from '../core/api/values';
import { alarmKinds } from './alarm-flow';

export const deliveryWays = choices('delivery.way', {
  console: 'blue',
  desktop: 'geekblue',
  email: 'purple',
  wecom: 'green',
  dingtalk: 'cyan',
});
export type DeliveryWay = ValueOf<typeof deliveryWays>;

/** The ways that leave the server, each through a channel that has to be set up. The others reach a user's account. */
export const channelWays = ['email', 'wecom', 'dingtalk'] as const satisfies DeliveryWay[];
export type ChannelWay = (typeof channelWays)[number];

export const reachesAccount = (way: DeliveryWay) => way === 'console' || way === 'desktop';

export const deliveryStatuses = choices('delivery.status', {
  waiting: 'gold',
  sending: 'blue',
  sent: 'green',
  failed: 'red',
});
export type DeliveryStatus = ValueOf<typeof deliveryStatuses>;

export const canSendAgain = ({ status }: { status: DeliveryStatus }) => status === 'failed' || status === 'waiting';

export const mailSecurities = choices('channel.security', { tls: 'green', starttls: 'green', none: 'orange' });
export type MailSecurity = ValueOf<typeof mailSecurities>;

const { list, exportOf, route } = contractsOf('delivery');

export const deliveryRow = z.object({
  id: rowId,
  /** Both are null for a test. */
  alarmId: rowId.nullable(),
  kind: alarmKinds.schema.nullable(),
  content: z.string(),
  notifier: z.string(),
  /** The user whom the recipient stands for, if any. */
  personId: rowId.nullable(),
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
