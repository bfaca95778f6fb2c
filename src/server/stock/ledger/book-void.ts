import type { Work } from '@server/core/context';
import type { Row } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { book } from './book';
import { requireFree } from './book-move';
import { gone, type Position, type ToolChanges } from './position';
import { countInSlots, reopenFill } from './slot-quantities';

type Movement = Row<'movement'>;

async function linesOf({ tx }: Work, { id }: Movement) {
  const rows = await tx
    .selectFrom('movementTool as line')
    .innerJoin('tool', 'tool.id', 'line.toolId')
    .selectAll('tool')
    .select(['line.cost as bookedCost', 'line.charge as bookedCharge', 'line.before'])
    .where('line.movementId', '=', id)
    .orderBy('tool.id')
    .execute();
  const movedOn = rows.find((tool) => tool.lastMovementId !== id);
  if (movedOn) throw new Refusal('movement.error.notLatest', { code: movedOn.code, id: movedOn.lastMovementId ?? id });
  requireFree(rows, null);

  return rows.map(({ bookedCost, bookedCharge, before, ...tool }) => ({
    tool,
    cost: bookedCost,
    charge: 0 - bookedCharge,
    changes: () => ({ lastMovementId: null, ...(JSON.parse(before) as ToolChanges) }),
  }));
}

/** Where a void takes a movement's tools from, and where it puts them. */
export function wayBack({ productId, fromStatus, fromPlace, fromPlaceId, toStatus, toPlace, toPlaceId }: Movement) {
  const from: Position = { status: toStatus, place: toPlace, placeId: toPlaceId };
  const to: Position =
    fromStatus && fromPlace
      ? { status: fromStatus, place: fromPlace, placeId: fromPlaceId }
      : { status: 'voided', ...gone };
  return { productId, from, to };
}

/**
 * Reverses a movement that is still the latest for each of its tools, after which the one before it can be voided too.
 * The reversal bears the original's time, so that no period's figures keep half of the pair, unless its month is closed.
 */
export async function bookVoid(
  work: Work,
  movement: Movement,
  { note, wasCounted }: { note: string; wasCounted?: boolean },
) {
  const lines = await linesOf(work, movement);
  const { id: reversesId, quantity, holderId, orgId } = movement;
  const way = wayBack(movement);
  await countInSlots(work, { ...way, quantity, isLoad: false, workOrderId: null, wasCounted });
  const { planId, reason, documentKind, documentId, machineId, orderId, occurredAt, postedAt } = movement;
  const planUsed = planId !== null && (await reopenFill(work, planId, movement.planUsed)) ? -movement.planUsed : 0;

  const about = { reason, note, documentKind, documentId, machineId, orderId, planId, planUsed };
  return book(work, { action: 'void', reversesId, ...way, holderId, orgId, occurredAt, postedAt, ...about }, lines);
}
