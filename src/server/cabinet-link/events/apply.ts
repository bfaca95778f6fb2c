// What an event means for the books. Whatever cannot be applied is a refusal, and so becomes a discrepancy.
import { codesMatchQuantity } from '@shared/stock/piles';
import type { CabinetEvent, EventOf, SlotEvent } from '@shared/cabinet-link/protocol';
import type { Work } from '@server/core/context';
import { Refusal } from '@server/core/refusal';
import { endAlarm, raiseAlarm } from '@server/alarms/episodes';
import { slotLabel } from '@server/stock/slots/slot-access';
import type { Sender } from '../cabinets/linked';
import { claimOpening } from './openings';
import { bookOrderEvent } from './order-events';
import { bookRunTime } from './run-time';
import { bookStockEvent } from './stock-events';
import { findPerson, ownSlot } from './subjects';

async function noteFault(work: Work, cabinet: Sender, { code, active, text, slot: slotId }: EventOf<'fault'>) {
  const subject = `${cabinet.id}/${code}/${slotId ?? ''}`;
  work.changed('link');
  if (!active) return endAlarm(work, 'cabinetFault', subject);
  const objectName = slotId ? slotLabel(await ownSlot(work.tx, cabinet.id, slotId)) : cabinet.name;
  const facts = { cause: text ? `${text} (${code})` : code };
  await raiseAlarm(work, {
    kind: 'cabinetFault',
    subject,
    objectName,
    orgId: cabinet.orgId,
    cabinetId: cabinet.id,
    facts,
  });
}

async function applySlotEvent(work: Work, cabinet: Sender, said: SlotEvent, occurredAt: number | null) {
  const slot = await ownSlot(work.tx, cabinet.id, said.slot);
  const opened = said.opening ? await claimOpening(work, cabinet.id, said.opening, said) : undefined;
  const event = opened?.event ?? said;
  const { quantity } = event;
  if (opened?.booked) {
    const reported = event.type === 'take' ? -quantity : quantity;
    if (reported === opened.booked) return 'confirmed';
    throw new Refusal('cabinetEvent.error.notAsBooked', { slot: slotLabel(slot), change: opened.booked, reported });
  }
  if (quantity === 0) return 'applied';

  if (!codesMatchQuantity({ quantity, codes: event.codes ?? null })) throw new Refusal('tool.error.codeCount');
  const person = await findPerson(work, event);
  if (!person && (event.person || event.badge)) throw new Refusal('cabinetEvent.error.unknownPerson');
  const scene = { slot, userId: person?.id ?? opened?.userId ?? null, occurredAt };
  // The ledger names who loaded only as its actor.
  const name = person && event.type === 'load' ? `${person.nickName} (${cabinet.name})` : work.actor.name;
  if (event.order) await bookOrderEvent(work, event.order, event, scene);
  else await bookStockEvent({ ...work, actor: { ...work.actor, name } }, event, scene);
  return 'applied';
}

/** `occurredAt` is null for what has only just happened. */
export async function applyEvent(work: Work, cabinet: Sender, event: CabinetEvent, occurredAt: number | null) {
  if (event.type === 'fault') await noteFault(work, cabinet, event);
  else if (event.type === 'runTime') await bookRunTime(work, event, occurredAt ?? work.now);
  else return applySlotEvent(work, cabinet, event, occurredAt);
  return 'applied';
}
