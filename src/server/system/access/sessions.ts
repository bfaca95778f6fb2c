import { sql } from 'kysely';
import { hour, minute, smallCorrection } from '@shared/core/time';
import type { Actor } from '@server/core/auth/actor';
import { digest, newToken } from '@server/core/auth/secrets';
import { judgeClock } from '@server/core/clock-guard';
import type { Client, Services, Settings, Work } from '@server/core/context';
import { saveEdit } from '@server/core/db/rows';
import type { Tx, Row } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { loadUser, bestEffortWrite, actorOfKey, apiKeyPrefix, atCounter, deviceActor, findDevice } from './actors';
import { clearLock } from './lockout';

export const sessionLifetime = 12 * hour;

/** A session that has longer to run was opened under a clock that was ahead, and has ended. */
export const longestSession = sessionLifetime + smallCorrection;

/** The counter signs a worker out itself. This is for when it cannot, and leaves room for typing that sends nothing. */
export const counterLifetime = ({ counterIdleSeconds }: Settings) => counterIdleSeconds * 1000 + minute;

/** `at` is for a worker's session at a self-service counter. */
export async function openSession(
  tx: Tx,
  userId: number,
  { ip, userAgent }: Client,
  now: number,
  at?: { deviceId: number; lifetime: number },
): Promise<string> {
  const token = newToken();
  const expiresAt = now + (at?.lifetime ?? sessionLifetime);
  if (!(await judgeClock(tx, now)).trouble) await tx.deleteFrom('session').where('expiresAt', '<', now).execute();
  await tx
    .insertInto('session')
    .values({ tokenHash: digest(token), userId, ip, userAgent, createdAt: now, expiresAt, deviceId: at?.deviceId })
    .execute();
  return token;
}

export async function extendSession(tx: Tx, token: string, now: number, lifetime = sessionLifetime) {
  await tx
    .updateTable('session')
    .set({ expiresAt: now + lifetime })
    .where('tokenHash', '=', digest(token))
    .execute();
}

const signedOut = () => new Refusal('common.error.signedOut', {}, { code: 401 });

/** Finds who is behind a token: a user, a program or a paired device. With `extend`, a session's time starts again. */
export async function authenticate(services: Services, token: string, extend: boolean, ip?: string): Promise<Actor> {
  const { database, clock, log, modules } = services;
  if (token.startsWith(apiKeyPrefix)) {
    const actor = await actorOfKey(services, token, ip);
    if (!actor) throw signedOut();
    return actor;
  }
  const now = clock();
  const live = sql<Pick<Row<'session'>, 'userId' | 'deviceId' | 'expiresAt'>>`
    select "userId", "deviceId", "expiresAt" from session
    where "tokenHash" = ${digest(token)} and "expiresAt" > ${now} and "expiresAt" <= ${now + longestSession}`;
  const [session] = (await live.execute(database.reader)).rows;
  if (!session) {
    const device = await findDevice(services, token, ip);
    if (!device) throw signedOut();
    return deviceActor(services, device);
  }
  const user = await loadUser({ db: database.reader, modules }, session.userId);
  if (!user) throw signedOut();

  // Not at every call, so that reads stay reads.
  const [lifetime, pause] = session.deviceId
    ? [counterLifetime(await services.settings()), 10_000]
    : [sessionLifetime, minute];
  if (extend && session.expiresAt < now + lifetime - pause) {
    const extended = database.write((tx) => extendSession(tx, token, now, lifetime));
    await bestEffortWrite(log, 'could not extend a session', extended);
  }
  return session.deviceId ? atCounter(services, user) : user;
}

/** Signs a user out everywhere, and withdraws the code that identifies them at a cabinet. */
export async function endSessions({ tx, changed }: Work, { id, orgId }: Row<'user'>) {
  await tx.deleteFrom('session').where('userId', '=', id).execute();
  await tx.deleteFrom('personalCode').where('userId', '=', id).execute();
  changed('session', { orgId, ownerId: id });
}

/** Whoever knew the old password is out, and whoever was locked out by guessing it can come in. */
export async function replacePassword(work: Work, user: Row<'user'>, passwordHash: string) {
  await saveEdit(work.tx, 'user', { id: user.id }, { passwordHash, pinKeyCopy: '' });
  await endSessions(work, user);
  await clearLock(work.tx, user.signInName);
  work.changed('user', { orgId: user.orgId, ownerId: user.id });
}
