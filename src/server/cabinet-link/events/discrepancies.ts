import type { discrepancies } from '@shared/cabinet-link/cabinet-events';
import { cabinetEvent, type CabinetEvent } from '@shared/cabinet-link/protocol';
import type { Parsed } from '@shared/core/api/route';
import { endAlarm } from '@server/alarms/episodes';
import { jobActor } from '@server/core/auth/actor';
import { everything } from '@server/core/auth/scope';
import type { Services, Work } from '@server/core/context';
import { findRow, lockRow } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { Refusal, found } from '@server/core/refusal';
import { transact } from '@server/core/transact';
import { cabinetActor } from '../cabinets/linked';
import { applyEvent } from './apply';
import { alarmSubject, ownerOfEvent } from './journal';

type Kept = Pick<Row<'cabinetEvent'>, 'type' | 'payload'>;

/** The event, if it is one that can be booked. */
export const eventIn = ({ type, payload }: Kept) =>
  type === 'gap' || type === 'unreadable' ? undefined : cabinetEvent.safeParse(JSON.parse(payload)).data;

async function lockOpen({ tx, scope }: Work, id: number) {
  const row = await lockRow(tx, 'cabinetEvent', id);
  const cabinet = found(await findRow(tx, 'cabinet', row.cabinetId));
  scope.require(await ownerOfEvent(tx, cabinet, row.slotId));
  if (row.status !== 'open') throw new Refusal('cabinetEvent.error.notOpen');
  return { row, cabinet };
}

type Open = Awaited<ReturnType<typeof lockOpen>>;

async function settle(work: Work, { row, cabinet }: Open, status: 'booked' | 'closed', note: string) {
  const resolverName = work.actor.kind === 'user' ? work.actor.name : '';
  await work.tx
    .updateTable('cabinetEvent')
    .set({ status, note, resolverName, resolvedAt: work.now })
    .where('id', '=', row.id)
    .execute();
  await endAlarm(work, 'discrepancy', alarmSubject(row.id));
  for (const topic of ['discrepancy', 'cabinetEvent'] as const)
    work.changed(topic, await ownerOfEvent(work.tx, cabinet, row.slotId));
}

const applyAsCabinet = (work: Work, { cabinet }: Open, event: CabinetEvent, occurredAt: number | null) =>
  applyEvent({ ...work, actor: cabinetActor(cabinet), scope: everything() }, cabinet, event, occurredAt);

/** The note keeps what was changed, since the event itself stays as it was reported. */
export async function bookDiscrepancy(work: Work, { id, userId, quantity, note }: Parsed<typeof discrepancies.book>) {
  const open = await lockOpen(work, id);
  const event = eventIn(open.row);
  if (!event) throw new Refusal('cabinetEvent.error.notBookable');
  if (!('quantity' in event)) {
    await applyAsCabinet(work, open, event, open.row.occurredAt);
    return settle(work, open, 'booked', note);
  }
  const person = userId && userId !== open.row.userId ? found(await findRow(work.tx, 'user', userId)) : undefined;
  if (person) work.scope.require({ orgId: person.orgId, ownerId: person.id });
  const corrected = {
    ...event,
    person: userId ?? open.row.userId ?? event.person,
    quantity: quantity ?? event.quantity,
  };
  // It is dated now, when the books can take it. A count since the event has seen it all the same.
  const late = { happenedAt: open.row.occurredAt, enteredAt: work.now };
  await applyAsCabinet({ ...work, late }, open, corrected, null);
  const changes = [person?.nickName, corrected.quantity !== event.quantity && `× ${corrected.quantity}`];
  await settle(work, open, 'booked', [...changes, note].filter(Boolean).join(' · '));
}

export const closeDiscrepancy = async (work: Work, { id, note }: Parsed<typeof discrepancies.close>) =>
  settle(work, await lockOpen(work, id), 'closed', note);

/** A return at one cabinet can arrive before its take at another, which was offline. It is booked once the take is. */
export async function retryAfterTake(services: Services, userId: number, takenAt: number) {
  const waiting = await services.database.reader
    .selectFrom('cabinetEvent')
    .select('id')
    .where('status', '=', 'open')
    // Anyone can hand in a tool that has a code.
    .where((eb) => eb('userId', '=', userId).or('payload', 'like', '%"codes":["%'))
    .where('type', 'in', ['return', 'park'])
    .where('occurredAt', '>=', takenAt)
    .orderBy('occurredAt')
    .orderBy('id')
    .execute();
  for (const { id } of waiting) {
    await transact(services, { actor: jobActor('cabinets') }, async (work) => {
      const open = await lockOpen(work, id);
      const event = found(eventIn(open.row));
      // A printed badge's code is not kept in the event.
      const named = 'quantity' in event ? { ...event, person: open.row.userId ?? event.person } : event;
      await applyAsCabinet(work, open, named, open.row.occurredAt);
      await settle(work, open, 'booked', '');
    }).catch((error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
    });
  }
}
