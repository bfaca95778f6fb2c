import { orderActions } from '@shared/production/order-actions';
import { productionOrders } from '@shared/production/orders';
import { read, write } from '@server/core/endpoint';
import { cancelOrder, finishOrder, pauseOrder, removeOrder, reopenOrder, resumeOrder } from './order-changes';
import { orderByCode, orderDetails, orderLots } from './order-details';
import { orderRows } from './order-list';

export const orderEndpoints = [
  ...orderRows.endpoints(productionOrders.export),
  read(productionOrders.byStatus, orderRows.page),
  read(productionOrders.byCode, orderByCode),
  read(productionOrders.get, orderDetails),
  read(productionOrders.lots, orderLots),
  write(orderActions.finish, finishOrder),
  write(orderActions.reopen, reopenOrder),
  write(orderActions.pause, pauseOrder),
  write(orderActions.resume, resumeOrder),
  write(orderActions.cancel, cancelOrder),
  write(orderActions.remove, removeOrder),
];
