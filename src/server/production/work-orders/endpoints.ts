import { workOrderActions } from '@shared/production/work-order-actions';
import { write } from '@server/core/http/endpoint';
import {
  acceptWorkOrder,
  addWorkOrder,
  editWorkOrder,
  resubmitWorkOrder,
  sendBackWorkOrder,
  withdrawWorkOrder,
} from './work-order-changes';

export const productionWorkOrderEndpoints = [
  write(workOrderActions.add, addWorkOrder),
  write(workOrderActions.edit, editWorkOrder),
  write(workOrderActions.accept, acceptWorkOrder),
  write(workOrderActions.sendBack, sendBackWorkOrder),
  write(workOrderActions.resubmit, resubmitWorkOrder),
  write(workOrderActions.withdraw, withdrawWorkOrder),
];
