import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { importOf } from '../core/api/imports';
import { anyText, byId, flag, instant, money, optionalText, price, rowId, searchText, text } from '../core/api/values';
import type { Permission } from '../core/permissions';
import { lookups } from '../system/lookups';
import { machineGroupOptions } from './machine-groups';

const { resource, options, route } = contractsOf('machine');

export const machines = resource({
  name: 'machine',
  base: '/cutter-tool/machine',
  permissions: 'cutter:machine',
  scope: 'organization',
  watches: ['machine', 'org'],
  row: z.object({
    id: rowId,
    code: z.string(),
    name: z.string(),
    model: z.string(),
    orgId: rowId,
    orgName: z.string(),
    groupId: rowId.nullable(),
    groupName: z.string(),
    /** Null unless it is down now. */
    downReason: z.string().nullable(),
    /** What an hour on it costs, or 0 for the factory's rate. */
    hourlyRate: money,
    note: z.string(),
    enabled: flag,
    version: z.int(),
  }),
  /** Words of its number, name or pinyin initials. */
  filters: { keyword: searchText },
  form: z.object({
    code: text(30),
    name: text(50),
    model: optionalText(50),
    orgId: rowId,
    /** A new name adds a group, and an empty one is none. Left out, the machine stays in its group. */
    groupName: anyText(50).nullish(),
    /** Null is 0. Left out, it stays as it is. */
    hourlyRate: price
      .nullable()
      .transform((fen) => fen ?? 0)
      .optional(),
    note: optionalText(200),
    enabled: flag.prefault(true),
  }),
  columns: (col) => [
    col.text('code', { search: true }),
    col.text('name', { search: true, width: 180 }),
    col.text('orgName', { search: true, pick: { field: 'orgId', from: lookups.orgs } }),
    col.text('model', { search: true }),
    col.text('groupName', { sparse: true, pick: { field: 'groupId', from: machineGroupOptions } }),
    col.money('hourlyRate', { sparse: true }),
    col.text('note', { width: 180 }),
    col.flag('enabled', { search: true }),
  ],
});

export const machineImport = importOf('machine', {
  path: '/cutter-tool/machine/import',
  permission: 'cutter:machine:import',
  scope: 'organization',
});

/** The pages that handle stock. Each may name a machine or a place. */
export const handlingStock = [
  'cutter:approval:list',
  'cutter:count:list',
  'cutter:inventory:list',
  'cutter:movement:list',
  'cutter:plan:list',
  'cutter:record:list',
  'cutter:refill:list',
  'cutter:regrind:list',
  'cutter:returns:list',
  'cutter:scrap:list',
  'cutter:slot:list',
  'cutter:statement:list',
  'cutter:storage:list',
  'cutter:storeroom:list',
  'cutter:stores:list',
  'cutter:tool:load',
  'cutter:tool:take',
  'cutter:workOrder:list',
] satisfies Permission[];

export const machineOptions = options({
  path: '/cutter-tool/machine/options',
  permission: [
    'cutter:machine:list',
    'cutter:calendar:list',
    'cutter:cost:list',
    'cutter:downtime:list',
    'production:oee:list',
    'production:plan:list',
    'production:output:list',
    'production:output:report',
    ...handlingStock,
  ],
  openTo: ['worker'],
  scope: 'serving',
  watches: ['machine'],
});

/** What heads a machine's page, for all who may choose it in a picker. */
export const machineHeading = route({
  method: 'GET',
  path: '/cutter-tool/machine/heading/:id',
  internal: true,
  permission: machineOptions.permission,
  scope: 'serving',
  watches: ['machine', 'org'],
  input: byId,
  output: z.object({
    id: rowId,
    code: z.string(),
    name: z.string(),
    enabled: flag,
    /** The downtime that it is in now. */
    down: z.object({ id: rowId, reason: z.string(), startAt: instant, endAt: instant }).nullable(),
    /** Its row in the list of machines, for a caller who sees it there. */
    listed: machines.get.output.nullable(),
  }),
});
