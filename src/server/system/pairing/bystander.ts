// Someone who identifies themselves at another's screen or at a cabinet, without signing in. The rules on PINs and wrong
// tries are those of a self-service counter.
import { asScanned } from '@shared/core/scan-text';
import { isPin } from '@shared/system/pairing';
import { digest, verifyPassword } from '@server/core/auth/secrets';
import type { Client, Reading, Services } from '@server/core/context';
import { lockRow } from '@server/core/db/rows';
import type { Row, Tx } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { loadUser } from '../access/actors';
import { countAttempt, lockedNames } from '../access/lockout';
import { logSignIn } from '../access/sign-in-log';
import { holderOf, pinLockOf } from './badge';
import { guessesAt, isNumber } from './guesses';

/** The count of wrong tries at one place. */
export type Tries = (tx: Tx) => Promise<{ pause: Refusal | undefined; countWrong: () => Promise<unknown> }>;

type Context = Reading & { client: Pick<Client, 'ip' | 'token'> };

/** A self-service counter has its own count. Elsewhere they count against whoever is signed in. */
const triesAtScreen =
  ({ actor, client, now }: Context): Tries =>
  async (tx) => {
    const sessions = tx.selectFrom('session').select('deviceId');
    const deviceId = (await sessions.where('tokenHash', '=', digest(client.token)).executeTakeFirst())?.deviceId;
    if (deviceId) {
      const { pause, counted } = guessesAt(await lockRow(tx, 'device', deviceId), now);
      return { pause, countWrong: () => tx.updateTable('device').set(counted).where('id', '=', deviceId).execute() };
    }
    await lockRow(tx, 'user', actor.id);
    // No sign-in name has capitals, so this one is nobody's.
    const name = `BYSTANDERS ${actor.id}`;
    const pause = (await lockedNames(tx, now)).has(name) ? new Refusal('device.error.pausedForYou') : undefined;
    return { pause, countWrong: () => countAttempt(tx, name, false, now) };
  };

/** Gives the step that counts the try, since checking a secret is too slow for a transaction. */
async function checkSecret({ secretKey }: Services, { client, now }: Context, user: Row<'user'>, secret: string) {
  const pinHash = isPin(asScanned(secret)) && secretKey.pins.decrypt(user.pinHash);
  const isRightPin = !!pinHash && (await verifyPassword(asScanned(secret), pinHash));
  const correct = isRightPin || (await verifyPassword(secret, user.passwordHash));
  const origin = { address: client.ip, isUsual: user.lastSignInIp === client.ip };
  return async (tx: Tx) => {
    const wrong = pinHash
      ? await countAttempt(tx, pinLockOf(user.id), correct, now)
      : await countAttempt(tx, user.userName.toLowerCase(), correct, now, origin);
    const key = wrong?.key === 'account.error.locked' ? 'locked' : 'wrongSecret';
    return wrong && new Refusal(`device.error.${key}`, wrong.params, { field: 'password' });
  };
}

/**
 * The user, with their own rights. A printed badge or a personal code is enough. A sign-in name needs their PIN or
 * password, and so does a badge number where the factory asks for PINs.
 */
export async function identifyBystander(
  services: Services,
  context: Context,
  text: string,
  secret: string | null | undefined,
  tries = triesAtScreen(context),
) {
  const { db, actor, settings, t } = context;
  const byBadge = await holderOf({ services, t }, text);
  const byName = db.selectFrom('user').selectAll().where('signInName', '=', asScanned(text).toLowerCase());
  const user = byBadge ?? (await byName.executeTakeFirst());
  const guessable = isNumber(text);
  const needsSecret = !byBadge || (guessable && settings.counterNeedsPin);
  const countSecret = user && needsSecret && secret ? await checkSecret(services, context, user, secret) : undefined;

  /** Returned rather than thrown, because the count and the row in the log must be committed. */
  async function whyNot(tx: Tx) {
    const { pause, countWrong } = await tries(tx);
    if (guessable && pause) return pause;
    const wrong = user ? await countSecret?.(tx) : new Refusal('device.error.unknownPerson', {}, { field: 'badge' });
    if (wrong && guessable) await countWrong();
    return wrong;
  }
  const refusal = await services.database.write(async (tx) => {
    const cause = await whyNot(tx);
    // What was typed is not logged: it may be someone's PIN, or nearly their badge.
    if (cause)
      await logSignIn(tx, context, user ?? { userName: actor.userName, orgId: actor.orgId ?? undefined }, cause);
    return cause;
  });
  if (refusal) {
    services.events.publish([{ topic: 'session', owner: { orgId: (user ?? actor).orgId } }]);
    throw refusal;
  }
  if (needsSecret && !secret) throw new Refusal('device.error.needsSecret', {}, { field: 'password' });
  const identified = await loadUser(context, user?.id ?? 0);
  if (!identified) throw new Refusal('account.error.disabled', {}, { field: 'badge' });
  if (identified.supplierId) throw new Refusal('user.error.outsider', { name: identified.name }, { field: 'badge' });
  return identified;
}
