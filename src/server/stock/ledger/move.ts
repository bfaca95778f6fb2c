// How every action moves tools. A slip's time is checked here, and what was counted since then stands.
import { formatTime } from '@shared/core/time';
import { requirePermission } from '@server/core/auth/actor';
import type { Work } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import { Refusal, found } from '@server/core/refusal';
import { requireBooksBegun } from '@server/plant/closed-months';
import { keepingCounts, type Way } from '@server/crib/counts/late-entries';
import { tooFewAtSlipTime } from './slips';
import { endOfSecond, lowestBalance } from './balance';
import { bookLeg, bookNewTools, legsOf, requireFree, type Delivery, type FirstMove, type Leg } from './book-move';
import { placeNamer } from './place-names';
import { cabinetOrderOf, type Booked, type Move, type Tool } from './position';

const field = 'occurredAt';

async function requireFittingTime(work: Work, { action }: Move, occurredAt: number) {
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
  if (move.occurredAt != null) await requireFittingTime(work, move, move.occurredAt);
  const happenedAt = move.occurredAt ?? work.late?.happenedAt;
  if (happenedAt !== undefined)
    return keepingCounts(work, { happenedAt }, ways, (within, way, wasCounted) =>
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
async function requireWereThere(work: Work, { productId, from, tools }: Leg, occurredAt: number) {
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
  if (move.occurredAt != null) for (const leg of legs) await requireWereThere(work, leg, move.occurredAt);
  return moved;
}

/** Brings new tools into being, each with a code of its own, and books their first movement. */
export const createTools = (work: Work, delivery: Delivery, move: FirstMove) =>
  bookWays(work, [{ productId: delivery.productId, from: undefined, to: move.to }], move, (within, _way, checked) =>
    bookNewTools(within, delivery, { ...move, wasCounted: checked.wasCounted }),
  );
