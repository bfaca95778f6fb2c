import * as z from 'zod';
import { choices } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { instant, nothing, optionalText, rowId, text, version } from '../core/api/values';
import { machineStates, stateSources } from './machine-states';
import { machineOptions } from './machines';

const { route, list, exportOf } = contractsOf('machineState');

/** After one that has `lapsed`, the machine's state is unknown: nobody confirmed it, or a downtime came between. */
const spanStatuses = choices('machineState.status', { holds: 'blue', ended: 'default', lapsed: 'gold' });

const reading = { scope: 'organization', watches: ['machine', 'production'], internal: true } as const;
const mending = { method: 'POST', permission: 'cutter:downtime:edit', scope: 'organization', internal: true } as const;

const spans = list({
  ...reading,
  name: 'machineState',
  path: '/cutter-tool/machine-state/list',
  permission: 'cutter:downtime:list',
  row: z.object({
    id: rowId,
    version: z.int(),
    machineId: rowId,
    machineName: z.string(),
    state: machineStates.schema,
    status: spanStatuses.schema,
    source: stateSources.schema,
    startAt: instant,
    /** Null while it holds. */
    endAt: instant.nullable(),
    minutes: z.int(),
    reasonValue: z.string(),
    /** In the caller's language: a stop's reason, or what took the job off the machine. */
    reason: z.string(),
    note: z.string(),
    orderId: rowId.nullable(),
    orderCode: z.string().nullable(),
    actorName: z.string(),
    correctedBy: z.string(),
  }),
  columns: (col) => [
    col.text('machineName', { search: true, pick: { field: 'machineId', from: machineOptions } }),
    col.choice('state', machineStates, { search: true }),
    col.text('reason', { width: 180, computed: true, below: 'note' }),
    col.text('note', { hidden: true }),
    col.text('orderCode', { width: 120 }),
    col.time('startAt', { search: true }),
    col.time('endAt'),
    col.number('minutes', { computed: true, width: 80 }),
    col.choice('status', spanStatuses, { search: true }),
    col.choice('source', stateSources, { search: true, below: 'actorName' }),
    col.text('actorName', { hidden: true }),
    col.text('correctedBy', { hidden: true }),
  ],
});

export const machineStateLog = {
  list: spans,
  export: exportOf(spans, 'cutter:downtime:export'),
  reasons: route({
    ...mending,
    method: 'GET',
    path: '/cutter-tool/machine-state/reasons',
    scope: 'factory',
    input: nothing,
    output: z.array(z.object({ value: z.string(), label: z.string() })),
  }),
  /** For a stop, a fault or idle time. The reason decides whether it is then a stop or a fault. */
  giveReason: route({
    ...mending,
    path: '/cutter-tool/machine-state/:id/reason',
    input: z.object({ id: rowId, version, reason: text(100), note: optionalText(200) }),
    output: z.void(),
  }),
  /** Says when a state really ended. What follows is unknown until the next one, and its job leaves the machine. */
  end: route({
    ...mending,
    path: '/cutter-tool/machine-state/:id/end',
    input: z.object({ id: rowId, version, endAt: instant }),
    output: z.void(),
  }),
  /** The machines whose last state is a fault for which no downtime is recorded, so that the schedule still counts on them. */
  faults: route({
    ...reading,
    method: 'GET',
    path: '/cutter-tool/machine-state/faults',
    permission: 'cutter:downtime:add',
    passive: true,
    input: nothing,
    output: z.array(
      z.object({
        machineId: rowId,
        machineName: z.string(),
        startAt: instant,
        reason: z.string(),
        actorName: z.string(),
      }),
    ),
  }),
};
