import type { Work } from '@server/core/context';
import { lockRows } from '@server/core/db/rows';
import { moveTools } from '@server/stock/ledger/move';
import { releaseReservations } from '@server/stock/ledger/claims';
import { dropFill } from '@server/stock/fills/fills';
import { documentOf, linesOf, type CabinetOrder } from './order';

/** Leaves nothing planned or reserved. It asks nothing of the slots, tools or people, so an order can always be closed. */
export async function releaseOrder(work: Work, order: CabinetOrder) {
  const { tx } = work;
  const lines = await linesOf(tx, order);
  const productIds = lines.flatMap(({ productId }) => productId ?? []);
  await lockRows(tx, 'product', productIds);
  for (const { planId } of lines) if (planId !== null) await dropFill(work, planId);

  // A frozen deposit cannot move. It stays the giver's.
  const deposits = await tx
    .selectFrom('tool')
    .selectAll()
    .where((eb) => eb.and({ reservedFor: order.id, status: 'personalStorage', frozen: 0 }))
    .orderBy('id')
    .execute();
  const to = { status: 'publicStorage' } as const;
  await moveTools(work, deposits, { action: 'release', to, holderId: order.holderId, document: documentOf(order) });
  await releaseReservations(work, order.id);
  work.changed('stock', { orgId: order.orgId });
}
