import { sql, type ExpressionBuilder, type Expression, type SqlBool } from 'kysely';
import { day, hour, minute, smallCorrection } from '@shared/core/time';
import type { DeviceKind } from '@shared/system/pairing';
import type { RevocationCause } from '@shared/system/session';
import type { Actor } from '@server/core/auth/actor';
import { digest, newToken } from '@server/core/auth/secrets';
import { judgeClock } from '@server/core/clock-guard';
import type { Client, Services, Settings, Work } from '@server/core/context';
import { batches, saveEdit } from '@server/core/db/rows';
import type { Db, Tables, Tx, Row } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { loadUser, bestEffortWrite, actorOfKey, apiKeyPrefix, atCounter, deviceActor, findDevice } from './actors';
import { clearLock } from './lockout';

export const sessionLifetime = 12 * hour;

/** A session that has longer to run was opened under a clock that was ahead, and has ended. */
export const longestSession = sessionLifetime + smallCorrection;

export const idleSecondsAt = (kind: DeviceKind, settings: Settings) =>
  kind === 'terminal' ? settings.tabletIdleMinutes * 60 : settings.counterIdleSeconds;

/** The device signs a worker out itself. This is for when it cannot, and leaves room for typing that sends nothing. */
export const lifetimeAt = (kind: DeviceKind, settings: Settings) => idleSecondsAt(kind, settings) * 1000 + minute;

/** `at` is for a worker's session at a self-service counter or a tablet. */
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

const signedOut = (data?: { cause: RevocationCause }) => new Refusal('common.error.signedOut', {}, { code: 401, data });

const revocationOf = (db: Db, token: string) =>
  db.selectFrom('revokedSession').select('cause').where('tokenHash', '=', digest(token)).executeTakeFirst();

/** Finds who is behind a token: a user, a program or a paired device. With `extend`, a session's time starts again. */
export async function authenticate(services: Services, token: string, extend: boolean, ip?: string): Promise<Actor> {
  const { database, clock, log, modules } = services;
  if (token.startsWith(apiKeyPrefix)) {
    const actor = await actorOfKey(services, token, ip);
    if (!actor) throw signedOut();
    return actor;
  }
  const now = clock();
  const live = sql<Pick<Row<'session'>, 'userId' | 'expiresAt'> & { deviceKind: DeviceKind | null }>`
    select "userId", "expiresAt", (select kind from device where id = "deviceId") as "deviceKind" from session
    where "tokenHash" = ${digest(token)} and "expiresAt" > ${now} and "expiresAt" <= ${now + longestSession}`;
  const [session] = (await live.execute(database.reader)).rows;
  if (!session) {
    const device = await findDevice(services, token, ip);
    if (!device) throw signedOut(await revocationOf(database.reader, token));
    return deviceActor(services, device);
  }
  const user = await loadUser({ db: database.reader, modules }, session.userId);
  // They were disabled or deleted after the session was read.
  if (!user) throw signedOut(await revocationOf(database.reader, token));

  // Not at every call, so that reads stay reads.
  const [lifetime, pause] = session.deviceKind
    ? [lifetimeAt(session.deviceKind, await services.settings()), 10_000]
    : [sessionLifetime, minute];
  if (extend && session.expiresAt < now + lifetime - pause) {
    const extended = database.write((tx) => extendSession(tx, token, now, lifetime));
    await bestEffortWrite(log, 'could not extend a session', extended);
  }
  return session.deviceKind ? atCounter(services, user) : user;
}

/** A PC that slept through a holiday is still told why its session ended. */
const causeLifetime = 30 * day;

type SessionTest = (eb: ExpressionBuilder<Tables, 'session'>) => Expression<SqlBool>;

/** Ends those of a user's sessions that pass `which`, and keeps the cause for whoever holds their tokens. */
export async function revokeSessions(
  { tx, now, changed }: Work,
  { id, orgId }: Pick<Row<'user'>, 'id' | 'orgId'>,
  cause: RevocationCause,
  which: SessionTest = (eb) => eb.and([]),
) {
  const ended = await tx.deleteFrom('session').where('userId', '=', id).where(which).returning('tokenHash').execute();
  for (const rows of batches(ended.map(({ tokenHash }) => ({ tokenHash, cause, expiresAt: now + causeLifetime }))))
    await tx.insertInto('revokedSession').values(rows).execute();
  // Any change makes each event stream check its token again, which is how that console learns of it.
  changed('session', { orgId, ownerId: id });
}

/** Signs a user out, and withdraws the code that identifies them at a cabinet. */
export async function endSessions(work: Work, user: Row<'user'>, cause: RevocationCause, which?: SessionTest) {
  await revokeSessions(work, user, cause, which);
  await work.tx.deleteFrom('personalCode').where('userId', '=', user.id).execute();
}

/** Whoever knew the old password is out, and whoever was locked out by guessing it can come in. */
export async function replacePassword(work: Work, user: Row<'user'>, passwordHash: string) {
  await saveEdit(work.tx, 'user', { id: user.id }, { passwordHash, pinKeyCopy: '' });
  await endSessions(work, user, 'passwordReset');
  await clearLock(work.tx, user.signInName);
  work.changed('user', { orgId: user.orgId, ownerId: user.id });
}
