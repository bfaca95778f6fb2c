import { profile } from '@shared/system/profile';
import { digest, hashPassword, verifyPassword } from '@server/core/auth/secrets';
import type { Work } from '@server/core/context';
import { lockRow, saveEdit, findRow } from '@server/core/db/rows';
import { initialsOf } from '@server/core/db/text-search';
import { read, write, preparedWrite } from '@server/core/endpoint';
import { Refusal, found } from '@server/core/refusal';
import { countAttempt } from '../access/lockout';
import { copyPinKey, unlockPins } from '../access/pin-key';
import { endSessions } from '../access/sessions';
import { storeImage } from '../images';
import { describeUser, requireFreeIdentity, requirePhone, deleteAvatar } from './accounts';

/** The user's other windows follow through `rights`, and lists of users through `user`. */
function announce({ actor, changed }: Work) {
  for (const topic of ['rights', 'user'] as const) changed(topic, { orgId: actor.orgId, ownerId: actor.id });
}

const changePassword = preparedWrite(
  profile.changePassword,

  // A wrong old password counts towards the lockout, and a refusal inside the write would roll that count back.
  async ({ services, actor, ip, now }, { oldPassword, newPassword }) => {
    const { database, secretKey } = services;
    const user = found(await findRow(database.reader, 'user', actor.id));
    const { passwordHash: checkedHash, lastSignInIp } = user;
    const correct = await verifyPassword(oldPassword, checkedHash);
    const origin = { address: ip, isUsual: lastSignInIp === ip };
    const refusal = await database.write((tx) => countAttempt(tx, actor.userName.toLowerCase(), correct, now, origin));
    if (refusal?.key === 'account.error.wrongPassword')
      throw new Refusal('profile.error.wrongPassword', refusal.params, { field: 'oldPassword' });
    if (refusal) throw refusal;
    const passwordHash = await hashPassword(newPassword);
    const holdsCopy = await unlockPins(services, user, oldPassword);
    return { checkedHash, passwordHash, copy: holdsCopy ? await copyPinKey(secretKey, newPassword, passwordHash) : '' };
  },

  async (work, { checkedHash, passwordHash, copy }) => {
    const { tx, actor, client } = work;
    const user = await lockRow(tx, 'user', actor.id);
    if (user.passwordHash !== checkedHash) throw new Refusal('common.error.stale');
    await saveEdit(tx, 'user', user, { passwordHash, pinKeyCopy: user.pinKeyCopy && copy });
    await endSessions(work, user, 'passwordChanged', (eb) => eb('tokenHash', '!=', digest(client.token)));
  },
);

export const profileEndpoints = [
  changePassword,
  read(profile.get, async (reading) => {
    const data = await describeUser(reading);
    return { data, roleGroup: data.roles.map((role) => role.roleName).join(','), postGroup: '' };
  }),

  write(profile.edit, async (work, { nickName, ...given }) => {
    const user = await lockRow(work.tx, 'user', work.actor.id);
    const contact = { phone: given.phonenumber ?? user.phone, email: given.email ?? user.email };
    requirePhone(work, contact.phone, user.phone);
    await requireFreeIdentity(work, contact, user.id);
    const initials = await initialsOf(nickName);
    await saveEdit(work.tx, 'user', user, { ...contact, nickName, initials, sex: given.sex ?? user.sex });
    announce(work);
  }),

  write(profile.changeAvatar, async (work, { avatarfile }) => {
    const { tx, actor } = work;
    const user = await lockRow(tx, 'user', actor.id);
    const imgUrl = await storeImage(work, avatarfile);
    await saveEdit(tx, 'user', user, { avatar: imgUrl });
    await deleteAvatar(tx, user);
    announce(work);
    return { imgUrl };
  }),
];
