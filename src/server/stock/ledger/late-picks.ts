// Which tools a late entry is about. The books may since have written them off, frozen them or set them aside.
import type { ToolCondition, ToolStatus } from '@shared/stock/tool-flow';
import type { Work } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import { hooksOf } from '@server/core/module';
import { found } from '@server/core/refusal';
import { slotInScope, slotsWithCabinet } from '../slots/slot-access';
import { backdatedTo } from './backdating';
import { releaseSetAside } from './claims';
import type { Place, Tool } from './position';

declare module '@server/core/module' {
  interface Hooks {
    /** The tools that a count after `happenedAt` did not find in a place, as they were before it. It changes nothing. */
    missedByCount: (work: Work, place: Place, productId: number, happenedAt: number) => Promise<Tool[]>;
  }
}

interface Wanted extends Place {
  productId: number;
  quantity: number;
  statuses: readonly ToolStatus[];
  condition?: ToolCondition | null;
  consignorId?: number | null;
  codes?: readonly string[] | null;
  occurredAt?: number | null;
  /** The ids of tools that the same action has picked already. */
  except?: ReadonlySet<number>;
  /** Where only these tools will do. */
  among?: ReadonlySet<number>;
}

async function isStockPlaceInScope({ tx, scope }: Work, { place, placeId }: Place) {
  if (placeId === null) return false;
  if (place === 'storeroom') return scope.covers(found(await findRow(tx, 'storeroom', placeId)));
  const slot = slotsWithCabinet(tx).select('slot.id').where('slot.id', '=', placeId).where(slotInScope(scope));
  return place === 'slot' && !!(await slot.executeTakeFirst());
}

async function missedTools(work: Work, wanted: Wanted) {
  const { productId, statuses, condition, codes } = wanted;
  const happenedAt = backdatedTo(work, wanted.occurredAt);
  if (happenedAt === undefined) return [];
  const missed: Tool[] = [];
  for (const hook of hooksOf(work, 'missedByCount')) missed.push(...(await hook(work, wanted, productId, happenedAt)));
  if (missed.length === 0 || !(await isStockPlaceInScope(work, wanted))) return [];
  return missed.filter(
    (tool) =>
      statuses.includes(tool.status) &&
      (wanted.among?.has(tool.id) ?? true) &&
      (!condition || tool.condition === condition) &&
      (!wanted.consignorId || (tool.consigned && tool.supplierId === wanted.consignorId)) &&
      (!codes?.length || codes.includes(tool.code)),
  );
}

/** Picks from the free tools, but for a late entry first those that a count has missed since. Booking it brings them back. */
export async function missedFirst(work: Work, wanted: Wanted, free: readonly Tool[]) {
  const missed = await missedTools(work, wanted);
  const missedIds = new Set(missed.map(({ id }) => id));
  return [...missed, ...free.filter(({ id }) => !missedIds.has(id))]
    .filter(({ id }) => !wanted.except?.has(id))
    .slice(0, wanted.quantity);
}

/**
 * Books the release of the unmarked pieces that a late entry still lacks, and resolves to them. Fills set them aside
 * by the books, when they had already left. The fills stay open.
 */
export async function releaseLacking(work: Work, wanted: Wanted, picked: readonly Tool[]) {
  const { productId, place, placeId, statuses, condition, codes, occurredAt, except = [] } = wanted;
  const lacking = wanted.quantity - picked.length;
  if (lacking === 0 || codes?.length || backdatedTo(work, occurredAt) === undefined) return [];
  if (!(await isStockPlaceInScope(work, wanted))) return [];
  const setAside = await work.tx
    .selectFrom('tool')
    .innerJoin('product', 'product.id', 'tool.productId')
    .innerJoin('movement', 'movement.id', 'tool.lastMovementId')
    .selectAll('tool')
    .where((eb) => eb.and({ 'tool.productId': productId, place, placeId, condition: condition ?? undefined }))
    .where((eb) => eb.and({ status: 'prefill', frozen: 0, marked: 0 }))
    .where((eb) => eb.and(wanted.consignorId ? { consigned: 1, 'tool.supplierId': wanted.consignorId } : {}))
    .where('movement.fromStatus', 'in', statuses)
    .orderBy('tool.planId', 'desc')
    .orderBy('tool.id')
    .execute();
  const taken = new Set([...except, ...picked.map(({ id }) => id)]);
  const suited = setAside.filter(({ id }) => !taken.has(id) && (wanted.among?.has(id) ?? true));
  return releaseSetAside(work, suited.slice(0, lacking));
}
