import { profile } from '@shared/system/profile';
import { digest, hashPassword, verifyPassword } from '@server/core/auth/secrets';
import { findRow, lockRow, saveEdit } from '@server/core/db/rows';
import { preparedWrite } from '@server/core/endpoint';
import { Refusal, found } from '@server/core/refusal';
import { countAttempt } from '../access/lockout';

export const changePasswordEndpoint = preparedWrite(
  profile.changePassword,

  // A wrong old password counts towards the lockout, and a refusal inside the write would roll that count back.
  async ({ services: { database }, actor, ip, now }, { oldPassword, newPassword }) => {
    const { passwordHash: checkedHash, lastSignInIp } = found(await findRow(database.reader, 'user', actor.id));
    const correct = await verifyPassword(oldPassword, checkedHash);
    const origin = { address: ip, isUsual: lastSignInIp === ip };
    const refusal = await database.write((tx) => countAttempt(tx, actor.userName.toLowerCase(), correct, now, origin));
    if (refusal?.key === 'account.error.wrongPassword')
      throw new Refusal('profile.error.wrongPassword', refusal.params, { field: 'oldPassword' });
    if (refusal) throw refusal;
    return { checkedHash, passwordHash: await hashPassword(newPassword) };
  },

  async ({ tx, actor, client, changed }, { checkedHash, passwordHash }) => {
    const user = await lockRow(tx, 'user', actor.id);
    if (user.passwordHash !== checkedHash) throw new Refusal('common.error.stale');
    await saveEdit(tx, 'user', user, { passwordHash });
    await tx
      .deleteFrom('session')
      .where('userId', '=', user.id)
      .where('tokenHash', '!=', digest(client.token))
      .execute();
    await tx.deleteFrom('personalCode').where('userId', '=', user.id).execute();
    changed('session', { orgId: user.orgId, ownerId: user.id });
  },
);
