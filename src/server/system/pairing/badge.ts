// Signing in at a self-service counter, or at a paired tablet.
import type { Parsed } from '@shared/core/api/route';
import { asScanned } from '@shared/core/scan-text';
import { withAncestors } from '@shared/core/tree';
import { deviceSession, isPin, pins } from '@shared/system/pairing';
import { jobActor } from '@server/core/auth/actor';
import { verifyPassword } from '@server/core/auth/secrets';
import type { PublicContext, Work } from '@server/core/context';
import { findRow, lockRow } from '@server/core/db/rows';
import type { Row, Tx } from '@server/core/db/schema';
import { open, preparedWrite } from '@server/core/endpoint';
import { Refusal } from '@server/core/refusal';
import { transact } from '@server/core/transact';
import { loadUser, atCounter, findDevice } from '../access/actors';
import { orgTree } from '../access/data-scope';
import { clearLock, countAttempt } from '../access/lockout';
import { isPersonalCode, redeemPersonalCode } from '../access/personal-code';
import { hashPin, reviewPins } from '../access/pin-key';
import { requireUnderRate } from '../access/rate-limit';
import { lifetimeAt, openSession } from '../access/sessions';
import { logSignIn } from '../access/sign-in-log';
import { badgeOwner } from '../codes/owners';
import { managedUser } from '../users/user-changes';
import { guessesAt, isNumber } from './guesses';

type Counter = Row<'device'>;

/** No sign-in name has capitals, so this one is nobody's. */
export const pinLockOf = (userId: number) => `PIN ${userId}`;

export async function holderOf({ services, t }: Pick<PublicContext, 'services' | 't'>, scanned: string) {
  const db = services.database.reader;
  const text = asScanned(scanned);
  const id = isPersonalCode(text)
    ? await transact(services, { actor: jobActor('counter') }, (work) => redeemPersonalCode(work, text))
    : (await badgeOwner({ db, t, modules: services.modules }, text))?.id;
  return id === undefined ? undefined : findRow(db, 'user', id);
}

async function whoScanned(context: PublicContext, { badge, pin, awaited }: Parsed<typeof deviceSession.signIn>) {
  const user = await holderOf(context, badge);
  if (!user && awaited && context.settings.counterNeedsPin && isNumber(awaited) && isPin(asScanned(badge)))
    return { user: await holderOf(context, awaited), pin: badge, byNumber: true };
  return { user, pin, byNumber: isNumber(badge) };
}

async function whyNotServed(
  { services: { database, secretKey }, modules }: PublicContext,
  counter: Counter,
  user: Row<'user'>,
  needsPin: boolean,
) {
  const actor = await loadUser({ db: database.reader, modules }, user.id);
  if (!actor) return new Refusal('account.error.disabled');
  if (actor.supplierId) return new Refusal('user.error.outsider', { name: actor.name });
  if (!withAncestors(await orgTree(database.reader), user.orgId).includes(counter.orgId))
    return new Refusal('device.error.otherOrganization');
  if (atCounter({ modules }, actor).roles.every(({ permissions }) => permissions.size === 0))
    return new Refusal('device.error.nothingAllowed');
  if (!needsPin || secretKey.pins.decrypt(user.pinHash)) return undefined;
  return new Refusal(`device.error.${user.pinHash ? 'pinsLocked' : 'noPin'}`);
}

const signIn = open(deviceSession.signIn, async (context, input) => {
  const { services, client, now, settings } = context;
  const counter = await findDevice(services, client.token, client.ip);
  if (!counter || counter.kind === 'screen')
    throw new Refusal('device.error.notACounter', {}, { code: counter ? 403 : 401 });
  await requireUnderRate(context, 'badge');
  const { user, pin, byNumber } = await whoScanned(context, input);
  const needsPin = byNumber && settings.counterNeedsPin;
  const notServed = user && (await whyNotServed(context, counter, user, needsPin));
  const hash = user && !notServed && needsPin && services.secretKey.pins.decrypt(user.pinHash);
  const correct = !!hash && !!pin && (await verifyPassword(asScanned(pin), hash));

  /** A refusal is returned rather than thrown, because its count and its row in the log must be committed. */
  async function admit(tx: Tx, at: Counter) {
    const { pause, counted } = guessesAt(await lockRow(tx, 'device', at.id), now);
    const countWrongTry = () => tx.updateTable('device').set(counted).where('id', '=', at.id).execute();
    if (byNumber && pause) return pause;
    if (!user) {
      if (byNumber) await countWrongTry();
      return new Refusal('device.error.unknownBadge');
    }
    if (notServed) return notServed;
    if (needsPin && !pin) return null;
    const wrong = needsPin && (await countAttempt(tx, pinLockOf(user.id), correct, now));
    if (wrong) {
      await countWrongTry();
      return new Refusal(`device.error.${wrong.key === 'account.error.locked' ? 'locked' : 'wrongPin'}`, wrong.params);
    }
    // One person at a time stands at a counter.
    await tx.deleteFrom('session').where('deviceId', '=', at.id).execute();
    return openSession(tx, user.id, client, now, { deviceId: at.id, lifetime: lifetimeAt(at.kind, settings) });
  }

  const outcome = await services.database.write(async (tx) => {
    const result = await admit(tx, counter);
    // What was typed is not logged: it may be someone's PIN, or nearly their badge.
    const who = user ?? { userName: counter.name, orgId: counter.orgId };
    if (result) await logSignIn(tx, context, who, result instanceof Refusal ? result : 'signedIn');
    return result;
  });
  if (outcome === null) return null;
  services.events.publish([{ topic: 'session', owner: { orgId: (user ?? counter).orgId, ownerId: user?.id } }]);
  if (outcome instanceof Refusal) throw outcome;
  return { access_token: outcome };
});

export async function savePin(
  { tx, changed }: Work,
  { id, orgId }: { id: number; orgId: number | null },
  pinHash: string,
) {
  await tx.updateTable('user').set({ pinHash }).where('id', '=', id).execute();
  await clearLock(tx, pinLockOf(id));
  changed('user', { orgId, ownerId: id });
}

export const badgeEndpoints = [
  signIn,
  preparedWrite(
    pins.own,
    async ({ services: { secretKey } }, form) => ({ ...form, secretKey, hash: await hashPin(secretKey, form.pin) }),
    async (work, { secretKey, hash }) => {
      await savePin(work, work.actor, hash);
      await reviewPins(work, secretKey);
    },
  ),
  preparedWrite(
    pins.reset,
    async ({ services: { secretKey } }, form) => ({ ...form, secretKey, hash: await hashPin(secretKey, form.pin) }),
    async (work, { userId, secretKey, hash }) => {
      await savePin(work, await managedUser(work, userId), hash);
      await reviewPins(work, secretKey);
    },
  ),
];
