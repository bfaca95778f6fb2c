import { partRequestActions } from '@shared/production/part-request-actions';
import { partRequests } from '@shared/production/part-requests';
import { read, write } from '@server/core/endpoint';
import {
  acceptPartRequest,
  acceptPartRequests,
  addPartRequest,
  editPartRequest,
  resubmitPartRequest,
  sendBackPartRequest,
  withdrawPartRequest,
} from './request-changes';
import { partRequestImportEndpoints } from './request-import';
import { knownCustomers, waitingRows, partRequestDetails, partRequestRows } from './request-lists';

export const partRequestEndpoints = [
  ...partRequestRows.endpoints(partRequests.export),
  ...waitingRows.endpoints(partRequests.exportWaiting),
  read(partRequests.get, partRequestDetails),
  read(partRequests.customers, knownCustomers),
  ...partRequestImportEndpoints,
  write(partRequestActions.add, addPartRequest),
  write(partRequestActions.edit, editPartRequest),
  write(partRequestActions.accept, acceptPartRequest),
  write(partRequestActions.acceptAll, acceptPartRequests),
  write(partRequestActions.sendBack, sendBackPartRequest),
  write(partRequestActions.resubmit, resubmitPartRequest),
  write(partRequestActions.withdraw, withdrawPartRequest),
];
