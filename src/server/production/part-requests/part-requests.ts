import { mostOptions } from '@shared/core/api/options';
import { daysLate } from '@shared/production/figures';
import { partRequestActions } from '@shared/production/part-request-actions';
import { partRequests } from '@shared/production/part-requests';
import type { Reading } from '@server/core/context';
import type { Row } from '@server/core/db/schema';
import { matchesWords } from '@server/core/db/text-search';
import { read, write } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { todayOf } from '../figures';
import { timelineOf } from '../orders/orders';
import { queues, visiblePartRequests } from '../queues';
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

const described = (requests: ReturnType<typeof visiblePartRequests>) =>
  requests
    .innerJoin('org', 'org.id', 'productionWorkOrder.orgId')
    .leftJoin('user', 'user.id', 'productionWorkOrder.originatorId')
    .leftJoin('productionOrder', 'productionOrder.workOrderId', 'productionWorkOrder.id')
    .selectAll('productionWorkOrder')
    .select(['part.name as partName', 'part.drawingNumber', 'part.revision', 'part.material'])
    .select(['org.name as orgName', 'user.nickName as originatorName'])
    .select(['productionOrder.id as orderId', 'productionOrder.code as orderCode']);

/** Once it is accepted, it is the production order that can be late. */
const withLateness = async <PartRequest extends Row<'productionWorkOrder'>>(
  requests: PartRequest[],
  reading: Reading,
) =>
  requests.map((request) => {
    const undecided = request.status === 'waiting' || request.status === 'sentBack';
    return Object.assign(request, { daysLate: undecided ? daysLate(request.dueDate, todayOf(reading)) : 0 });
  });

const partRequestRows = listing(
  partRequests.list,
  { query: (reading) => described(visiblePartRequests(reading)), narrow: true, order: ['id desc'] },
  (rows, reading) => withLateness(rows, reading),
);

const waitingRows = listing(
  partRequests.waiting,
  {
    query: (reading) => described(queues.toAccept(reading)),
    order: ['dueDate', 'id'],
  },
  (rows, reading) => withLateness(rows, reading),
);

const partRequestDetails = async (reading: Reading, { id }: { id: number }) => ({
  ...(await partRequestRows.one(reading, id)),
  timeline: await timelineOf(reading, id),
});

async function knownCustomers(reading: Reading, { keyword }: { keyword?: string }) {
  const rows = await visiblePartRequests(reading)
    .select('customer')
    .where('customer', '!=', '')
    .where((eb) => matchesWords([eb.ref('customer')], keyword))
    .groupBy('customer')
    .orderBy((eb) => eb.fn.max('productionWorkOrder.id'), 'desc')
    .limit(mostOptions)
    .execute();
  return rows.map(({ customer }) => customer);
}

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
