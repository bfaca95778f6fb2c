import type { Work } from '@server/core/context';
import { saveEdit } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { clearLock } from './lockout';

/** Signs a user out everywhere, and withdraws the code that identifies them at a cabinet. */
export async function endSessions({ tx, changed }: Work, { id, orgId }: Row<'user'>) {
  await tx.deleteFrom('session').where('userId', '=', id).execute();
  await tx.deleteFrom('personalCode').where('userId', '=', id).execute();
  changed('session', { orgId, ownerId: id });
}

/** Whoever knew the old password is out, and whoever was locked out by guessing it can come in. */
export async function replacePassword(work: Work, user: Row<'user'>, passwordHash: string) {
  await saveEdit(work.tx, 'user', { id: user.id }, { passwordHash });
  await endSessions(work, user);
  await clearLock(work.tx, user.signInName);
  work.changed('user', { orgId: user.orgId, ownerId: user.id });
}
