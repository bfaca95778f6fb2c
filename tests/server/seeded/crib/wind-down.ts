// The way out of any state by ordinary routes. Each of these steps must succeed.
import { approvals } from '@shared/crib/approvals';
import { counts } from '@shared/crib/counts';
import { cabinetOrderFlow } from '@shared/crib/order-flow';
import { regrinding } from '@shared/crib/regrinding';
import { putBackStatuses, returns } from '@shared/crib/returns';
import { slots } from '@shared/stock/slots';
import { storage } from '@shared/crib/storage';
import { stores } from '@shared/stock/stores';
import { parkedStatuses, type ToolStatus } from '@shared/stock/tool-flow';
import { tools as counter } from '@shared/crib/tools';
import { keyOf, openCounts, undecided } from './approval-steps';
import { orderStep } from './order-steps';
import { awaitingAudit } from './return-steps';
import { roomIn, takesReturns, type Slot } from './state';
import { call, type Scene, type Step } from './step';

function closeOrder(scene: Scene) {
  for (const order of scene.orders) {
    const cells = cabinetOrderFlow[order.type][order.status];
    const action = order.abnormalCause
      ? 'clearFlag'
      : (['cancel', 'terminate', 'settle'] as const).find((one) => cells[one]);
    if (action) return orderStep(scene, order, action);
  }
  return undefined;
}

/** The next thing to clear away, if anything is left. */
export function nextTidying(scene: Scene): Step | undefined {
  const { keeper, auditor, random } = scene;
  const storeroomId = scene.storeroom();
  const slotsThat = (suits: (slot: Slot) => boolean) => scene.slots.filter(suits).map(({ id }) => id);
  const pilesOf = (statuses: readonly ToolStatus[]) =>
    scene.piles.filter(([{ status }]) => statuses.includes(status)).map(scene.pileOf);

  const closing = closeOrder(scene);
  if (closing) return closing;

  const keys = undecided(scene).map(keyOf);
  // A loss of stock cannot be rejected once a count has booked a surplus in its place.
  if (keys.length > 0)
    return random.chance(0.5) || undecided(scene).some(({ kind, ofStock }) => kind === 'loss' && ofStock)
      ? call(auditor, approvals.approve, { keys })
      : call(auditor, approvals.reject, { keys, note: 'Closing' });
  const [count] = openCounts(scene);
  if (count) return call(keeper, counts.cancel, { id: count.id });

  const disabled = slotsThat(({ enabled }) => !enabled);
  if (disabled.length > 0) return call(keeper, slots.changeStatus, { slotIds: disabled, enabled: true });
  const stocked = slotsThat(({ onHand, planned }) => onHand + planned > 0);
  if (stocked.length > 0) return call(keeper, stores.unload, { slotIds: stocked, storeroomId });
  const parked = pilesOf(parkedStatuses);
  if (parked.length > 0) return call(keeper, storage.recall, { piles: parked, storeroomId, reason: 'changeLine' });
  const filled = slotsThat((slot) => takesReturns(slot) && slot.held > 0);
  if (filled.length > 0) return call(keeper, returns.emptySlots, { slotIds: filled, storeroomId });

  const held = scene.piles.find(([{ status }]) => status === 'inUse');
  if (held) {
    const [{ code, productId, holderId: userId }] = held;
    const room = scene.slots.filter(({ side, cabinetId }) => side === 'return' && cabinetId === scene.cabinetIds[0]);
    const fits = held.length <= room.reduce((total, slot) => total + roomIn(slot), 0);
    const which = fits ? { productId, quantity: held.length } : { code };
    return call(keeper, counter.return, { ...which, userId, reason: 'scrap' });
  }

  const entries = awaitingAudit(scene).map(({ key }) => key);
  if (entries.length > 0) return call(auditor, approvals.pass, { keys: entries.slice(0, 100) });
  const usable = pilesOf(putBackStatuses);
  if (usable.length > 0) return call(keeper, returns.putBack, { piles: usable, storeroomId });
  const blunt = pilesOf(['grinding']);
  if (blunt.length > 0) return call(keeper, regrinding.giveUp, { piles: blunt, note: 'Closing' });

  const bound = slotsThat(({ side, maxQty }) => side === 'take' && maxQty > 0);
  return bound.length > 0 ? call(keeper, slots.bind, { slotIds: bound, maxQty: 0, threshold: 0 }) : undefined;
}
