// Printed badges and first PINs, for one person or for a whole factory.
import { randomBytes, randomInt } from 'node:crypto';
import type { Parsed } from '@shared/core/api/route';
import { withDescendants } from '@shared/core/tree';
import { badges } from '@shared/system/badges';
import { digest } from '@server/core/auth/secrets';
import type { Reading } from '@server/core/context';
import type { Row } from '@server/core/db/schema';
import { naturally } from '@server/core/db/text-search';
import { preparedWrite } from '@server/core/endpoint';
import { Refusal } from '@server/core/refusal';
import type { SecretKey } from '@server/core/secret-key';
import { orgTree } from '../access/data-scope';
import { hashPin, reviewPins } from '../access/pin-key';
import { requireMayManage } from '../rights/grants';
import { managedUser } from '../users/user-changes';
import { savePin } from './badge';

type Order = Parsed<typeof badges.issue> & { secretKey: SecretKey };

/** Hashing this many PINs takes about a minute. */
const mostAtOnce = 500;

/** A PIN that this server cannot read counts as none. */
const needsOf = (
  { withBadges, withPins, replace, secretKey }: Order,
  user: Pick<Row<'user'>, 'badgeHash' | 'pinHash'>,
) => ({
  badge: withBadges && (replace || !user.badgeHash),
  pin: withPins && (replace || !secretKey.pins.decrypt(user.pinHash)),
});

const mayManage = (reading: Reading, user: Row<'user'>) =>
  requireMayManage(reading, user).then(
    () => true,
    (error: unknown) => {
      if (error instanceof Refusal) return false;
      throw error;
    },
  );

/** In the order in which the badges are handed out. Someone who is named and out of reach is refused, not left out. */
async function peopleFor(reading: Reading, order: Order) {
  const { db, scope } = reading;
  const { userIds, deptId } = order;
  let query = db
    .selectFrom('user')
    .innerJoin('org', 'org.id', 'user.orgId')
    .selectAll('user')
    .select('org.name as deptName');
  query = userIds
    ? query.where('user.id', 'in', userIds)
    : query.where('user.enabled', '=', 1).where((eb) => scope.filter(eb.ref('user.orgId'), eb.ref('user.id')));
  if (deptId) query = query.where('user.orgId', 'in', withDescendants(await orgTree(db), deptId));

  const people = [];
  const inOrder = query.orderBy('user.orgId').orderBy((eb) => naturally(eb.ref('signInName')));
  for (const user of await inOrder.orderBy('signInName').execute()) {
    scope.require({ orgId: user.orgId, ownerId: user.id });
    if (userIds) await requireMayManage(reading, user);
    const { badge, pin } = needsOf(order, user);
    if ((badge || pin) && (await mayManage(reading, user))) people.push(user);
  }
  return people;
}

const newCode = () => `TCB-${randomBytes(12).toString('hex').toUpperCase()}`;

async function newPin(secretKey: SecretKey) {
  const digits = String(randomInt(1_000_000)).padStart(6, '0');
  return { digits, hash: await hashPin(secretKey, digits) };
}

export const issueBadgesEndpoint = preparedWrite(
  badges.issue,

  // The PINs are hashed before the transaction, and one at a time, so that bookings and sign-ins go on meanwhile.
  async ({ reading, services: { secretKey } }, form) => {
    const order = { ...form, secretKey };
    if (!order.withBadges && !order.withPins) throw new Refusal('badge.error.nothingChosen');
    const all = await peopleFor(reading, order);
    if (all.length === 0) throw new Refusal(`badge.error.${order.replace ? 'nobody' : 'allHaveOne'}`);
    // A second call would replace the same people's again.
    if (order.replace && all.length > mostAtOnce) throw new Refusal('badge.error.tooMany', { most: mostAtOnce });
    const chosen = [];
    for (const user of all.slice(0, mostAtOnce))
      chosen.push({ user, pin: needsOf(order, user).pin ? await newPin(secretKey) : undefined });
    return { ...order, chosen, left: all.length - chosen.length };
  },

  async (work, { chosen, left, ...order }) => {
    const needs = new Map<number, ReturnType<typeof needsOf>>();
    for (const id of chosen.map(({ user }) => user.id).sort((a, b) => a - b))
      needs.set(id, needsOf(order, await managedUser(work, id)));

    const people = [];
    for (const { user, pin: prepared } of chosen) {
      const { id: userId, userName, nickName, deptName, orgId } = user;
      // What someone was given during the hashing stays.
      const code = needs.get(userId)?.badge ? newCode() : null;
      const pin = needs.get(userId)?.pin ? prepared : undefined;
      if (code)
        await work.tx
          .updateTable('user')
          .set({ badgeHash: digest(code) })
          .where('id', '=', userId)
          .execute();
      if (pin) await savePin(work, user, pin.hash);
      if (code || pin) people.push({ userId, userName, nickName, deptName, code, pin: pin?.digits ?? null });
      work.changed('user', { orgId, ownerId: userId });
    }
    if (people.length === 0) throw new Refusal('badge.error.allHaveOne');
    await reviewPins(work, order.secretKey);
    return { people, left };
  },
);
