// Makes tools that a plan has set aside free stock again.
import type { Work } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { found } from '@server/core/refusal';
import { bookMoves } from './book-move';
import type { Document, Tool } from './position';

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
