import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { optionalText, rowId, text } from '../core/api/values';

const { resource, options } = contractsOf('machineGroup');

/** Machines that can do the same work. A group is the whole factory's, but a caller sees only their own machines in it. */
export const machineGroups = resource({
  name: 'machineGroup',
  base: '/cutter-tool/machineGroup',
  permissions: 'cutter:machine',
  scope: 'organization',
  watches: ['machine'],
  row: z.object({
    id: rowId,
    name: z.string(),
    machineIds: z.array(rowId),
    machineNames: z.string(),
    note: z.string(),
    version: z.int(),
  }),
  form: z.object({
    name: text(50),
    /** A machine leaves the group that it was in. Left out, the group keeps its machines. */
    machineIds: z.array(rowId).max(1000).optional(),
    note: optionalText(200),
  }),
  columns: (col) => [
    col.text('name', { search: true, width: 200 }),
    col.text('machineNames', { computed: true, width: 520 }),
    col.text('note', { sparse: true, width: 200 }),
  ],
});

export const machineGroupOptions = options({
  path: '/cutter-tool/machineGroup/options',
  internal: true,
  permission: ['cutter:machine:list', 'production:part:list', 'production:order:change', 'production:oee:list'],
  scope: 'factory',
  watches: ['machine'],
});
