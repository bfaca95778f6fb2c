import * as z from 'zod';
import { choices, type ValueOf } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { byId, instant, nothing, optionalText, rowId, whole } from '../core/api/values';
import { machineOptions } from '../plant/machines';

const { route, list, exportOf } = contractsOf('call');

export const callKinds = choices('call.kind', { fault: 'red', material: 'orange', tool: 'blue', quality: 'purple' });
export type CallKind = ValueOf<typeof callKinds>;

export const callStatuses = choices('call.status', {
  waiting: 'red',
  answered: 'gold',
  resolved: 'green',
  withdrawn: 'default',
});
export type CallStatus = ValueOf<typeof callStatuses>;

const base = '/produce/call';
const watches = ['call'] as const;

const call = z.object({
  id: rowId,
  machineId: rowId,
  machineCode: z.string(),
  machineName: z.string(),
  kind: callKinds.schema,
  status: callStatuses.schema,
  note: z.string(),
  callerId: z.int(),
  callerName: z.string(),
  calledAt: instant,
  /** When it went higher. */
  escalatedAt: instant.nullable(),
  answererId: z.int().nullable(),
  answererName: z.string(),
  answeredAt: instant.nullable(),
});

/** A call that is waiting or answered. `minutes` have passed since it was made. */
export const openCall = call.extend({ minutes: z.int() });

const callList = list({
  name: 'call',
  path: `${base}/list`,
  permission: 'production:call:list',
  scope: 'organization',
  watches,
  internal: true,
  row: call.extend({
    orgId: rowId,
    orgName: z.string(),
    closerName: z.string(),
    closedAt: instant.nullable(),
    result: z.string(),
    /** Both count from the call, by the clock. */
    minutesToAnswer: z.number().nullable(),
    minutesToResolve: z.number().nullable(),
  }),
  columns: (col) => [
    col.text('machineName', { search: true, pick: { field: 'machineId', from: machineOptions }, below: 'machineCode' }),
    col.text('machineCode', { hidden: true }),
    col.text('orgName', { hidden: true }),
    col.choice('kind', callKinds, { search: true, width: 88 }),
    col.choice('status', callStatuses, { search: true, width: 104 }),
    col.time('calledAt', { search: true, below: 'callerName' }),
    col.text('callerName', { hidden: true }),
    col.text('note', { width: 170, below: 'result' }),
    col.text('result', { hidden: true }),
    col.text('answererName', { search: true, width: 100 }),
    col.number('minutesToAnswer'),
    col.number('minutesToResolve'),
    col.time('escalatedAt', { hidden: true }),
    col.time('answeredAt', { hidden: true }),
    col.time('closedAt', { hidden: true }),
    col.text('closerName', { hidden: true }),
  ],
});

/** Whoever works at a machine or answers calls. */
const onTheFloor = {
  permission: ['production:output:report', 'production:call:answer'],
  scope: 'serving',
  openTo: ['worker'],
  internal: true,
} as const;

const write = <Input extends z.ZodObject>(action: string, input: Input) =>
  ({ ...onTheFloor, method: 'POST', path: `${base}/:id/${action}`, input, output: z.void() }) as const;

export const calls = {
  list: callList,
  export: exportOf(callList, 'production:call:export'),
  /** Of the list's rows. A withdrawn call counts in none of the means. */
  figures: route({
    method: 'GET',
    path: `${base}/figures`,
    permission: 'production:call:list',
    scope: 'organization',
    watches,
    internal: true,
    input: callList.input,
    output: z.object({
      count: z.int(),
      escalated: z.int(),
      minutesToAnswer: z.number().nullable(),
      minutesToResolve: z.number().nullable(),
    }),
  }),
  open: route({
    ...onTheFloor,
    method: 'GET',
    path: `${base}/open`,
    watches,
    passive: true,
    input: nothing,
    output: z.object({
      mayAnswer: z.boolean(),
      /** One `isForMe` while it waits for an answer and the user is among those called. */
      calls: z.array(openCall.extend({ isForMe: z.boolean(), isMine: z.boolean(), answeredByMe: z.boolean() })),
    }),
  }),
  /** While the machine has an open call of this kind, that one is answered with, and takes the note. */
  raise: route({
    ...onTheFloor,
    method: 'POST',
    path: base,
    log: 'add',
    input: z.object({ machineId: rowId, kind: callKinds.schema, note: optionalText(200) }),
    output: z.object({ id: rowId, isNew: z.boolean(), told: z.array(z.string()) }),
  }),
  answer: route({ ...write('answer', byId), permission: 'production:call:answer' }),
  resolve: route(write('resolve', byId.extend({ result: optionalText(200) }))),
  withdraw: route(write('withdraw', byId)),
};

const roleIds = z.array(rowId).min(1).max(50);
const rule = z.object({ kind: callKinds.schema, roleIds, higherRoleIds: roleIds, minutes: whole(1, 480) });
const configuring = { path: `${base}/rules`, permission: 'production:call:configure', internal: true } as const;

/** For each kind of call, whose it is, and whose it becomes after `minutes` without an answer. */
export const callRules = {
  get: route({
    ...configuring,
    method: 'GET',
    scope: 'factory',
    watches,
    input: nothing,
    output: z.object({
      rules: z.array(rule.extend({ roleIds: z.array(rowId), higherRoleIds: z.array(rowId) })),
      roles: z.array(z.object({ id: rowId, name: z.string(), people: z.int(), mayAnswer: z.boolean() })),
    }),
  }),
  save: route({
    ...configuring,
    method: 'PUT',
    scope: 'organization',
    input: z.object({ rules: z.array(rule).min(1).max(callKinds.values.length) }),
    output: z.void(),
  }),
};
