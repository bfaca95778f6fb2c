// The doors that the console opens. The cabinet link sends each opening after the commit.
import { sql } from 'kysely';
import type { SlotEvent } from '@shared/cabinet-link/protocol';
import type { ToolAction } from '@shared/stock/tool-flow';
import type { Work } from '@server/core/context';
import { insertRow } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { slotIdOf, type Booked } from '@server/stock/ledger/position';
import { slotLabel, visibleSlot } from '@server/stock/slots/slot-access';

declare module '@server/core/context' {
  interface ActionState {
    /** The openings so far, by slot and action. One action can book several movements at a slot, and its door opens once. */
    openings?: Map<string, number>;
  }
}

/** The door for each action: it stays shut, it opens, or it opens and the cabinet confirms that with this event. */
const doorFor: Record<ToolAction, 'shut' | 'opens' | SlotEvent['type']> = {
  receive: 'shut',
  opening: 'shut',
  plan: 'shut',
  dropPlan: 'shut',
  load: 'load',
  transfer: 'opens',
  reportWrong: 'shut',
  putBack: 'opens',
  sendBack: 'opens',
  take: 'take',
  park: 'park',
  takeAgain: 'take',
  handOver: 'shut',
  return: 'return',
  recall: 'opens',
  found: 'shut',
  auditPass: 'shut',
  auditFail: 'shut',
  collect: 'opens',
  sendOut: 'opens',
  receiveBack: 'shut',
  giveUp: 'shut',
  release: 'shut',
  surplus: 'shut',
  takeBack: 'shut',
  lose: 'shut',
  void: 'shut',
};

const onlineMainOf = (db: Db, slotId: number) =>
  sql<{ id: number }>`select main.id from slot join cabinet on cabinet.id = slot."cabinetId"
    join cabinet as main on main.id = coalesce(cabinet."mainCabinetId", cabinet.id)
    where slot.id = ${slotId} and main.online = 1`.execute(db);

async function openFor(work: Work, slotId: number, booked: Booked, report: SlotEvent['type'] | null, change: number) {
  const { tx, actor, now, state } = work;
  const { id: movementId, action, holderId } = booked;
  const [main] = (await onlineMainOf(tx, slotId)).rows;
  if (!main) return;
  const openings = (state.openings ??= new Map<string, number>());
  const key = `${slotId} ${action}`;
  const earlierId = openings.get(key);
  if (earlierId) {
    await tx
      .updateTable('slotOpening')
      .set((eb) => ({ change: eb('change', '+', change), lastMovementId: movementId }))
      .where('id', '=', earlierId)
      .execute();
    return;
  }
  const userId = (report && holderId) ?? actor.id;
  const id = await insertRow(tx, 'slotOpening', {
    cabinetId: main.id,
    slotId,
    userId,
    movementId,
    lastMovementId: movementId,
    change,
    report,
    at: now,
  });
  openings.set(key, id);
  work.changed('opening');
}

/** After a movement that someone booked at the console as it happened: not a paper slip, and not at the cabinet. */
export async function openDoors(work: Work, booked: Booked) {
  const { actor, settings, now } = work;
  const isLive = actor.kind === 'user' && !actor.atCabinet && booked.occurredAt === now;
  const [fromId, toId, door] = [slotIdOf(booked.from), slotIdOf(booked.to), doorFor[booked.action]];
  if (!isLive || !settings.opensOnBooking || door === 'shut' || fromId === toId) return;
  const report = door === 'opens' ? null : door;
  if (fromId) await openFor(work, fromId, booked, report, -booked.tools.length);
  if (toId) await openFor(work, toId, booked, report, booked.tools.length);
}

export async function openSlot(work: Work, { id: slotId }: { id: number }) {
  const slot = await visibleSlot(work, slotId);
  const [main] = (await onlineMainOf(work.tx, slotId)).rows;
  if (!main) throw new Refusal('link.error.offline', { slot: slotLabel(slot) });
  await work.tx
    .insertInto('slotOpening')
    .values({ cabinetId: main.id, slotId, userId: work.actor.id, at: work.now })
    .execute();
  work.changed('opening');
}
