import type { Insertable } from 'kysely';
import { can } from '@server/core/auth/actor';
import { loadUser } from '@server/system/access/actors';
import type { Work } from '@server/core/context';
import { batches, chosenRow, findRow } from '@server/core/db/rows';
import type { Tables, Row } from '@server/core/db/schema';
import { Refusal, found } from '@server/core/refusal';
import { nextNumber } from '@server/system/numbering/next-numbers';
import { requireOpen, slotLabel, visibleSlot, type Slot } from '@server/stock/slots/slot-access';
import { freshCode, record, userIdOf, type CabinetOrder } from './order';
import { shortList } from '@server/system/users/remove-user';
import { openCabinetOrderStatuses } from '@shared/crib/order-flow';

export async function chosenPerson({ tx, scope }: Work, id: number, field: string) {
  const person = await chosenRow(tx, 'user', id, field);
  scope.require({ orgId: person.orgId, ownerId: id });
  return person;
}

export async function chosenReceiver(work: Work, id: number) {
  const field = 'receiverId';
  const person = await chosenPerson(work, id, field);
  if (!can(found(await loadUser(work, id)), 'cutter:workOrder:accept'))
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

export function requireIn(slots: readonly Slot[], cabinetId: number) {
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
  Partial<Pick<CabinetOrder, 'holderId' | 'reason' | 'machineId' | 'storeroomId' | 'scrapSlotId'>>;

/** Numbers and saves a pending order on some slots of one cabinet. */
export async function openOrder(work: Work, slots: readonly Slot[], heading: Heading) {
  const receiver = await chosenReceiver(work, heading.receiverId);
  const order = await work.tx
    .insertInto('workOrder')
    .values({
      ...heading,
      ...freshCode(work),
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
  await record(work, order, { action: 'add', subject: receiver.nickName });
  return order;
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
