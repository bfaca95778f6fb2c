import { contractsOf } from '../api/contracts';

/** The pickers of people and organizations, for every page that has to name one. */
export const lookups = {
  orgs: contractsOf('org').options({
    path: '/system/dept/options',
    permission: ['cutter:cabinet:list', 'cutter:slot:list', 'cutter:movement:list', 'cutter:holding:list'],
    scope: 'organization',
    watches: ['org'],
  }),
  users: contractsOf('user').options({
    path: '/system/user/options',
    permission: ['cutter:tool:onBehalf', 'cutter:slot:bind', 'cutter:movement:list', 'cutter:holding:list'],
    scope: 'organization',
    watches: ['user'],
  }),
};
