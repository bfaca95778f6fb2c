import type { Parsed } from '@shared/core/api/route';
import { scanKey } from '@shared/core/scan-text';
import { formatTime, hour } from '@shared/core/time';
import { isOpenOrder, openCabinetOrderStatuses } from '@shared/crib/order-flow';
import type { scanOrder } from '@shared/crib/order-steps';
import { readingBadges } from '@shared/system/people';
import { can } from '@server/core/auth/actor';
import type { Work } from '@server/core/context';
import { Refusal } from '@server/core/refusal';
import { scopeFor } from '@server/system/access/data-scope';
import { badgeOwner } from '@server/system/codes/owners';
import { isParty, ownerOf, stateOf, userIdOf, type CabinetOrder } from './order';
import { partyIs, visibleOrders } from './order-list';
import { startOrder } from './steps';

function requireUsable(work: Work, order: CabinetOrder) {
  const { actor, scope, now, settings } = work;
  const oversees = scope.covers(ownerOf(order)) && can(actor, ['cutter:workOrder:add', 'cutter:workOrder:settle']);
  if (now >= order.qrExpiresAt)
    throw new Refusal('workOrder.error.codeExpired', { at: formatTime(order.qrExpiresAt, settings.timeZone) });
  if (!oversees && !(isOpenOrder(order.status) && isParty(order, userIdOf(work))))
    throw new Refusal('workOrder.error.noOrder', { person: actor.name });
}

async function mayReadBadge(work: Work, { id, orgId }: { id: number; orgId: number }) {
  const { db, actor } = work;
  if (id === userIdOf(work)) return true;
  return can(actor, readingBadges) && (await scopeFor(db, actor, readingBadges)).covers({ orgId, ownerId: id });
}

/** The badge owner's open orders: work begun first, then what is accepted, each oldest first. */
async function ordersOfBadge(work: Work, badge: string) {
  const person = await work.tx
    .selectFrom('user')
    .select(['id', 'orgId', 'nickName'])
    .where('id', '=', (await badgeOwner(work, badge))?.id ?? 0)
    .where('enabled', '=', 1)
    .executeTakeFirst();
  if (!person || !(await mayReadBadge(work, person))) throw new Refusal('workOrder.error.codeUnknown');
  const [first, second] = await visibleOrders(work)
    .selectAll()
    .where(partyIs(person.id))
    .where('status', 'in', openCabinetOrderStatuses)
    .orderBy((eb) => eb('status', '=', 'pending'))
    .orderBy((eb) => eb('status', '=', 'received'))
    .orderBy('id')
    .limit(2)
    .execute();
  if (!first) throw new Refusal('workOrder.error.noOrder', { person: person.nickName });
  return { order: first, certain: !second && person.id === userIdOf(work) };
}

/** Finds the order that a scan means. Its receiver's scan also starts an accepted one, unless they might mean another. */
export async function scanForOrder(work: Work, { token }: Parsed<typeof scanOrder>) {
  const coded = await work.tx
    .selectFrom('workOrder')
    .selectAll()
    .where('qrCode', '=', scanKey(token))
    .executeTakeFirst();
  if (coded) requireUsable(work, coded);
  const { order, certain } = coded ? { order: coded, certain: true } : await ordersOfBadge(work, token);

  const mayStart = order.receiverId === userIdOf(work) && can(work.actor, 'cutter:workOrder:start');
  const started = certain && mayStart && order.status === 'received';
  return { ...(started ? await startOrder(work, order) : stateOf(order)), started };
}

/** After a wrong clock, a QR code lasts no longer than one that is issued now. */
export async function shortenOrderCodes({ tx, now, settings }: Work) {
  const qrExpiresAt = now + settings.orderCodeHours * hour;
  await tx.updateTable('workOrder').set({ qrExpiresAt }).where('qrExpiresAt', '>', qrExpiresAt).execute();
}
