// A cabinet's takes, returns, parkings and loads, booked by the counter's own functions.
import type { EventOf, SlotEvent } from '@shared/cabinet-link/protocol';
import { wearAgrees } from '@shared/stock/wear';
import { survivorId } from '@server/catalogue/merged';
import type { Work } from '@server/core/context';
import { Refusal } from '@server/core/refusal';
import { parkTools, returnTools, takeToolsAgain } from '@server/crib/counter/hand-in';
import { takeTools } from '@server/crib/counter/take';
import { inService } from '@server/plant/machines';
import { loadUnasked } from '@server/stock/fills/unasked-load';
import { toolsAt } from '@server/stock/ledger/piles';
import { inSlot } from '@server/stock/ledger/position';
import { openFillOf } from '@server/stock/ledger/slot-quantities';
import { slotLabel } from '@server/stock/slots/slot-access';
import { machineWith, type OwnSlot } from './subjects';

export interface EventContext {
  slot: OwnSlot;
  userId: number | null;
  /** Null is now. */
  occurredAt: number | null;
}

type Taking = Omit<EventOf<'take'>, 'type' | 'at'>;

export function requireSomeone(userId: number | null) {
  if (userId === null) throw new Refusal('cabinetEvent.error.nobody');
  return userId;
}

/** The slot may have been bound anew while the cabinet was offline. */
/** A cabinet goes on naming a merged product until it has the new layout, and in the events that it had stored. */
const withSurvivor = async <Said extends Pick<SlotEvent, 'product'>>({ tx }: Work, said: Said): Promise<Said> =>
  said.product ? { ...said, product: await survivorId(tx, said.product) } : said;

function requireSameProduct(slot: OwnSlot, product: number | null | undefined) {
  if (product && product !== slot.productId)
    throw new Refusal('cabinetEvent.error.otherProduct', { slot: slotLabel(slot) });
}

/** The person's own parked tools come before the public ones. */
async function takeParked(work: Work, { product, quantity, codes }: Taking, slot: OwnSlot, userId: number) {
  const parked = (status: 'personalStorage' | 'publicStorage') => toolsAt(work.tx, inSlot(slot.id), status);
  const there = [
    ...(await parked('personalStorage').where('holderId', '=', userId).execute()),
    ...(await parked('publicStorage').execute()),
  ].filter((tool) => (!product || tool.productId === product) && (!codes?.length || codes.includes(tool.code)));
  const [first] = there;
  if (!first) throw new Refusal('cabinetEvent.error.nothingParked', { slot: slotLabel(slot) });
  if (there.some(({ productId }) => productId !== first.productId)) throw new Refusal('cabinetEvent.error.noProduct');
  return { productId: first.productId, status: first.status, ...inSlot(slot.id), quantity, codes };
}

export async function bookTake(work: Work, said: Taking, { slot, occurredAt, ...context }: EventContext) {
  const take = await withSurvivor(work, said);
  const { quantity, codes, condition } = take;
  const userId = requireSomeone(context.userId);
  // The tools have left the drawer, so a machine that is out of service does not stop the booking.
  const machineId = take.machine ? await inService(work.tx, (await machineWith(work, take.machine)).id) : undefined;
  if (slot.purpose === 'holding')
    return takeToolsAgain(work, { ...(await takeParked(work, take, slot, userId)), userId, machineId, occurredAt });
  requireSameProduct(slot, take.product);
  const replacesBroken = Number(!!take.replacesBroken);
  return takeTools(work, {
    slotId: slot.id,
    quantity,
    codes,
    condition,
    replacesBroken,
    userId,
    machineId,
    occurredAt,
  });
}

/** A tool with a code is booked to whoever holds it, so a colleague can hand it in. */
function handedIn({ codes, product, quantity }: SlotEvent, { slot, userId, occurredAt }: EventContext) {
  const where = { slotId: slot.id, occurredAt };
  if (codes?.length) return [...new Set(codes)].map((code) => ({ ...where, code, productId: null, userId: null }));
  if (!product) throw new Refusal('cabinetEvent.error.noProduct');
  return [{ ...where, productId: product, quantity, userId: requireSomeone(userId) }];
}

/** From the storeroom that is named, else from the one that the slot's fill names, else from a supplier. */
async function bookLoad(work: Work, load: EventOf<'load'>, { slot, occurredAt }: EventContext) {
  const { quantity, codes } = load;
  requireSameProduct(slot, load.product);
  const storeroomId = load.storeroom ?? (slot.planned > 0 ? (await openFillOf(work.tx, slot.id))?.storeroomId : null);
  if (!storeroomId && codes?.length) throw new Refusal('plan.error.supplierBringsNew');
  const delivery = { slotId: slot.id, quantity, storeroomId, codes, batch: load.batch ?? '', occurredAt };
  await loadUnasked(work, delivery, slot.productId);
}

function inCabinetWords(error: unknown): never {
  const lacksReason = error instanceof Refusal && error.key === 'tool.error.needsReason';
  throw lacksReason ? new Refusal('cabinetEvent.error.noReason') : error;
}

export async function bookStockEvent(work: Work, said: SlotEvent, context: EventContext) {
  if (said.type === 'take') return void (await bookTake(work, said, context));
  const event = await withSurvivor(work, said);
  if (event.type === 'load') return bookLoad(work, event, context);
  for (const held of handedIn(event, context)) {
    if (event.type === 'park') await parkTools(work, { ...held, storage: event.storage ?? 'personal' });
    else {
      // The tools lie in the slot, so a wear that contradicts the reason is dropped and does not stop the booking.
      const wear = wearAgrees(event) ? event.wear : null;
      await returnTools(work, { ...held, reason: event.reason, wear }).catch(inCabinetWords);
    }
  }
}
