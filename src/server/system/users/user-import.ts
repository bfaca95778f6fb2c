import { enabledStatuses } from '@shared/core/api/choices';
import { anyText } from '@shared/core/api/values';
import { sexes } from '@shared/system/profile';
import { userImport, users } from '@shared/system/users';
import { hashPassword } from '@server/core/auth/secrets';
import type { Work } from '@server/core/context';
import { standsForNothing } from '@server/core/excel/tidy';
import { column, noteColumn } from '@server/core/imports/columns';
import { lookupOf, existingRecord, onlyMatch } from '@server/core/imports/lookup';
import { serveImport } from '@server/core/imports/serve-import';
import { changesTo, withPauses, type Line } from '@server/core/imports/sheet';
import { translators } from '@server/core/translate';
import { orgColumn, orgReader } from '../orgs/import-column';
import { requireFreeIdentity, requirePhone } from './accounts';
import { rolesByTitle, type Titled } from './job-titles';
import { addUserWithHash, editUser } from './user-changes';
import { describedRoles } from './user-roles';

const form = users.add.input.shape;

const columns = {
  userName: column.code(form.userName, {
    required: true,
    aliases: `登录名称, 登录账号, 登录名, 登入帐号, 用户名, 用户账号, Login, Login name, User name, 工号, 员工工号,
      员工编号, 员工编码, 员工代号, 员工号, 人员编码, 人员编号, 职员代码, 职员编码, 职工号, 职工编号, Employee ID,
      Employee No, Employee number, Employee code, Employee #, Emp ID, Emp No, Staff ID, Staff No, Staff number,
      Personnel number, Clock No, 账号, 帐号, User ID, 编号, 编码, 代码, ID`,
  }),
  nickName: column.text(form.nickName, {
    required: true,
    aliases: `员工姓名, 人员姓名, 职员姓名, 中文姓名, 员工名称, 人员名称, 职员名称, 用户名称, 用户昵称, 名称,
      Employee name, Staff name, Name, Employee`,
  }),
  deptName: orgColumn({ field: 'deptId' }),
  roleNames: column.text(anyText(500), { field: 'roleIds', hint: 'roles', aliases: '角色名称, Role' }),
  jobTitle: column.text(anyText(100), {
    hint: 'jobTitle',
    aliases: '岗位名称, 就任岗位, 工种, 职位, 职位名称, 职务, 职称, Position, Job, Post, Title',
  }),
  phonenumber: column.phone(form.phonenumber, {
    unique: true,
    aliases: `手机号, 手机, 移动电话, 行动电话, Mobile, Mobile number, Mobile phone, Mobile No, Cell phone, 联系电话,
      联络电话, 电话, Phone number`,
  }),
  email: column.code(form.email, {
    unique: true,
    aliases: '用户邮箱, 电子邮箱, 电子邮件, 电子信箱, 邮箱地址, E-mail, Email address, E-mail address',
  }),
  badge: column.code(form.badge, {
    unique: true,
    aliases: `工牌, IC卡号, ID卡号, 卡号, 员工卡号, 工卡号, 工卡, IC卡, 门禁卡号, 考勤卡号, 感应卡号, Badge, Badge No,
      Badge ID, Badge #, Card number, Card No, Card ID, Card, RFID`,
  }),
  sex: column.choice(form.sex, sexes, { aliases: '用户性别, Gender', words: { M: '0', F: '1', 未知: '2' } }),
  status: column.choice(form.status, enabledStatuses, {
    aliases: '账号状态, 帐号状态, 在职状态, 员工状态, 人员状态, 雇佣状态, Employment status',
    words: Object.fromEntries([
      ...['正常', '在职', '在職', '正式', '试用', '試用', '试用期', '試用期', 'Active'].map((word) => [word, '0']),
      ...['禁用', '离职', '離職', '已离职', '已離職', '退休', 'Inactive', 'Terminated'].map((word) => [word, '1']),
    ]) as Record<string, string>,
  }),
  remark: noteColumn(form.remark),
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
  // Once for all the new users, since each hash takes a tenth of a second. A preview needs only to know that there is one.
  prepare: async (_, { password }, _lines, isPreview) => ({
    hasPassword: !!password,
    passwordHash: password && !isPreview ? await hashPassword(password) : '',
  }),
  async apply(caller, sheet, { hasPassword, passwordHash }) {
    const { work, home, orgOf, noteCreated } = await orgReader(caller, sheet, 'deptName', userImport.upload);
    const rolesOf = await roleReader(work);
    const byName = await lookupOf(await storedUsers(work), ({ userName }) => [userName]);

    const people = [];
    const titled: Titled<typeof columns>[] = [];
    // An export has them. Imported as staff, they would see the factory's data.
    const supplierRole = new Set<string | undefined>(Object.values(translators).map((t) => t('user.supplierRole')));
    const outsiders: number[] = [];
    for await (const line of sheet.lines) {
      if (supplierRole.has(line.values.roleNames)) {
        outsiders.push(line.number);
        continue;
      }
      const stored = existingRecord(sheet, line, 'userName', byName);
      if (stored)
        await line.attempt(() => work.scope.require({ orgId: stored.deptId, ownerId: stored.id }), 'userName');
      const orgId = (await orgOf(line, stored && { orgId: stored.deptId })) ?? stored?.deptId ?? home;
      if (!stored) await line.attempt(() => work.scope.require({ orgId }), 'deptName');
      people.push({ line, stored, orgId, listed: rolesOf(line) });

      // A job title never takes the place of roles that someone has been given.
      const { jobTitle: title, roleNames, deptName: orgName = '' } = line.values;
      const needsRole = !roleNames && (!stored || (sheet.updates && stored.roleIds.length === 0));
      if (needsRole && title && !standsForNothing.test(title) && line.understood('userName', 'deptName'))
        titled.push({ line, title, orgId, orgName });
    }
    const titleRoles = await rolesByTitle(work, sheet, titled);

    for await (const { line, stored, orgId, listed } of withPauses(people)) {
      const { phonenumber: phone, email, badge, jobTitle } = line.values;
      await line.attempt(() => requirePhone(work, phone, stored?.phonenumber), 'phonenumber');
      if (line.understood('userName'))
        for (const identity of [{ phone }, { email }, { badge }])
          await line.attempt(() => requireFreeIdentity(work, identity, stored?.id));
      if (!line.valid) continue;

      const role = titleRoles.get(line);
      if (role) line.shown.jobTitle = `${jobTitle} → ${role.roleName}`;
      const { deptName: _org, roleNames: _roles, jobTitle: _title, ...fields } = line.valid;
      const given = { ...fields, deptId: orgId, roleIds: role ? [role.roleId] : listed };
      if (stored) {
        const { id: userId, userName, nickName, deptId } = stored;
        const changes = changesTo(stored, { ...given, userName });
        if (sheet.shouldUpdate(changes, line))
          await line.attempt(() => editUser(work, { userId, userName, nickName, deptId, ...changes }));
      } else {
        sheet.add(line);
        await line.attempt(() => addUserWithHash(work, given, passwordHash));
      }
    }
    noteCreated();
    sheet.noteNames('outsiders', outsiders);
    if (sheet.added > 0 && !hasPassword) sheet.note('noPassword', { total: sheet.added });
  },
});
