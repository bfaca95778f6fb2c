import { users } from '@shared/system/users';
import { hashPassword } from '@server/core/auth/secrets';
import type { Reading } from '@server/core/context';
import { preparedWrite, read, write, type Endpoint } from '@server/core/endpoint';
import { removeUser } from './remove-user';
import { addUserWithHash, changeStatus, editUser, resetPassword, setRoles } from './user-changes';
import { userImportEndpoints } from './user-import';
import { roleChoices } from './user-roles';
import { userRows } from './user-rows';

async function withRoles(reading: Reading, id: number) {
  const user = await userRows.one(reading, id);
  const roleIds = user.roles.map(({ roleId }) => roleId);
  return { user, roleIds, roles: await roleChoices(reading, user.deptId, roleIds) };
}

/** Hashing takes a while, and every booking would wait for a transaction that did it. */
const withHash = async <Input extends { password: string }>(_: unknown, input: Input) => ({
  ...input,
  passwordHash: await hashPassword(input.password),
});

export const userEndpoints: Endpoint[] = [
  ...userRows.endpoints(users.export),
  read(users.get, async (reading, { id }) => {
    const { user, ...roles } = await withRoles(reading, id);
    return { data: user, ...roles, posts: [], postIds: [] };
  }),
  read(users.choices, async (reading, { deptId }) => ({ roles: await roleChoices(reading, deptId), posts: [] })),
  read(users.roles, (reading, { id }) => withRoles(reading, id)),

  preparedWrite(users.add, withHash, async (work, form) =>
    userRows.one(work, await addUserWithHash(work, form, form.passwordHash)),
  ),
  write(users.edit, async (work, form) => {
    await editUser(work, form);
    return userRows.one(work, form.userId);
  }),
  ...userImportEndpoints,
  write(users.changeStatus, changeStatus),
  preparedWrite(users.resetPassword, withHash, resetPassword),
  write(users.setRoles, setRoles),
  write(users.remove, async (work, { ids }) => {
    for (const id of new Set(ids)) await removeUser(work, id);
  }),
];
