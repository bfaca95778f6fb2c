// How every action moves tools. It checks a paper slip's time, and keeps true the figures counted since then.
import { formatTime } from '@shared/core/time';
import { requirePermission } from '@server/core/auth/actor';
import type { Work } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import { hooksOf } from '@server/core/module';
import { found, Refusal } from '@server/core/refusal';
import { requireBooksBegun } from '@server/plant/months';
import { backdatedTo, endOfSecond, entryTime, lowestBalance, tooFewAtSlipTime } from './backdating';
import { bookLeg, bookNewTools, legsOf, requireFree, type Delivery, type FirstMove, type Leg } from './book';
import { cabinetOrderOf, placeNamer, slotIdOf, type Booked, type Move, type Tool, type Way } from './position';
import { reviewSlots } from './slot-alarms';

/** When a late entry really happened. For a void, that is when the mistake was made. */
export interface Timing {
  /** A count that was made after this time has seen its effect. */
  happenedAt?: number;
  /** So has one that was made when this movement was already in the books. */
  movementId?: number;
}

/** The counts that were made between a late entry's time and its booking. */
export interface CountsSince {
  /** Whether the place that the tools go to is among those counted. */
  countedDestination: (way: Way) => boolean;
  /** Puts the counts' differences right, once the entry is booked. */
  revise: (booked: readonly Booked[]) => Promise<void>;
}

declare module '@server/core/module' {
  interface Hooks {
    /** Before a late entry or a void is booked. The products are locked, and `now` is the time of entry. */
    beforeLateEntry: (work: Work, timing: Timing, ways: readonly Way[]) => Promise<CountsSince>;
  }
}

/** Books something that happened earlier, and keeps true what was counted since. The caller has locked the products. */
export async function bookLate<W extends Way>(
  work: Work,
  timing: Timing,
  ways: readonly W[],
  book: (work: Work, way: W, wasCounted: boolean) => Promise<Booked>,
): Promise<Tool[]> {
  // A slot's low-stock alarm must not end and begin again between the steps.
  const paused: Work = { ...work, slotAlarmsPaused: true };
  const counts: CountsSince[] = [];
  for (const hook of hooksOf(work, 'beforeLateEntry'))
    counts.push(await hook({ ...paused, now: entryTime(work) }, timing, ways));
  const booked: Booked[] = [];
  for (const way of ways) {
    const wasCounted = counts.some(({ countedDestination }) => countedDestination(way));
    booked.push(await book(paused, way, wasCounted));
  }
  for (const { revise } of counts) await revise(booked);
  const slotIds = ways.flatMap(({ from, to }) => [slotIdOf(from), slotIdOf(to)]).filter((id) => id !== null);
  await reviewSlots(work, [...new Set(slotIds)]);
  return booked.flatMap(({ tools }) => tools);
}

const field = 'occurredAt';

async function requireValidSlipTime(work: Work, { action }: Move, occurredAt: number) {
  requirePermission(work.actor, 'cutter:movement:backdate');
  if (occurredAt > work.now) throw new Refusal('movement.error.inFuture', {}, { field });
  await requireBooksBegun(work, occurredAt, action === 'opening');
}

async function bookWays<W extends Way>(
  work: Work,
  ways: readonly W[],
  move: Move,
  book: (work: Work, way: W, move: Move) => Promise<Booked>,
) {
  if (move.occurredAt != null) await requireValidSlipTime(work, move, move.occurredAt);
  const happenedAt = backdatedTo(work, move.occurredAt);
  if (happenedAt !== undefined)
    return bookLate(work, { happenedAt }, ways, (within, way, wasCounted) =>
      book(within, way, { ...move, wasCounted }),
    );
  const moved: Tool[] = [];
  for (const way of ways) moved.push(...(await book(work, way, move)).tools);
  return moved;
}

/**
 * After a slip has been booked. Unmarked pieces are interchangeable, so one that came later may go in place of the one
 * that really left, if the place has had enough ever since.
 */
async function requireEnoughAtSlipTime(work: Work, { productId, from, tools }: Leg, occurredAt: number) {
  const later = tools.find((tool) => tool.movedAt > endOfSecond(occurredAt));
  if (!later || !from) return;
  if (from.place === 'gone' || found(await findRow(work.tx, 'product', productId)).marked) {
    const movedAt = formatTime(later.movedAt, work.settings.timeZone);
    throw new Refusal('movement.error.beforeLastMove', { code: later.code, movedAt }, { field });
  }
  const lowest = await lowestBalance(work.tx, productId, from, occurredAt);
  if (lowest >= 0) return;
  const place = (await placeNamer(work, [[from.place, from.placeId]]))(from.place, from.placeId);
  throw tooFewAtSlipTime(work, occurredAt, {
    place,
    available: Math.max(tools.length + lowest, 0),
    wanted: tools.length,
  });
}

/**
 * Moves tools, if the state table allows it and there is room. It books one movement per product and origin.
 * The caller must have locked the tools' products before reading the tools.
 */
export async function moveTools(work: Work, tools: readonly Tool[], move: Move): Promise<Tool[]> {
  requireFree(tools, cabinetOrderOf(move.document));
  const legs = legsOf(tools, move);
  const moved = await bookWays(work, legs, move, bookLeg);
  if (move.occurredAt != null) for (const leg of legs) await requireEnoughAtSlipTime(work, leg, move.occurredAt);
  return moved;
}

/** Creates tools, each with a code of its own, and books their first movement. */
export const createTools = (work: Work, delivery: Delivery, move: FirstMove) =>
  bookWays(work, [{ productId: delivery.productId, from: undefined, to: move.to }], move, (within, _way, checked) =>
    bookNewTools(within, delivery, { ...move, wasCounted: checked.wasCounted }),
  );
