// What every action on an order shares: who may, the state table, and the timeline.
import { randomBytes } from 'node:crypto';
import type { Insertable, Updateable } from 'kysely';
import { hour } from '@shared/core/time';
import {
  cabinetOrderActions,
  cabinetOrderStatuses,
  cabinetOrderTypes,
  nextOrderStatus,
  openCabinetOrderStatuses,
  receiverActions,
  type AbnormalCause,
  type CabinetOrderAction,
} from '@shared/crib/order-flow';
import { can } from '@server/core/auth/actor';
import { everything } from '@server/core/auth/scope';
import type { Reading, Work } from '@server/core/context';
import { batches, chosenRow, findRow, lockRow } from '@server/core/db/rows';
import type { Db, Row, Tables } from '@server/core/db/schema';
import { found, Refusal } from '@server/core/refusal';
import type { Document } from '@server/stock/ledger/position';
import { requireOpen, slotLabel, visibleSlot, type Slot } from '@server/stock/slots/slot-access';
import { loadUser } from '@server/system/access/actors';
import { nextNumber } from '@server/system/numbering/next-numbers';
import { shortList } from '@server/system/users/user-changes';
import { chosenStaff } from '@server/system/users/outsiders';

export type CabinetOrder = Row<'workOrder'>;
export type Line = Row<'workOrderLine'>;
type Event = Omit<Insertable<Tables['workOrderEvent']>, 'workOrderId' | 'status' | 'actorName' | 'at'>;

export const documentOf = ({ id }: CabinetOrder): Document => ({ kind: 'workOrder', id });

export const stateOf = ({ id, code, status, abnormalCause }: CabinetOrder) => ({
  id,
  code,
  status,
  abnormal: Number(abnormalCause !== null),
});

export const userIdOf = ({ actor }: Reading) => (actor.kind === 'user' ? actor.id : 0);

/** Whether someone has a part in carrying it out. */
export const isParty = (order: CabinetOrder, userId: number) =>
  order.receiverId === userId || (order.type === 'handOver' && order.holderId === userId);

export const ownerOf = (order: CabinetOrder) => ({ orgId: order.orgId, ownerId: order.originatorId });

/** An order lets its receiver reach the places that it names, whatever their data scope. */
export const withOrderAuthority = (work: Work): Work => ({ ...work, scope: everything() });

/** Capitals and digits, which every scanner and keyboard layout agrees on. */
export const newQrCode = ({ now, settings }: Work) => ({
  qrCode: `WO-${randomBytes(8).toString('hex').toUpperCase()}`,
  qrExpiresAt: now + settings.orderCodeHours * hour,
});

export const linesOf = (db: Db, { id }: CabinetOrder) =>
  db.selectFrom('workOrderLine').selectAll().where('workOrderId', '=', id).orderBy('id').execute();

export async function lineOf(db: Db, order: CabinetOrder, lineId: number) {
  const line = await findRow(db, 'workOrderLine', lineId);
  return found(line?.workOrderId === order.id ? line : undefined);
}

export async function saveLine({ tx }: Work, { id }: Line, changes: Updateable<Tables['workOrderLine']>) {
  await tx.updateTable('workOrderLine').set(changes).where('id', '=', id).execute();
}

export function announce(work: Work, { orgId, receiverId, holderId, originatorId }: CabinetOrder) {
  for (const ownerId of [receiverId, holderId, originatorId]) work.changed('workOrder', { orgId, ownerId });
}

async function recordEvent(work: Work, order: CabinetOrder, event: Event) {
  const stamp = { workOrderId: order.id, status: order.status, actorName: work.actor.name, at: work.now };
  await work.tx
    .insertInto('workOrderEvent')
    .values({ ...event, ...stamp })
    .execute();
  announce(work, order);
}

const save = ({ tx }: Work, { id }: CabinetOrder, changes: Updateable<Tables['workOrder']>) =>
  tx.updateTable('workOrder').set(changes).where('id', '=', id).returningAll().executeTakeFirstOrThrow();

interface Mismatch {
  cause: AbnormalCause;
  note?: string;
}

export async function flagMismatch(work: Work, order: CabinetOrder, { cause, note = '' }: Mismatch) {
  const flagged = await save(work, order, { abnormalCause: cause, abnormalNote: note });
  await recordEvent(work, flagged, { action: 'flag', cause, note });
  return flagged;
}

const partyActions: readonly CabinetOrderAction[] = [...receiverActions, 'deposit', 'flag', 'renewCode'];

async function lockFor(work: Work, id: number, action: CabinetOrderAction) {
  const order = await lockRow(work.tx, 'workOrder', id);
  const { code, type, status, receiverId } = order;
  const ownPart = partyActions.includes(action) && isParty(order, userIdOf(work));
  if (!work.scope.covers(ownerOf(order)) && !ownPart) work.scope.require(ownerOf(order));

  const next = nextOrderStatus(order, action);
  if (!next) {
    throw new Refusal('workOrder.error.wrongStatus', {
      code,
      action: { key: cabinetOrderActions.label(action) },
      type: { key: cabinetOrderTypes.label(type) },
      status: { key: cabinetOrderStatuses.label(status) },
    });
  }
  if (receiverActions.includes(action) && receiverId !== userIdOf(work)) {
    const { nickName } = found(await findRow(work.tx, 'user', receiverId));
    throw new Refusal('workOrder.error.notReceiver', { code, person: nickName });
  }
  return { order, next };
}

