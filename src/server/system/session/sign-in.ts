import { session } from '@shared/system/session';
import { digest, verifyPassword } from '@server/core/auth/secrets';
import type { PublicContext, Services } from '@server/core/context';
import { lockRow, findRow } from '@server/core/db/rows';
import type { Db, Row, Tx } from '@server/core/db/schema';
import { open, write } from '@server/core/endpoint';
import { Refusal, found } from '@server/core/refusal';
import { loadUser } from '../access/actors';
import { countAttempt } from '../access/lockout';
import { unlockPins } from '../access/pin-key';
import { requireUnderRate } from '../access/rate-limit';
import { extendSession, openSession, sessionLifetime } from '../access/sessions';
import { logSignIn } from '../access/sign-in-log';
import { requireCaptcha } from './captcha';

async function findUser(db: Db, typed: string) {
  const users = db.selectFrom('user').selectAll();
  return (
    (await users.where('signInName', '=', typed.toLowerCase()).executeTakeFirst()) ??
    users.where('phone', '=', typed).executeTakeFirst()
  );
}

/** Tells those who are watching the online users or the sign-in log. */
const announce = ({ services }: PublicContext, user?: { id: number; orgId: number }) =>
  services.events.publish([{ topic: 'session', owner: { orgId: user?.orgId ?? null, ownerId: user?.id } }]);

async function admit(tx: Tx, context: Pick<PublicContext, 'client' | 'now'>, user: Row<'user'>) {
  const { client, now } = context;
  await logSignIn(tx, context, user, 'signedIn');
  await tx.updateTable('user').set({ lastSignInAt: now, lastSignInIp: client.ip }).where('id', '=', user.id).execute();
  return openSession(tx, user.id, client, now);
}

/** Gives the token of whoever has just founded the factory at this PC. No route calls it. */
export async function signInFounder(
  services: Services,
  { userName, password, userAgent }: { userName: string; password: string; userAgent: string },
) {
  const { database, clock } = services;
  const user = found(await findUser(database.reader, userName));
  const client = { ip: '127.0.0.1', userAgent, token: '' };
  const token = await database.write((tx) => admit(tx, { client, now: clock() }, user));
  await unlockPins(services, user, password);
  return token;
}

export const signInEndpoints = [
  open(session.signIn, async (context, input) => {
    const { services, client, now } = context;
    const { database } = services;
    await requireUnderRate(context, 'password');
    const user = await findUser(database.reader, input.username);
    const who = user ?? { userName: input.username };

    await requireCaptcha(context, input).catch(async (error: unknown) => {
      if (error instanceof Refusal) await database.write((tx) => logSignIn(tx, context, who, error));
      throw error;
    });
    const correct = await verifyPassword(input.password, user?.passwordHash);

    const outcome = await database.write(async (tx) => {
      // Checking a password is slow, and it may have been reset meanwhile.
      const unchanged = !!user && (await lockRow(tx, 'user', user.id)).passwordHash === user.passwordHash;
      const origin = { address: client.ip, isUsual: user?.lastSignInIp === client.ip };
      const refusal = await countAttempt(tx, who.userName.toLowerCase(), correct && unchanged, now, origin);
      // Only someone who knows the password learns that the account exists and is disabled.
      if (refusal || !user || !(await loadUser({ db: tx, modules: services.modules }, user.id))) {
        const cause = refusal ?? new Refusal('account.error.disabled');
        await logSignIn(tx, context, who, cause);
        return cause;
      }
      return admit(tx, context, user);
    });
    announce(context, user);
    if (outcome instanceof Refusal) throw outcome;
    await unlockPins(services, found(user), input.password);
    return { access_token: outcome, expires_in: sessionLifetime / 1000 };
  }),

  // It succeeds without a valid token too, so that a client can always finish signing out.
  open(session.signOut, async (context) => {
    const signedOut = await context.services.database.write(async (tx) => {
      const ended = await tx
        .deleteFrom('session')
        .where('tokenHash', '=', digest(context.client.token))
        .returning('userId')
        .executeTakeFirst();
      if (!ended) return undefined;
      const user = found(await findRow(tx, 'user', ended.userId));
      await logSignIn(tx, context, user, 'signedOut');
      return user;
    });
    if (signedOut) announce(context, signedOut);
  }),

  write(session.refresh, async ({ tx, client, now }) => {
    await extendSession(tx, client.token, now);
    return sessionLifetime / 1000;
  }),
];
