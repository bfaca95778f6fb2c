// A foreman's word is kept on the stop's rows in the log, and the take that is then sent again uses it up.
import { day, minute } from '@shared/core/time';
import { overrideLimit, overridePermission, type Stop } from '@shared/crib/override';
import { withoutBadgeCodes } from '@shared/system/badges';
import { can, type Actor } from '@server/core/auth/actor';
import type { Reading, Work } from '@server/core/context';
import { findRow, lockRow } from '@server/core/db/rows';
import { preparedWrite } from '@server/core/endpoint';
import { found, Refusal } from '@server/core/refusal';
import { scopeFor } from '@server/system/access/data-scope';
import { identifyBystander } from '@server/system/pairing/bystander';

/** How long a stop can be overridden, and how long the take may then wait. */
export const stopLifetime = day;
export const overrideLifetime = 15 * minute;

/** Undefined if they may override a stop of this person's. */
export async function whyNotForeman({ db }: Reading, foreman: Actor, taker: { id: number; orgId: number }) {
  const name = { name: foreman.name };
  if (foreman.kind === 'user' && foreman.id === taker.id) return new Refusal('override.error.own');
  if (!can(foreman, overridePermission)) return new Refusal('override.error.notAForeman', name);
  const scope = await scopeFor(db, foreman, overridePermission);
  return scope.covers({ orgId: taker.orgId }) ? undefined : new Refusal('override.error.otherTeam', name);
}

/** The rows of a person's recent stops for a product, that no take has followed yet. */
export const openStops = ({ db, now }: Reading, holderId: number, productId: number) =>
  db
    .selectFrom('limitEvent')
    .where((eb) => eb.and({ holderId, productId }))
    .where('at', '>', now - stopLifetime)
    .where('outcome', 'in', ['stopped', 'allowed']);

export async function allowTake(
  work: Work,
  foreman: Actor,
  { userId, productId, quantity }: Stop['stopped'],
  reason: string,
) {
  const { tx, now } = work;
  await lockRow(tx, 'product', productId);
  const stops = await openStops(work, userId, productId).select('id').where('quantity', '=', quantity).execute();
  if (stops.length === 0) throw new Refusal('override.error.noStop');
  const taker = found(await findRow(tx, 'user', userId));
  const refusal = await whyNotForeman(work, foreman, taker);
  if (refusal) throw refusal;

  const foremanName = foreman.name;
  await tx
    .updateTable('limitEvent')
    .set({ outcome: 'allowed', allowedAt: now, foremanId: foreman.id, foremanName, reason: withoutBadgeCodes(reason) })
    .where(
      'id',
      'in',
      stops.map(({ id }) => id),
    )
    .execute();
  work.changed('limitLog', { orgId: taker.orgId, ownerId: userId });
  return { foremanName };
}

export const overrideEndpoint = preparedWrite(
  overrideLimit,
  async ({ services, reading, actor, ip, token }, input) => {
    const { badge, password } = input;
    const foreman = badge
      ? await identifyBystander(services, { ...reading, client: { ip, token } }, badge, password)
      : actor;
    return { ...input, foreman };
  },
  (work, { foreman, reason, ...stopped }) => allowTake(work, foreman, stopped, reason),
);
