// Makes tools that a plan has set aside free stock again.
import type { ToolCondition, ToolStatus } from '@shared/stock/tool-flow';
import type { Work } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { found } from '@server/core/refusal';
import { bookMoves } from './book-move';
import type { Document, Place, Tool } from './position';

export const documentOf = ({ workOrderId }: Row<'fillPlan'>): Document | undefined =>
  workOrderId === null ? undefined : { kind: 'workOrder', id: workOrderId };

/** Each goes back to the status that it had. Its latest movement is the one that set it aside. */
export async function release(work: Work, setAside: readonly Tool[]) {
  const freed: Tool[] = [];
  for (const tools of Map.groupBy(setAside, (tool) => tool.lastMovementId).values()) {
    const [{ lastMovementId, planId }] = tools as [Tool];
    const { fromStatus } = found(await findRow(work.tx, 'movement', lastMovementId ?? 0));
    const status = fromStatus === 'repaired' ? fromStatus : 'unused';
    const document = documentOf(found(await findRow(work.tx, 'fillPlan', planId ?? 0)));
    freed.push(...(await bookMoves(work, tools, { action: 'dropPlan', to: { status }, document })));
  }
  return freed;
}

interface Lack extends Place {
  productId: number;
  quantity: number;
  statuses: readonly ToolStatus[];
  condition?: ToolCondition | null;
}

/** Frees unmarked pieces for a slip. Plans set them aside by the books, when they had already left. The plans stay open. */
export async function releaseForSlip(work: Work, lack: Lack, except: ReadonlySet<number>) {
  const { productId, place, placeId, quantity, statuses, condition } = lack;
  const setAside = await work.tx
    .selectFrom('tool')
    .innerJoin('product', 'product.id', 'tool.productId')
    .innerJoin('movement', 'movement.id', 'tool.lastMovementId')
    .selectAll('tool')
    .where((eb) => eb.and({ 'tool.productId': productId, place, placeId, condition: condition ?? undefined }))
    .where((eb) => eb.and({ status: 'prefill', frozen: 0, marked: 0 }))
    .where('movement.fromStatus', 'in', statuses)
    .orderBy('tool.planId', 'desc')
    .orderBy('tool.id')
    .execute();
  return release(work, setAside.filter(({ id }) => !except.has(id)).slice(0, quantity));
}
