// The doors that the console opens. The cabinet link sends each opening after the commit.
import { sql } from 'kysely';
import type { ToolAction } from '@shared/stock/tool-flow';
import type { SlotEvent } from '@shared/cabinet-link/protocol';
import type { Work } from '@server/core/context';
import { prebuilt } from '@server/core/db/prebuilt';
import type { Tx } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { slotIdOf, type Booked } from '@server/stock/ledger/position';
import { slotLabel, slotsWithCabinet, visibleSlot } from '@server/stock/slots/slot-access';

/** The actions in which hands reach into a slot, each with the event by which a cabinet confirms it. */
const reports: Partial<Record<ToolAction, SlotEvent['type'] | null>> = {
  take: 'take',
  takeAgain: 'take',
  return: 'return',
  park: 'park',
  load: 'load',
  transfer: null,
  putBack: null,
  sendBack: null,
  recall: null,
  collect: null,
  sendOut: null,
};

const onlineMainOf = prebuilt((db, slotId: number) =>
  slotsWithCabinet(db)
    .innerJoin('cabinet as main', (join) => join.on('main.id', '=', sql`coalesce(cabinet."mainCabinetId", cabinet.id)`))
    .select('main.id')
    .where('slot.id', '=', slotId)
    .where('main.online', '=', 1),
);

/** One action can book several movements at a slot, and its door is to open once. */
const opened = new WeakMap<Tx, Map<string, number>>();

async function openFor(work: Work, slotId: number, { id: movementId, action, holderId }: Booked, change: number) {
  const { tx, actor, now } = work;
  const [main] = await onlineMainOf(tx, slotId);
  if (!main) return;
  const earlier = opened.get(tx) ?? new Map<string, number>();
  const key = `${slotId} ${action}`;
  const id = earlier.get(key);
  if (id) {
    const more = tx
      .updateTable('slotOpening')
      .set((eb) => ({ change: eb('change', '+', change), lastMovementId: movementId }));
    return void (await more.where('id', '=', id).execute());
  }
  const report = reports[action] ?? null;
  const userId = (report && holderId) ?? actor.id;
  const opening = {
    cabinetId: main.id,
    slotId,
    userId,
    movementId,
    lastMovementId: movementId,
    change,
    report,
    at: now,
  };
  opened.set(
    tx,
    earlier.set(key, (await tx.insertInto('slotOpening').values(opening).returning('id').executeTakeFirstOrThrow()).id),
  );
  work.changed('opening');
}

/** After a movement that someone booked at the console as it happened: not a paper slip, and not at the cabinet. */
export async function openDoors(work: Work, booked: Booked, occurredAt: number) {
  const { actor, settings, now } = work;
  const isLive = actor.kind === 'user' && !actor.atCabinet && occurredAt === now;
  const [fromId, toId] = [slotIdOf(booked.from), slotIdOf(booked.to)];
  if (!isLive || !settings.opensOnBooking || !(booked.action in reports) || fromId === toId) return;
  if (fromId) await openFor(work, fromId, booked, -booked.tools.length);
  if (toId) await openFor(work, toId, booked, booked.tools.length);
}

export async function openSlot(work: Work, { id: slotId }: { id: number }) {
  const slot = await visibleSlot(work, slotId);
  const [main] = await onlineMainOf(work.tx, slotId);
  if (!main) throw new Refusal('link.error.offline', { slot: slotLabel(slot) });
  await work.tx
    .insertInto('slotOpening')
    .values({ cabinetId: main.id, slotId, userId: work.actor.id, at: work.now })
    .execute();
  work.changed('opening');
}
