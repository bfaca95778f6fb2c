import { everyPermission } from '@shared/core/permissions';
import { session } from '@shared/system/session';
import { isAdministrator } from '@server/core/auth/actor';
import { read, write } from '@server/core/endpoint';
import { issuePersonalCode } from '../access/personal-code';
import { describeUser } from '../users/accounts';
import { menuTree } from './menu-tree';

export const signedInEndpoints = [
  read(session.info, async (reading) => {
    const { actor, settings } = reading;
    const permissions = isAdministrator(actor)
      ? [everyPermission]
      : [...new Set(actor.roles.flatMap((role) => [...role.permissions]))].sort();
    return {
      user: await describeUser(reading),
      roles: actor.roles.map((role) => role.key),
      permissions,
      factory: settings,
    };
  }),

  read(session.menu, menuTree),

  write(session.personalCode, issuePersonalCode),
];
