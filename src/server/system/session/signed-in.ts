import { inLanguage } from '@shared/core/i18n/languages';
import { everyPermission } from '@shared/core/permissions';
import { session } from '@shared/system/session';
import { isAdministrator } from '@server/core/auth/actor';
import type { Reading } from '@server/core/context';
import { read, write } from '@server/core/endpoint';
import { shownRoleName } from '../rights/role-names';
import { menuTree } from './menu-tree';
import { issuePersonalCode } from '../access/personal-code';

export async function describeUser({ db, actor, t }: Reading) {
  const user = await db
    .selectFrom('user')
    .innerJoin('org', 'org.id', 'user.orgId')
    .select(['user.id as userId', 'userName', 'nickName', 'avatar', 'user.phone as phonenumber', 'user.email', 'sex'])
    .select(['user.enabled as status', 'user.createdAt as createTime', 'org.id as deptId', 'org.name as deptName'])
    .where('user.id', '=', actor.id)
    .executeTakeFirstOrThrow();
  const roles = await db
    .selectFrom('role')
    .select(['id as roleId', 'key as roleKey', shownRoleName(t).as('roleName')])
    .where('id', 'in', [0, ...actor.roles.map(({ id }) => id)])
    .orderBy('sort')
    .orderBy('id')
    .execute();
  return { ...user, dept: user, roles, admin: isAdministrator(actor) };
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
      factory: settings,
    };
  }),

  read(session.menu, menuTree),

  read(session.dictionaryTypes, async ({ db, language }) => {
    const types = await db.selectFrom('dictType').selectAll().orderBy('id').execute();
    return types.map(({ id, type, nameZh, nameTw, nameEn, enabled }) => {
      return { dictId: id, dictType: type, dictName: inLanguage(language, nameZh, nameTw, nameEn), status: enabled };
    });
  }),

  write(session.personalCode, issuePersonalCode),
];
