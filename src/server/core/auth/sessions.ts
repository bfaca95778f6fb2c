import { hour, minute } from '@shared/time';
import type { Client, Services } from '../context';
import type { Tx } from '../db/schema';
import { Refusal } from '../refusal';
import { loadUser, type Actor } from './actor';
import { digest, newToken } from './secrets';

export const sessionLifetime = 12 * hour;

export async function openSession(tx: Tx, userId: number, { ip, userAgent }: Client, now: number): Promise<string> {
  const token = newToken();
  await tx.deleteFrom('session').where('expiresAt', '<', now).execute();
  await tx
    .insertInto('session')
    .values({ tokenHash: digest(token), userId, ip, userAgent, createdAt: now, expiresAt: now + sessionLifetime })
    .execute();
  return token;
}

export async function extendSession(tx: Tx, token: string, now: number) {
  await tx
    .updateTable('session')
    .set({ expiresAt: now + sessionLifetime })
    .where('tokenHash', '=', digest(token))
    .execute();
}

/** Finds who is behind a token. With `extend`, the session's twelve hours start again. */
export async function authenticate({ database, clock, log }: Services, token: string, extend: boolean): Promise<Actor> {
  const now = clock();
  const session = await database.reader
    .selectFrom('session')
    .select(['userId', 'expiresAt'])
    .where('tokenHash', '=', digest(token))
    .where('expiresAt', '>', now)
    .executeTakeFirst();
  const actor = session && (await loadUser(database.reader, session.userId));
  if (!session || !actor) throw new Refusal('common.error.signedOut', {}, { code: 401 });

  // At most once a minute, so that reads stay reads. They also go on working when the disk is full.
  if (extend && session.expiresAt < now + sessionLifetime - minute) {
    await database
      .write((tx) => extendSession(tx, token, now))
      .catch((error: unknown) => log.warn(error, 'could not extend a session'));
  }
  return actor;
}
