import { toolActions } from '@shared/stock/tool-flow';
import type { Work } from '@server/core/context';
import { findRow, lockRow } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { Refusal, found } from '@server/core/refusal';
import { noteVoidedPosting } from '../counts/requests';
import { bookLate } from '@server/stock/ledger/move';
import { timingOfVoid } from '../counts/valid-lines';
import { clearWithOrders } from '../cabinet-orders/voiding';
import { bookVoid, wayBack } from '@server/stock/ledger/book-void';

async function requireVoidable({ tx }: Work, { id, action }: Row<'movement'>) {
  // Tools released from a plan have no plan to go back to.
  if (action === 'void' || action === 'dropPlan')
    throw new Refusal('movement.error.notVoidable', { action: { key: toolActions.label(action) } });
  if (await tx.selectFrom('movement').select('id').where('reversesId', '=', id).executeTakeFirst())
    throw new Refusal('movement.error.alreadyVoided', { id });
}

export async function voidMovement(work: Work, { id, note }: { id: number; note: string }) {
  const movement = found(await findRow(work.tx, 'movement', id));
  work.scope.require({ orgId: movement.orgId, ownerId: movement.holderId });
  await clearWithOrders(work, movement, note);
  await lockRow(work.tx, 'product', movement.productId);
  await requireVoidable(work, movement);
  await noteVoidedPosting(work, movement);
  return bookLate(work, await timingOfVoid(work.tx, movement), [wayBack(movement)], (within, _way, wasCounted) =>
    bookVoid(within, movement, { note, wasCounted }),
  );
}
