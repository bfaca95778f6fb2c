import { purchaseOrders } from '@shared/purchasing/orders';
import type { Work } from '@server/core/context';
import { read, write } from '@server/core/endpoint';
import { approveOrder, rejectOrder, submit } from './approval';
import { offersOf, productOnOrder } from './lookups';
import { lockOrder, settleOrder } from './order';
import { orderDetails, orderRows } from './order-list';
import { cancelOrder, closeOrderShort, promiseOrder, reopenOrder } from './steps';
import { orderWorkbook } from './workbook';
import { addOrder, editOrder } from './write-orders';

const settled = async (work: Work, id: number) => orderDetails(work, await settleOrder(work, id));

const step =
  <Input extends { id: number }>(take: (work: Work, input: Input) => Promise<void>) =>
  async (work: Work, input: Input) => {
    await take(work, input);
    return settled(work, input.id);
  };

const placeOrder = async (work: Work, seen: Parameters<typeof lockOrder>[1]) =>
  submit(work, await lockOrder(work, seen, 'place'));

export const orderEndpoints = [
  ...orderRows.endpoints(purchaseOrders.export),
  read(purchaseOrders.get, orderDetails),
  read(purchaseOrders.offers, offersOf),
  read(purchaseOrders.ofProduct, productOnOrder),
  read(purchaseOrders.workbook, orderWorkbook, { inWorker: true }),
  write(purchaseOrders.add, async (work, form) => settled(work, await addOrder(work, form))),
  write(purchaseOrders.edit, step(editOrder)),
  write(purchaseOrders.place, step(placeOrder)),
  write(purchaseOrders.approve, step(approveOrder)),
  write(purchaseOrders.reject, step(rejectOrder)),
  write(purchaseOrders.promise, step(promiseOrder)),
  write(purchaseOrders.closeShort, step(closeOrderShort)),
  write(purchaseOrders.reopen, step(reopenOrder)),
  write(purchaseOrders.cancel, step(cancelOrder)),
];
