import { workOrderActions } from '@shared/production/part-request-actions';
import { productionWorkOrders } from '@shared/production/part-requests';
import { read, write } from '@server/core/endpoint';
import {
  acceptWorkOrder,
  acceptWorkOrders,
  addWorkOrder,
  editWorkOrder,
  resubmitWorkOrder,
  sendBackWorkOrder,
  withdrawWorkOrder,
} from './request-changes';
import { workOrderImportEndpoints } from './request-import';
import { knownCustomers, waitingRows, workOrderDetails, workOrderRows } from './request-lists';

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
