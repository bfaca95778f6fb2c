import { contractsOf } from '../core/api/contracts';
import type { Permission } from '../core/permissions';

/** The lists that are searched by person or organization. */
const naming = [
  'cutter:alarm:list',
  'cutter:approval:list',
  'cutter:board:list',
  'cutter:cost:list',
  'cutter:count:list',
  'cutter:holding:list',
  'cutter:movement:list',
  'cutter:recipient:list',
  'cutter:record:list',
  'cutter:returns:list',
  'cutter:scrap:list',
  'cutter:storage:list',
  'cutter:workOrder:list',
] satisfies Permission[];

/** The pickers of people and organizations, for every page that has to name one. */
export const lookups = {
  orgs: contractsOf('org').options({
    path: '/system/dept/options',
    permission: [
      'system:device:list',
      'system:device:pair',
      'cutter:cabinet:list',
      'cutter:slot:list',
      'cutter:machine:list',
      'cutter:storeroom:list',
      'cutter:statement:list',
      'cutter:inventory:list',
      'kanban:wall:configure',
      'workorder:workorder:list',
      'production:order:list',
      ...naming,
    ],
    scope: 'organization',
    watches: ['org'],
  }),
  users: contractsOf('user').options({
    path: '/system/user/options',
    permission: [
      'cutter:tool:onBehalf',
      'cutter:discrepancy:resolve',
      'cutter:slot:bind',
      'cutter:stores:opening',
      'production:plan:add',
      'production:plan:edit',
      'production:output:onBehalf',
      ...naming,
    ],
    scope: 'organization',
    watches: ['user'],
  }),
};
