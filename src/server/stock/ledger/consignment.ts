// A consigned piece is its supplier's while it is stock. Leaving the stock makes it ours and owed, unless it is sent back.
import { sql } from 'kysely';
import { isStock } from '@shared/stock/tool-flow';
import { productLabel } from '@server/catalogue/products';
import type { Work } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import type { Row, Tx } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import type { Move, Tool, ToolChanges, Way } from './position';

/** Whether new pieces stay their supplier's: as was said, or else as is usual for that supplier. */
export async function isConsigned(
  { tx }: Work,
  product: Row<'product'>,
  supplierId: number | null,
  said: number | null | undefined,
) {
  if (supplierId !== null) return said ?? (await findRow(tx, 'supplier', supplierId))?.consigned ?? 0;
  if (said)
    throw new Refusal('stores.error.consignedByWhom', { product: productLabel(product) }, { field: 'supplierName' });
  return 0;
}

/** It comes back as it left: taken by mistake, or lost from the stock and found unharmed. */
function isUntouched({ status, lent, owedAs, returnReason }: Tool, { action, reason }: Move) {
  if (status === 'takenIncorrectly' || status === 'lost') return true;
  if (status === 'backFromLoan') return owedAs === 'lost' || returnReason === 'wrongTake';
  return !!lent && action === 'return' && reason === 'wrongTake';
}

/** What a move does to a piece's owner. Nothing, for one that was never consigned. */
export function ownerChanges(tool: Tool, { from, to }: Way, move: Move): ToolChanges | undefined {
  if (!from || isStock(from.status) === isStock(to.status)) return undefined;
  if (tool.consigned && move.action !== 'sendBack')
    return { consigned: 0, owedAs: move.action === 'take' ? 'used' : 'lost' };
  // Once it is stock of our own, no later wrong take can give it back to the supplier.
  return tool.owedAs ? { consigned: Number(isUntouched(tool, move)), owedAs: null } : undefined;
}

/** Writes what a movement makes owed, or no longer owed. `before` and `after` are the same tools, in the same order. */
export async function recordOwed(tx: Tx, movementId: number, before: readonly Tool[], after: readonly Tool[]) {
  const changed = after.flatMap((tool, index) => {
    const was = before[index] ?? tool;
    const [kind, sign] = [was.owedAs ?? tool.owedAs, was.consigned - tool.consigned];
    const { supplierId, productId, cost } = tool;
    return sign !== 0 && kind && supplierId !== null ? { supplierId, productId, kind, sign, cost } : [];
  });
  for (const alike of Map.groupBy(changed, ({ supplierId, kind }) => `${supplierId} ${kind}`).values()) {
    const [{ supplierId, productId, kind, sign }] = alike as [(typeof alike)[number]];
    const [quantity, amount] = [sign * alike.length, alike.reduce((total, { cost }) => total + sign * cost, 0)];
    await tx
      .insertInto('consignmentEntry')
      .values({ movementId, supplierId, productId, kind, quantity, amount })
      .execute();
  }
}

/** The part of a movement's value that enters or leaves the value of our own stock. */
export const ownValue = sql<number>`(movement.value - movement."consignedValue")`;

/** What a row of `tool` adds to the value of our own stock. */
export const ownCost = sql<number>`((1 - tool.consigned) * tool.cost)`;
