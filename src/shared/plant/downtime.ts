import * as z from 'zod';
import { choices } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { instant, orKept, rowId, text } from '../core/api/values';
import { machineOptions } from './machines';

const { resource, route } = contractsOf('downtime');

export const downtimeKinds = choices('downtime.kind', { breakdown: 'volcano', planned: 'blue' });
export const downtimeStatuses = choices('downtime.status', {
  coming: 'blue',
  down: 'red',
  overdue: 'magenta',
  over: 'default',
});

export const longestDowntimeDays = 366;

export const downtimeForm = z.object({
  machineId: rowId,
  /** A breakdown lasts until the machine is reported back, and planned downtime ends by itself. Left out, what starts later is planned. */
  kind: orKept(downtimeKinds.schema),
  /** Left out, it is now. */
  startAt: orKept(instant),
  /** The planned or expected end. */
  endAt: instant,
  reason: text(200),
});

export const downtimes = resource({
  name: 'downtime',
  base: '/cutter-tool/downtime',
  permissions: 'cutter:downtime',
  scope: 'organization',
  watches: ['machine'],
  row: z.object({
    id: rowId,
    machineId: rowId,
    machineCode: z.string(),
    machineName: z.string(),
    kind: downtimeKinds.schema,
    status: downtimeStatuses.schema,
    startAt: instant,
    /** When the machine came back, or else when it is expected to. */
    endAt: instant,
    /** By the clock. While the machine is down, it counts to the expected end, or to now if that has passed. */
    hours: z.number(),
    reason: z.string(),
    actorName: z.string(),
    version: z.int(),
  }),
  form: downtimeForm,
  columns: (col) => [
    col.text('machineName', { search: true, pick: { field: 'machineId', from: machineOptions }, below: 'machineCode' }),
    col.text('machineCode', { hidden: true }),
    col.choice('status', downtimeStatuses, { search: true }),
    col.choice('kind', downtimeKinds, { search: true }),
    col.text('reason', { width: 200 }),
    col.time('startAt', { search: true }),
    col.time('endAt'),
    col.number('hours', { computed: true, width: 80 }),
    col.text('actorName', { hidden: true }),
  ],
});

/** Says that the machine is back in service: at `backAt`, or else now. */
export const endDowntime = route({
  method: 'POST',
  path: '/cutter-tool/downtime/:id/end',
  permission: 'cutter:downtime:edit',
  scope: 'organization',
  input: z.object({ id: rowId, backAt: orKept(instant) }),
  output: z.void(),
});
