import { workOrderActions } from '@shared/production/work-order-actions';
import { productionWorkOrders } from '@shared/production/work-orders';
import { read, write } from '@server/core/http/endpoint';
import {
  acceptWorkOrder,
  acceptWorkOrders,
  addWorkOrder,
  editWorkOrder,
  resubmitWorkOrder,
  sendBackWorkOrder,
  withdrawWorkOrder,
} from './work-order-changes';
import { workOrderImportEndpoints } from './work-order-import';
import { knownCustomers, waitingRows, workOrderDetails, workOrderRows } from './work-order-lists';

export const productionWorkOrderEndpoints = [
  ...workOrderRows.endpoints(productionWorkOrders.export),
  ...waitingRows.endpoints(productionWorkOrders.exportWaiting),
  read(productionWorkOrders.get, workOrderDetails),
  read(productionWorkOrders.customers, knownCustomers),
  ...workOrderImportEndpoints,
  write(workOrderActions.add, addWorkOrder),
  write(workOrderActions.edit, editWorkOrder),
  write(workOrderActions.accept, acceptWorkOrder),
  write(workOrderActions.acceptAll, acceptWorkOrders),
  write(workOrderActions.sendBack, sendBackWorkOrder),
  write(workOrderActions.resubmit, resubmitWorkOrder),
  write(workOrderActions.withdraw, withdrawWorkOrder),
];
