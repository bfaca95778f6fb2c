import { enabledStatuses } from '@shared/core/api/choices';
import { anyText } from '@shared/core/api/values';
import { sexes } from '@shared/system/profile';
import { userImport, users } from '@shared/system/users';
import { hashPassword } from '@server/core/auth/secrets';
import type { Work } from '@server/core/context';
import { column } from '@server/core/imports/columns';
import { lookupOf, named, existingRecord, onlyMatch } from '@server/core/imports/lookup';
import { serveImport } from '@server/core/imports/serve-import';
import { changesTo, type Line } from '@server/core/imports/sheet';
import { translators } from '@server/core/translate';
import { orgColumn, orgLookup } from '../orgs/import-column';
import { requireFreeIdentity, requirePhone } from './accounts';
import { addUserWithHash, editUser } from './user-changes';
import { describedRoles } from './user-roles';

const form = users.add.input.shape;

const columns = {
  userName: column.code(form.userName, {
    required: true,
    aliases: ['登录名称', '登录账号', '用户名', '账号', '帳號', '工号', 'Login', 'User name'],
  }),
  nickName: column.text(form.nickName, { required: true, aliases: ['用户名称', '用户昵称', 'Name'] }),
  deptName: orgColumn({ required: true, field: 'deptId' }),
  roleNames: column.text(anyText(500), { field: 'roleIds', hint: 'roles', aliases: ['Role'] }),
  phonenumber: column.phone(form.phonenumber, {
    unique: true,
    aliases: ['手机号', '手机', '手機', '电话', 'Mobile', 'Phone number'],
  }),
  email: column.code(form.email, { unique: true, aliases: ['用户邮箱', '电子邮箱', 'E-mail'] }),
  badge: column.code(form.badge, { unique: true, aliases: ['工牌', '卡号', '卡號', 'Badge'] }),
  sex: column.choice(form.sex, sexes, { aliases: ['用户性别', 'Gender'], words: { M: '0', F: '1', 未知: '2' } }),
  status: column.choice(form.status, enabledStatuses, {
    aliases: ['账号状态', '帐号状态'],
    words: { 正常: '0', 禁用: '1' },
  }),
  remark: column.text(form.remark),
};

/** Reads a cell's roles by their names in any language, or by their codes. */
async function roleReader(work: Work) {
  const described = await Promise.all(Object.values(translators).map((t) => describedRoles({ ...work, t })));
  const roles = [...Map.groupBy(described.flat(), ({ roleId }) => roleId)].map(([id, all]) => ({
    id,
    names: all.flatMap(({ roleName, roleKey }) => [roleName, roleKey]),
  }));
  const byName = await lookupOf(roles, ({ names }) => names);

  return (line: Line<typeof columns>) => {
    const cell = line.values.roleNames;
    if (!cell) return undefined;
    const names = byName(cell).length > 0 ? [cell] : cell.split(/\s*[、,，;；/]\s*/).filter(Boolean);
    const ids = names.flatMap((name) => onlyMatch(line, 'roleNames', name, byName(name))?.id ?? []);
    return [...new Set(ids)].sort((a, b) => a - b);
  };
}

async function storedUsers({ tx }: Work) {
  const held = Map.groupBy(
    await tx.selectFrom('userRole').selectAll().orderBy('roleId').execute(),
    ({ userId }) => userId,
  );
  const all = await tx
    .selectFrom('user')
    .select(['id', 'userName', 'nickName', 'orgId as deptId', 'phone as phonenumber', 'email', 'badge', 'sex'])
    .select(['enabled as status', 'remark'])
    .execute();
  return all.map((user) => ({ ...user, roleIds: held.get(user.id)?.map(({ roleId }) => roleId) ?? [] }));
}

export const userImportEndpoints = serveImport(userImport, {
  name: 'user',
  list: users.list,
  columns,
  // Once for all the new users, since each hash takes a tenth of a second.
  prepare: async (_, { password }) => ({ passwordHash: password ? await hashPassword(password) : '' }),
  async apply(work, sheet, { passwordHash }) {
    const [orgs, rolesOf] = [await orgLookup(work.tx), await roleReader(work)];
    const byName = await lookupOf(await storedUsers(work), ({ userName }) => [userName]);

    for await (const line of sheet.lines) {
      const stored = existingRecord(sheet, line, 'userName', byName);
      if (stored)
        await line.attempt(() => work.scope.require({ orgId: stored.deptId, ownerId: stored.id }), 'userName');
      const org = named(line, 'deptName', orgs, stored?.deptId);
      if (org && !stored) await line.attempt(() => work.scope.require({ orgId: org.id }), 'deptName');
      const roleIds = rolesOf(line);
      const { phonenumber: phone, email, badge } = line.values;
      await line.attempt(() => requirePhone(work, phone, stored?.phonenumber), 'phonenumber');
      if (line.understood('userName'))
        for (const identity of [{ phone }, { email }, { badge }])
          await line.attempt(() => requireFreeIdentity(work, identity, stored?.id));
      if (!line.valid || !org) continue;

      const { deptName: _org, roleNames: _roles, ...fields } = line.valid;
      const given = { ...fields, deptId: org.id, roleIds };
      if (stored) {
        const { id: userId, userName, nickName, deptId } = stored;
        const changes = changesTo(stored, { ...given, userName });
        if (sheet.shouldUpdate(changes))
          await line.attempt(() => editUser(work, { userId, userName, nickName, deptId, ...changes }));
      } else {
        sheet.added += 1;
        await line.attempt(() => addUserWithHash(work, given, passwordHash));
      }
    }
    if (sheet.added > 0 && !passwordHash) sheet.note('noPassword', { total: sheet.added });
  },
});
