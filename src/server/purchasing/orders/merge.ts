import { unfinishedStatuses } from '@shared/purchasing/order-flow';
import type { MergePart, Pair } from '@server/catalogue/merge';
import type { Reading, Work } from '@server/core/context';
import { lockRows } from '@server/core/db/rows';
import { orderLines } from './on-order';
import { settleOrder } from './order';
import type { OrderLine } from './tables';

/** The price becomes the mean of the two, so that the order's amount stays. */
async function joinLines({ tx }: Work, line: OrderLine, into: OrderLine) {
  const quantity = line.quantity + into.quantity;
  const values = {
    quantity,
    received: line.received + into.received,
    closedShort: line.closedShort + into.closedShort,
    price: Math.round((line.quantity * line.price + into.quantity * into.price) / quantity),
    promisedOn: into.promisedOn ?? line.promisedOn,
  };
  await tx.updateTable('purchaseOrderLine').set(values).where('id', '=', into.id).execute();
  await tx.deleteFrom('purchaseOrderLine').where('id', '=', line.id).execute();
}

/** Finished orders follow too, since a void or a return finds its line by the survivor. */
export async function mergeInOrders({ db }: Reading, { from, into }: Pair): Promise<MergePart> {
  const orders = await orderLines(db)
    .select(['purchaseOrder.id', 'status'])
    .where('line.productId', '=', from.id)
    .execute();
  return {
    moves: { purchaseOrders: orders.filter(({ status }) => unfinishedStatuses.includes(status)).length },
    async apply(work) {
      const ids = orders.map(({ id }) => id);
      for (const { id } of await lockRows(work.tx, 'purchaseOrder', ids)) {
        const lines = await work.tx
          .selectFrom('purchaseOrderLine')
          .selectAll()
          .where('purchaseOrderId', '=', id)
          .where('productId', 'in', [from.id, into.id])
          .execute();
        const [line, beside] = [from, into].map((product) => lines.find(({ productId }) => productId === product.id));
        if (!line) continue;
        if (beside) await joinLines(work, line, beside);
        else
          await work.tx
            .updateTable('purchaseOrderLine')
            .set({ productId: into.id })
            .where('id', '=', line.id)
            .execute();
        await settleOrder(work, id);
      }
    },
  };
}
