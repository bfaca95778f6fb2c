// The arithmetic of an order, for the server's rules and for what a form offers.
import { whole } from '../core/api/values';
import type { BookingKind } from './flow';

export const pieces = whole(1, 999_999);
export const piecesOrNone = whole(0, 999_999);

interface Made {
  good: number;
  scrap: number;
  /** At a supplier. */
  piecesOut?: number;
}

/** `rejected` of its good pieces were scrapped by the inspection that follows the operation. */
type Scrapped = Made & { rejected: number };

/** How many of an operation's good pieces were scrapped afterwards: at its inspection, further on, or in a lot. */
const lostAfter = (order: { rejected: number }, steps: readonly Omit<Scrapped, 'good'>[], index: number) =>
  steps
    .slice(index)
    .reduce((total, step, later) => total + step.rejected + (later > 0 ? step.scrap : 0), order.rejected);

interface Ordered {
  quantity: number;
  rejected: number;
}

/** The good pieces that an operation has to make: the order, and as many again as were scrapped further on. */
export const neededAt = (order: Ordered, steps: readonly Scrapped[], index: number) =>
  order.quantity + lostAfter(order, steps, index);

/**
 * The most good pieces that an operation may pass on: those that are needed, and the order's allowance. What it had
 * made when the quantity was lowered stays allowed, so that those reports can still be corrected or entered again.
 */
export function mostGood(
  order: Ordered,
  steps: readonly (Scrapped & { goodAtCut: number })[],
  index: number,
  percentOver: number,
) {
  const allowance = Math.floor((order.quantity * percentOver) / 100);
  return Math.max(neededAt(order, steps, index) + allowance, steps[index]?.goodAtCut ?? 0);
}

/** The operations that have made more than the order needs, and by how many pieces. */
export const surplusOf = (order: Ordered, steps: readonly (Scrapped & { name: string })[]) =>
  steps.flatMap(({ name: operation, good }, index) => {
    const count = good - neededAt(order, steps, index);
    return count > 0 ? [{ operation, pieces: count }] : [];
  });

/** What inspection has made of the good pieces of a report, or of a whole operation. */
interface Sorted {
  good: number;
  accepted: number;
  rework: number;
  rejected: number;
}
type Passing = Made & Sorted & { inspected: number | boolean };

export const uninspected = ({ good, accepted, rework, rejected }: Sorted) => good - accepted - rework - rejected;

/** The pieces that the next operation may have. An inspection that was turned off leaves its rework and scrap behind. */
const passedOn = (step: Passing) => step.accepted + (step.inspected ? 0 : uninspected(step));

/** An operation's good pieces that may not go on yet. The last one's are counted in its lots instead. */
export function heldAt(steps: readonly Passing[], index: number) {
  const step = steps[index + 1] && steps[index];
  return { inspect: step?.inspected ? uninspected(step) : 0, reworked: step?.rework ?? 0 };
}

export function heldBefore(steps: readonly Passing[], index: number) {
  const { inspect, reworked } = heldAt(steps, index - 1);
  return inspect + reworked;
}

/** What the operation before has passed on and this one has neither worked nor sent out. The first has no such limit. */
export function waitingAt(steps: readonly Passing[], index: number) {
  const [before, step] = [steps[index - 1], steps[index]];
  return before && step ? passedOn(before) - step.good - step.scrap - (step.piecesOut ?? 0) : Infinity;
}

/** The pieces that one operation has passed on and the next has not worked, wherever there are any. */
export const betweenOperations = (steps: readonly (Passing & { name: string })[]) =>
  steps.flatMap(({ name: next }, index) => {
    const [after, count] = [steps[index - 1]?.name, waitingAt(steps, index)];
    return after !== undefined && count > 0 ? [{ after, next, pieces: count }] : [];
  });

export const balanceFigures = ['reported', 'awaiting', 'rework', 'accepted', 'rejected', 'stocked', 'shipped'] as const;
export type Balance = Record<(typeof balanceFigures)[number], number>;

interface Booking {
  kind: BookingKind;
  quantity: number;
  accepted: number;
  rework: number;
  rejected: number;
}

/** What a booking adds to a lot's figures. */
export function effectOf({ kind, quantity, accepted, rework, rejected }: Booking): Partial<Balance> {
  if (kind === 'inspect') return { awaiting: -quantity, accepted, rework, rejected };
  if (kind === 'reworked') return { rework: -quantity, awaiting: quantity };
  return kind === 'stockIn' ? { stocked: quantity } : { shipped: quantity };
}

/** How many of a lot's pieces are ready for each kind of booking. None may ever be negative. */
export const readyFor = (lot: Balance): Record<BookingKind, number> => ({
  inspect: lot.awaiting,
  reworked: lot.rework,
  stockIn: lot.accepted - lot.stocked,
  ship: lot.stocked - lot.shipped,
});

/** What keeps an order from being finished: its lots' pieces and those that are held between its operations. */
export function openQueues(order: Balance, steps: readonly Passing[]) {
  const { inspect, reworked, stockIn } = readyFor(order);
  const held = (queue: 'inspect' | 'reworked') => steps.reduce((sum, _, index) => sum + heldAt(steps, index)[queue], 0);
  return { inspect: inspect + held('inspect'), reworked: reworked + held('reworked'), stockIn };
}
