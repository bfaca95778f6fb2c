// What happens to an order besides its approval and its receipts.
import { sql } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import type { purchaseOrders } from '@shared/purchasing/orders';
import type { Work } from '@server/core/context';
import { lockOrder, recordEvent, requireEnabledSupplier, saveOrder } from './order';

type Input<Step extends 'promise' | 'closeShort' | 'reopen' | 'cancel'> = Parsed<(typeof purchaseOrders)[Step]>;

const everyLine = ({ tx }: Work, id: number) => tx.updateTable('purchaseOrderLine').where('purchaseOrderId', '=', id);
const closeRest = { closedShort: sql<number>`quantity - received` };

export async function promiseOrder(work: Work, { id, promisedOn, reason }: Input<'promise'>) {
  await lockOrder(work, { id }, 'promise');
  await saveOrder(work, id, { promisedOn });
  await everyLine(work, id).set({ promisedOn: null }).execute();
  await recordEvent(work, id, 'promise', { note: `${promisedOn} ${reason}`.trim() });
}

export async function closeOrderShort(work: Work, { id, reason }: Input<'closeShort'>) {
  await lockOrder(work, { id }, 'closeShort');
  await everyLine(work, id).set(closeRest).execute();
  await recordEvent(work, id, 'closeShort', { note: reason });
}

export async function reopenOrder(work: Work, { id }: Input<'reopen'>) {
  const { supplierId } = await lockOrder(work, { id }, 'reopen');
  await requireEnabledSupplier(work, supplierId);
  await everyLine(work, id).set({ closedShort: 0 }).execute();
  await recordEvent(work, id, 'reopen');
}

export async function cancelOrder(work: Work, { id, reason }: Input<'cancel'>) {
  await lockOrder(work, { id }, 'cancel');
  await everyLine(work, id).set(closeRest).execute();
  await saveOrder(work, id, { status: 'cancelled' });
  await recordEvent(work, id, 'cancel', { note: reason });
}
