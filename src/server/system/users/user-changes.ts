import type { Parsed } from '@shared/core/api/route';
import type { InHandChoice, users } from '@shared/system/users';
import type { Work } from '@server/core/context';
import { requireNoHistory } from '@server/core/db/history';
import { chosenRow, lockRow, lockRows, requireVersion, saveEdit } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { initialsOf } from '@server/core/db/text-search';
import { hooksOf } from '@server/core/module';
import { Refusal } from '@server/core/refusal';
import { endSessions, replacePassword } from '../access/sessions';
import { keepingAnAdministrator, requireMayManage } from '../rights/grants';
import { insertUser, requireFreeIdentity, requirePhone, deleteAvatar } from './accounts';
import { managesOutsiders } from './outsiders';
import { replaceRoles, requireGrantable, requireUsable } from './user-roles';

type User = Row<'user'>;
type UserForm = Omit<Parsed<typeof users.add>, 'password'>;

const isSelf = ({ actor }: Work, userId: number) => actor.kind === 'user' && actor.id === userId;

/** Locks a user who is within the caller's scope and has no rights beyond theirs. */
export async function managedUser(work: Work, id: number): Promise<User> {
  const user = await lockRow(work.tx, 'user', id);
  work.scope.require({ orgId: user.orgId, ownerId: id });
  if (!isSelf(work, id)) await requireMayManage(work, user);
  if (user.supplierId && !managesOutsiders(work))
    throw new Refusal('grant.error.outranked', { name: user.nickName }, { code: 403 });
  return user;
}

/** Every change to an existing user's details, status or roles goes through here. */
const changeUser = (work: Work, id: number, change: (user: User) => Promise<void>) =>
  keepingAnAdministrator(work, async () => {
    const user = await managedUser(work, id);
    await change(user);
    work.changed('user', { orgId: user.orgId, ownerId: id });
    work.changed('rights', { orgId: user.orgId, ownerId: id });
  });

async function requireOrg({ tx, scope }: Work, orgId: number) {
  scope.require({ orgId });
  await chosenRow(tx, 'org', orgId, 'deptId');
}

/** Undefined leaves a column as it is, or at its default. */
const columnsOf = (form: UserForm) => ({
  orgId: form.deptId,
  userName: form.userName,
  nickName: form.nickName,
  phone: form.phonenumber ?? undefined,
  email: form.email ?? undefined,
  sex: form.sex ?? undefined,
  badge: form.badge ?? undefined,
  enabled: form.status ?? undefined,
  remark: form.remark ?? undefined,
});

async function signOutDisabled(work: Work, user: User) {
  if (isSelf(work, user.id)) throw new Refusal('user.error.disableSelf', {}, { field: 'status' });
  await endSessions(work, user, 'disabled');
}

/** After the user has been saved, so that nothing can be handed back to them. */
async function settleInHand(work: Work, id: number, choices: readonly InHandChoice[] | null | undefined) {
  if (!choices?.length) return;
  const user = await lockRow(work.tx, 'user', id);
  if (user.enabled) throw new Refusal('user.error.stillEnabled', {}, { field: 'status' });
  for (const hook of hooksOf(work, 'settleDisabledUser')) await hook(work, user, choices);
}

/** With an empty hash, no password signs them in. */
export async function addUserWithHash(work: Work, form: UserForm, passwordHash: string): Promise<number> {
  const roleIds = [...new Set(form.roleIds)];
  requirePhone(work, form.phonenumber ?? undefined);
  await requireOrg(work, form.deptId);
  await requireUsable(work, roleIds);
  await requireGrantable(work, roleIds, form.deptId);
  const { supplierId } = form;
  if (supplierId) {
    if (!managesOutsiders(work))
      throw new Refusal('user.error.cannotAddOutsider', {}, { code: 403, field: 'supplierId' });
    // Locked, so that disabling the supplier finds this user.
    await lockRows(work.tx, 'supplier', [supplierId]);
    await chosenRow(work.tx, 'supplier', supplierId, 'supplierId');
  }
  return insertUser(work, { ...columnsOf(form), supplierId, passwordHash }, roleIds);
}

export const editUser = (work: Work, { userId: id, version, inHand, ...form }: Parsed<typeof users.edit>) =>
  changeUser(work, id, async (user) => {
    requireVersion(user, version);
    if (form.deptId !== user.orgId) await requireOrg(work, form.deptId);
    if (form.status === 0) await signOutDisabled(work, user);
    const columns = columnsOf(form);
    requirePhone(work, columns.phone, user.phone);
    await requireFreeIdentity(work, columns, id);
    await replaceRoles(work, user, form.roleIds, form.deptId);
    const awaitsApproval = form.status ? 0 : user.awaitsApproval;
    const derived = { signInName: form.userName.toLowerCase(), initials: await initialsOf(form.nickName) };
    await saveEdit(work.tx, 'user', user, { ...columns, ...derived, awaitsApproval });
    await settleInHand(work, id, inHand);
    work.changed('user', { orgId: form.deptId, ownerId: id });
  });

export const changeStatus = (work: Work, { userId, status: enabled, inHand }: Parsed<typeof users.changeStatus>) =>
  changeUser(work, userId, async (user) => {
    if (!enabled) await signOutDisabled(work, user);
    await saveEdit(work.tx, 'user', user, { enabled, awaitsApproval: 0 });
    await settleInHand(work, userId, inHand);
  });

export const setRoles = (work: Work, { userId, roleIds }: Parsed<typeof users.setRoles>) =>
  changeUser(work, userId, async (user) => {
    await replaceRoles(work, user, roleIds, user.orgId);
    // A form that was opened earlier would put the old roles back, so it has to go stale.
    await saveEdit(work.tx, 'user', user, {});
  });

export async function resetPassword(work: Work, { userId, passwordHash }: { userId: number; passwordHash: string }) {
  const user = await managedUser(work, userId);
  // Or anyone who found a window unattended could take the account without knowing its password.
  if (isSelf(work, userId)) throw new Refusal('user.error.resetSelf');
  await replacePassword(work, user, passwordHash);
}

declare module '@server/core/module' {
  interface Hooks {
    /** Refuses, saying what to settle first, while the user still has something in hand. */
    beforeRemoveUser: (work: Work, user: Row<'user'>) => Promise<void>;
    /** Returns or passes on what a disabled user has in hand, as chosen. It checks the actor's rights to do so. */
    settleDisabledUser: (work: Work, user: Row<'user'>, choices: readonly InHandChoice[]) => Promise<void>;
  }
}

const mostListed = 10;

/** The first few of the things that a refusal names. */
export const shortList = ({ t }: Work, items: string[]) =>
  (items.length > mostListed ? [...items.slice(0, mostListed), '…'] : items).join(t('common.separator'));

/** Only an account that has left no history can go. Any other is disabled instead. */
export const removeUser = (work: Work, id: number, version?: number) =>
  keepingAnAdministrator(work, async () => {
    const { tx } = work;
    const user = await managedUser(work, id);
    requireVersion(user, version);
    const name = user.nickName;
    if (isSelf(work, id)) throw new Refusal('user.error.removeSelf');
    for (const hook of hooksOf(work, 'beforeRemoveUser')) await hook(work, user);
    await requireNoHistory(work, 'user', { id, name });

    await endSessions(work, user, 'deleted');
    await deleteAvatar(tx, user);
    await tx.deleteFrom('user').where('id', '=', id).execute();
    work.changed('user', { orgId: user.orgId, ownerId: id });
  });
