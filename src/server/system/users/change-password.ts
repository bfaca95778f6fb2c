import { apiBase, type Parsed } from '@shared/api/route';
import { profile } from '@shared/system/profile';
import { digest, hashPassword, verifyPassword } from '@server/core/auth/secrets';
import { authenticate } from '@server/core/auth/sessions';
import type { Visit } from '@server/core/context';
import { findRow, lockRow, saveEdit } from '@server/core/db/rows';
import type { OpenEndpoint } from '@server/core/http/endpoint';
import { logOperation } from '@server/core/http/operation-log';
import { Refusal, found } from '@server/core/refusal';
import { countAttempt } from '../session/lockout';

const route = profile.changePassword;

async function changePassword({ services, client, now }: Visit, { oldPassword, newPassword }: Parsed<typeof route>) {
  const started = performance.now();
  const { database } = services;
  const actor = await authenticate(services, client.token, true);
  const { passwordHash: checkedHash } = found(await findRow(database.reader, 'user', actor.id));
  const correct = await verifyPassword(oldPassword, checkedHash);
  const passwordHash = await hashPassword(newPassword);

  const refusal = await database.write(async (tx) => {
    const counted = await countAttempt(tx, actor.userName.toLowerCase(), correct, now);
    const cause =
      counted?.key === 'account.error.wrongPassword'
        ? new Refusal('profile.error.wrongPassword', counted.params, { field: 'oldPassword' })
        : counted;

    if (!cause) {
      const user = await lockRow(tx, 'user', actor.id);
      // Hashing is slow and was done outside the transaction, so the password may have changed since.
      if (user.passwordHash !== checkedHash) throw new Refusal('common.error.stale');
      await saveEdit(tx, 'user', user, { passwordHash });
      await tx
        .deleteFrom('session')
        .where('userId', '=', user.id)
        .where('tokenHash', '!=', digest(client.token))
        .execute();
      await tx.deleteFrom('personalCode').where('userId', '=', user.id).execute();
    }
    const operation = { route, actor, url: apiBase + route.path, ip: client.ip, input: {}, at: now, started };
    await logOperation(tx, operation, cause);
    return cause;
  });
  if (refusal) throw refusal;
}

/** Not a `write`, whose refusal would roll back the count of wrong passwords. So it checks the token and logs by itself. */
export const changePasswordEndpoint: OpenEndpoint = {
  kind: 'open',
  route,
  handler: (visit, input) => changePassword(visit, input as Parsed<typeof route>),
};
