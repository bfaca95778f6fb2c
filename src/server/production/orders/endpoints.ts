import { orderActions } from '@shared/production/order-actions';
import { write } from '@server/core/http/endpoint';
import { cancelOrder, finishOrder, pauseOrder, removeOrder, reopenOrder, resumeOrder } from './order-changes';

export const orderEndpoints = [
  write(orderActions.finish, finishOrder),
  write(orderActions.reopen, reopenOrder),
  write(orderActions.pause, pauseOrder),
  write(orderActions.resume, resumeOrder),
  write(orderActions.cancel, cancelOrder),
  write(orderActions.remove, removeOrder),
];
