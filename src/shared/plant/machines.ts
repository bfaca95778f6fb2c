import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { importOf } from '../core/api/imports';
import { flag, optionalText, rowId, text } from '../core/api/values';
import { lookups } from '../system/lookups';

const { resource } = contractsOf('machine');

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
    note: z.string(),
    enabled: flag,
    version: z.int(),
  }),
  form: z.object({
    code: text(30),
    name: text(50),
    model: optionalText(50),
    orgId: rowId,
    note: optionalText(200),
    enabled: flag.prefault(true),
  }),
  columns: (col) => [
    col.text('code', { search: true }),
    col.text('name', { search: true, width: 180 }),
    col.text('orgName', { search: true, pick: { field: 'orgId', from: lookups.orgs } }),
    col.text('model', { search: true }),
    col.text('note', { width: 180 }),
    col.flag('enabled', { search: true }),
  ],
});

export const machineImport = importOf('machine', {
  path: '/cutter-tool/machine/import',
  permission: 'cutter:machine:import',
  scope: 'organization',
});
