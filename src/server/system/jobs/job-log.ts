import { sql } from 'kysely';
import { jobLog } from '@shared/system/jobs';
import type { RequestContext } from '@server/core/context';
import { read } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { tasksOf } from '../declarations';
import { resultCode, storedMessage, serveRemovals } from '../logs/entries';

/** Targets are written `bean.method` in RuoYi, whose API this follows. */
export const targetPrefix = 'toolcrib.';

/** A job's name and target as the API gives them, for a query of `job` or `jobLog`. */
export function identityFields(context: RequestContext) {
  // Worded inside the query, so that the list can be searched and sorted by the word.
  const titles = tasksOf(context).map(({ name }) => sql`when ${name} then ${context.t(`job.task.${name}`)}`);
  return [
    sql<string>`coalesce(nullif(name, ''), case task ${sql.join(titles, sql` `)} else task end)`.as('jobName'),
    sql<string>`${sql.lit(targetPrefix)} || task || coalesce('(' || days || ')', '')`.as('invokeTarget'),
  ] as const;
}

const rows = listing(
  jobLog.list,
  {
    query: (reading) =>
      reading.db
        .selectFrom('jobLog')
        .select(['id as jobLogId', 'group as jobGroup', 'message', 'at as createTime', 'startedAt as startTime'])
        .select(identityFields(reading))
        .select(resultCode.as('status')),
    order: ['createTime desc', 'jobLogId desc'],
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
