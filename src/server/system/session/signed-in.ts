import { everyPermission } from '@shared/core/permissions';
import { session } from '@shared/system/session';
import { isAdministrator } from '@server/core/auth/actor';
import { digest } from '@server/core/auth/secrets';
import type { Reading } from '@server/core/context';
import { read, write } from '@server/core/endpoint';
import { scopeFor } from '../access/data-scope';
import { issuePersonalCode } from '../access/personal-code';
import { describeUser } from '../users/accounts';
import { menuTree } from './menu-tree';

/** A fingerprint of all that decides which rows the user may read, and under which organizations they show. */
async function accessVersion({ db, actor }: Reading) {
  const tree = await db.selectFrom('org').select(['id', 'parentId', 'name']).orderBy('id').execute();
  const roles = [];
  for (const role of actor.roles) {
    const { key } = await scopeFor(db, { ...actor, roles: [role] }, 'signedIn');
    roles.push([key, [...role.permissions].sort()]);
  }
  return digest(JSON.stringify([actor.orgId, roles, tree]));
}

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
      accessVersion: await accessVersion(reading),
      factory: settings,
    };
  }),

  read(session.menu, menuTree),

  write(session.personalCode, issuePersonalCode),
];
