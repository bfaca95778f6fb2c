import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { permissionsOf } from '../core/api/route';
import { byId, flag, rowId } from '../core/api/values';
import { lookups } from './lookups';

/** Each of these already shows the names of all the people within its data scope, in a list or in a picker. */
export const seeingPeople = ['system:user:list', ...permissionsOf(lookups.users.permission)] as const;

/** A badge number signs a person in. Only the list of users and the counter tell whose it is, or that it is anyone's. */
export const readingBadges = ['system:user:list', 'cutter:tool:onBehalf'] as const;

/** What heads a person's page: one's own, or that of someone within the data scope of one of `seeingPeople`. */
export const personHeading = contractsOf('user').route({
  method: 'GET',
  path: '/system/user/heading/:id',
  internal: true,
  permission: 'signedIn',
  scope: 'factory',
  watches: ['user', 'org'],
  input: byId,
  output: z.object({
    id: rowId,
    name: z.string(),
    enabled: flag,
    /** Null for a caller whose lists do not name it. */
    orgName: z.string().nullable(),
    /** Without it, an empty list of their tools does not mean that they have none. */
    toolsInScope: z.boolean(),
  }),
});
