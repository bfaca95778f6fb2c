// What an event means for the books. Whatever cannot be applied is a refusal, and so becomes a discrepancy.
import type { CabinetEvent, EventOf, SlotEvent } from '@shared/cabinet-link/protocol';
import { codesMatchQuantity } from '@shared/stock/piles';
import { endAlarm, raiseAlarm } from '@server/alarms/episodes';
import { survivorId } from '@server/catalogue/merged';
import type { Work } from '@server/core/context';
import { Refusal } from '@server/core/refusal';
import { addRunTime } from '@server/stock/cabinets/link-state';
import { notVoided } from '@server/stock/ledger/movements';
import { slotLabel } from '@server/stock/slots/slot-access';
import { toolsOnMachine } from '@server/tooling/trace/tools-out';
import type { Sender } from '../cabinets/linked';
import { bookOrderEvent } from './order-events';
import { bookStockEvent } from './stock-events';
import { findPerson, machineWith, ownSlot } from './subjects';

/** The tools that are named, or else those that were out on the machine. */
async function toolsThatRan(work: Work, { machine: code, seconds, product, codes }: EventOf<'runTime'>, endAt: number) {
  const machine = await machineWith(work, code);
  if (codes?.length) {
    const tools = await work.tx
      .selectFrom('tool')
      .select(['id', 'code'])
      .where('code', 'in', codes)
      .orderBy('id')
      .execute();
    const unknown = codes.find((one) => !tools.some((tool) => tool.code === one));
    if (unknown) throw new Refusal('tool.error.unknownCode', { code: unknown });
    return tools.map(({ id }) => id);
  }
  const run = { machineId: machine.id, machineName: machine.name, startAt: endAt - seconds * 1000, endAt };
  const named = product && (await survivorId(work.tx, product));
  const out = (await toolsOnMachine(work, run)).filter(({ productId }) => !named || productId === named);
  if (out.length === 0) throw new Refusal('cabinetEvent.error.noToolOnMachine', { machine: machine.name });
  return [...new Set(out.map(({ toolId }) => toolId))];
}

/**
 * Marks a door that the console opened as reported. `booked` is the slot's change by the opening's movements that are
 * not voided. If all are, the event is booked in their place, and its missing fields are filled in from them.
 */
async function claimOpening({ tx }: Work, cabinetId: number, id: number, event: SlotEvent) {
  const opening = await tx
    .updateTable('slotOpening')
    .set((eb) => ({ reported: eb('reported', '+', 1) }))
    .where((eb) => eb.and({ id, cabinetId, slotId: event.slot }))
    .returningAll()
    .executeTakeFirst();
  if (!opening) throw new Refusal('cabinetEvent.error.unknownOpening', { id });
  const { movementId, lastMovementId, userId, slotId, change } = opening;
  if (movementId === null || lastMovementId === null) return { userId, booked: 0, event };
  if (opening.reported > 1) throw new Refusal('cabinetEvent.error.openingReported', { id });

  const movements = await tx
    .selectFrom('movement')
    .selectAll()
    .select(notVoided.as('notVoided'))
    .where((eb) => eb.between('id', movementId, lastMovementId))
    .where((eb) =>
      eb.and({ fromPlace: 'slot', fromPlaceId: slotId }).or(eb.and({ toPlace: 'slot', toPlaceId: slotId })),
    )
    .orderBy('id')
    .execute();
  const [first] = movements;
  const valid = movements.filter((movement) => movement.notVoided && movement.action === first?.action);
  const booked = Math.sign(change) * valid.reduce((total, { quantity }) => total + quantity, 0);
  const implied = first && {
    product: first.productId,
    reason: first.reason,
    storage: first.toStatus === 'publicStorage' ? ('public' as const) : null,
    storeroom: first.fromPlace === 'storeroom' ? first.fromPlaceId : null,
  };
  const said = Object.fromEntries(Object.entries(event).filter(([, value]) => value != null)) as SlotEvent;
  return { userId, booked, event: { ...implied, ...said } as SlotEvent };
}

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
  if (person?.supplierId && !event.order) throw new Refusal('user.error.outsider', { name: person.nickName });
  const context = { slot, userId: person?.id ?? opened?.userId ?? null, occurredAt };
  // The ledger names who loaded only as its actor.
  const name = person && event.type === 'load' ? `${person.nickName} (${cabinet.name})` : work.actor.name;
  if (event.order) await bookOrderEvent(work, event.order, event, context);
  else await bookStockEvent({ ...work, actor: { ...work.actor, name } }, event, context);
  return 'applied';
}

/** `occurredAt` is null for what has only just happened. */
export async function applyEvent(work: Work, cabinet: Sender, event: CabinetEvent, occurredAt: number | null) {
  if (event.type === 'fault') await noteFault(work, cabinet, event);
  else if (event.type === 'runTime') {
    const endAt = occurredAt ?? work.now;
    await addRunTime(work, await toolsThatRan(work, event, endAt), event.seconds * 1000, endAt);
  } else return applySlotEvent({ ...work, alreadyHappened: true }, cabinet, event, occurredAt);
  return 'applied';
}
