import { defaultLanguage, inLanguage } from '@shared/i18n/languages';
import type { MessageKey, Translate } from '@shared/i18n/messages';
import { everyPermission } from '@shared/permissions';
import { session } from '@shared/system/session';
import { minute } from '@shared/time';
import { isAdministrator, type HeldRole } from '@server/core/auth/actor';
import { digest, newToken } from '@server/core/auth/secrets';
import type { Reading } from '@server/core/context';
import { read, write } from '@server/core/http/endpoint';
import { translators } from '@server/core/translate';
import { menuTree } from './menu-tree';

const personalCodeLifetime = 2 * minute;

/** A ready role goes by its name in the reader's language, until an administrator renames it. */
function roleName({ key, name }: HeldRole, t: Translate) {
  const ready = `role.ready.${key}` as MessageKey;
  return name === translators[defaultLanguage](ready) ? t(ready) : name;
}

export async function describeUser({ db, actor, t }: Reading) {
  const user = await db
    .selectFrom('user')
    .innerJoin('org', 'org.id', 'user.orgId')
    .select(['user.id as userId', 'userName', 'nickName', 'avatar', 'user.phone as phonenumber', 'user.email', 'sex'])
    .select(['user.enabled as status', 'user.createdAt as createTime', 'org.id as deptId', 'org.name as deptName'])
    .where('user.id', '=', actor.id)
    .executeTakeFirstOrThrow();
  const roles = actor.roles.map((role) => ({ roleId: role.id, roleName: roleName(role, t), roleKey: role.key }));
  return { ...user, dept: user, roles, admin: isAdministrator(actor) };
}

export const signedInEndpoints = [
  read(session.info, async (reading) => {
    const { actor, settings } = reading;
    const permissions = isAdministrator(actor)
      ? [everyPermission]
      : [...new Set(actor.roles.flatMap((role) => [...role.permissions]))];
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

  write(session.personalCode, async ({ tx, actor, now }) => {
    const code = `U:${newToken(18)}`;
    const values = { codeHash: digest(code), expiresAt: now + personalCodeLifetime };
    await tx
      .insertInto('personalCode')
      .values({ userId: actor.id, ...values })
      .onConflict((conflict) => conflict.column('userId').doUpdateSet(values))
      .execute();
    return { code, expires_in: personalCodeLifetime / 1000 };
  }),
];
