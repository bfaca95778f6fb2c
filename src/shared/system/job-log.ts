import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { byId, instant, rowId } from '../core/api/values';
import { jobGroups } from './jobs';
import { logRemovals, logResults } from './logs';

const { list, exportOf, route } = contractsOf('jobLog');

const row = z.object({
  jobLogId: rowId,
  jobName: z.string(),
  jobGroup: jobGroups.schema,
  invokeTarget: z.string(),
  jobMessage: z.string(),
  status: logResults.schema,
  exceptionInfo: z.string(),
  createTime: instant,
  startTime: instant,
  endTime: instant,
  /** `endTime` under its older name. */
  stopTime: instant,
});

const entries = list({
  name: 'jobLog',
  path: '/schedule/job/log/list',
  permission: 'monitor:job:list',
  scope: 'factory',
  watches: ['job'],
  rowKey: 'jobLogId',
  row,
  columns: (col) => [
    col.time('createTime', { search: true, history: true }),
    col.text('jobName', { search: true, width: 240 }),
    col.choice('status', logResults, { search: true, width: 90 }),
    col.text('jobMessage', { computed: true, width: 450 }),
    col.choice('jobGroup', jobGroups, { search: true, hidden: true, width: 90 }),
    col.text('invokeTarget', { hidden: true, width: 260 }),
    col.time('startTime', { hidden: true }),
  ],
});

export const jobLog = {
  list: entries,
  export: exportOf(entries, 'monitor:job:export'),
  get: route({
    method: 'GET',
    path: '/schedule/job/log/:id',
    permission: 'monitor:job:query',
    scope: 'factory',
    input: byId,
    output: row,
  }),
  ...logRemovals('jobLog', '/schedule/job/log', 'monitor:job:remove', 'factory'),
};