interface Outcome extends Omit<Event, 'action'> {
  changes?: Updateable<Tables['workOrder']>;
  mismatch?: Mismatch | false;
}

/** Takes one step, if the state table and the actor's part allow it. The order is locked before any product. */
export async function advance(
  work: Work,
  id: number,
  action: CabinetOrderAction,
  effect: (order: CabinetOrder) => Outcome | Promise<Outcome> = () => ({}),
) {
  const { order, next } = await lockFor(work, id, action);
  const { changes, mismatch, ...event } = await effect(order);
  const saved = await save(work, order, { ...changes, status: next });
  await recordEvent(work, saved, { action, ...event });
  return stateOf(mismatch ? await flagMismatch(work, saved, mismatch) : saved);
}

export async function chosenPerson({ tx, scope }: Work, id: number, field: string) {
  const person = await chosenStaff(tx, id, field);
  scope.require({ orgId: person.orgId, ownerId: id });
  return person;
}

/** A supplier's user can be given nothing but a replenishment, and that by any workshop. */
export async function chosenReceiver(work: Work, id: number, type: CabinetOrder['type']) {
  const field = 'receiverId';
  const person = await chosenRow(work.tx, 'user', id, field);
  if (!person.supplierId || type !== 'replenish') await chosenPerson(work, id, field);
  const receiver = await loadUser(work, id);
  if (!receiver || !can(receiver, 'cutter:workOrder:accept'))
    throw new Refusal('workOrder.error.cannotAccept', { person: person.nickName }, { field });
  return person;
}

export function requireReturnSlot(slot: Slot, field: string) {
  if (slot.side !== 'return' && slot.purpose !== 'oldTool' && slot.purpose !== 'scrap')
    throw new Refusal('slot.error.notAReturnSlot', { slot: slotLabel(slot) }, { field });
}

export async function chosenReturnSlot(work: Work, id: number, field: string) {
  const slot = await visibleSlot(work, id);
  requireOpen(slot);
  requireReturnSlot(slot, field);
  return slot;
}

export function requireLines(lines: readonly unknown[]) {
  if (lines.length === 0) throw new Refusal('workOrder.error.noLines', {}, { field: 'lines' });
}

export function requireInCabinet(slots: readonly Slot[], cabinetId: number) {
  const stray = slots.find((slot) => slot.cabinetId !== cabinetId);
  if (stray) throw new Refusal('workOrder.error.otherCabinet', { slot: slotLabel(stray) }, { field: 'lines' });
}

/** An order belongs where its stock does. One that spans organizations is its cabinet's, if the originator can see that. */
async function orgOf({ tx, scope }: Work, [first, ...others]: readonly Slot[]) {
  const { cabinetId, stockOrgId } = found(first);
  if (others.every((slot) => slot.stockOrgId === stockOrgId)) return stockOrgId;
  const cabinet = found(await findRow(tx, 'cabinet', cabinetId));
  return scope.covers(cabinet) ? cabinet.orgId : stockOrgId;
}

type Heading = Pick<CabinetOrder, 'type' | 'name' | 'note' | 'receiverId'> &
  Partial<Pick<CabinetOrder, 'holderId' | 'reason' | 'machineId' | 'storeroomId' | 'scrapSlotId'>> & {
    accept?: boolean;
  };

/** Numbers and saves an order on some slots of one cabinet. It is pending, unless its receiver accepts it at once. */
export async function openOrder(work: Work, slots: readonly Slot[], { accept, ...heading }: Heading) {
  const receiver = await chosenReceiver(work, heading.receiverId, heading.type);
  const order = await work.tx
    .insertInto('workOrder')
    .values({
      ...heading,
      ...newQrCode(work),
      code: await nextNumber(work, 'workOrder'),
      status: 'pending',
      cabinetId: found(slots[0]).cabinetId,
      orgId: await orgOf(work, slots),
      originatorId: userIdOf(work) || null,
      originatorName: work.actor.name,
      createdAt: work.now,
    })
    .returningAll()
    .executeTakeFirstOrThrow();
  await recordEvent(work, order, { action: 'add', subject: receiver.nickName });
  return accept ? { ...order, status: (await advance(work, order.id, 'accept')).status } : order;
}

export type NewLine = Omit<Insertable<Tables['workOrderLine']>, 'workOrderId'>;

export async function addLines({ tx }: Work, { id }: CabinetOrder, lines: readonly NewLine[]) {
  for (const batch of batches(lines.map((line) => ({ ...line, workOrderId: id }))))
    await tx.insertInto('workOrderLine').values(batch).execute();
}

export async function requireNoOpenOrders(work: Work, { id, nickName: name }: Row<'user'>) {
  const open = await work.tx
    .selectFrom('workOrder')
    .select('code')
    .where('status', 'in', openCabinetOrderStatuses)
    .where((eb) => eb.or({ receiverId: id, holderId: id }))
    .orderBy('id')
    .execute();
  const codes = open.map(({ code }) => code);
  if (codes.length > 0) throw new Refusal('user.error.hasOpenOrders', { name, orders: shortList(work, codes) });
}
