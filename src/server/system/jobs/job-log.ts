import { jobLog } from '@shared/system/job-log';
import { read } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { resultCode, storedMessage } from '../logs/entries';
import { serveRemovals } from '../logs/removals';
import { identityFields } from './identity';

const rows = listing(
  jobLog.list,
  {
    query: (reading) =>
      reading.db
        .selectFrom('jobLog')
        .select(['id as jobLogId', 'group as jobGroup', 'message', 'at as createTime', 'startedAt as startTime'])
        .select(identityFields(reading))
        .select(resultCode.as('status')),
    order: [
      ['createTime', 'desc'],
      ['jobLogId', 'desc'],
    ],
  },
  async (entries, { t }) =>
    entries.map(({ message, ...entry }) => {
      const jobMessage = storedMessage(message, t);
      const exceptionInfo = entry.status === '1' ? jobMessage : '';
      return { ...entry, jobMessage, exceptionInfo, endTime: entry.createTime, stopTime: entry.createTime };
    }),
);

export const jobLogEndpoints = [
  ...rows.endpoints(jobLog.export),
  read(jobLog.get, (reading, { id }) => rows.one(reading, id)),
  ...serveRemovals(jobLog, { table: 'jobLog', topic: 'job' }),
];
