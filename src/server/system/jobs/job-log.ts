import { sql } from 'kysely';
import { jobLog } from '@shared/system/jobs';
import type { RequestContext } from '@server/core/context';
import { read } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { tasksOf } from '../declarations';
import { resultCode, storedMessage, serveRemovals } from '../logs/entries';

/** Targets are written `bean.method` in RuoYi, whose API this follows. */
export const targetPrefix = 'toolcrib.';

type Named = 'job' | 'jobLog';

/** Worded inside the query, so that the list can be searched and sorted by the word. */
export function jobNameIn(table: Named, context: RequestContext) {
  const titles = tasksOf(context).map(({ name }) => sql`when ${name} then ${context.t(`job.task.${name}`)}`);
  const [name, task] = [sql.id(table, 'name'), sql.id(table, 'task')];
  return sql<string>`coalesce(nullif(${name}, ''), case ${task} ${sql.join(titles, sql` `)} else ${task} end)`;
}

export const targetIn = (table: Named) =>
  sql<string>`${sql.lit(targetPrefix)} || ${sql.id(table, 'task')} || coalesce('(' || ${sql.id(table, 'days')} || ')', '')`;

const rows = listing(
  jobLog.list,
  {
    query: (reading) =>
      reading.db
        .selectFrom('jobLog')
        .leftJoin('job', 'job.id', 'jobLog.jobId')
        .select(['jobLog.id as jobLogId', 'job.id as jobId', 'message', 'at as createTime', 'startedAt as startTime'])
        // A run shows under its job's present name and group, by which other consoles ask for it.
        .select(({ fn }) => [
          fn.coalesce('job.group', 'jobLog.group').as('jobGroup'),
          fn.coalesce(jobNameIn('job', reading), jobNameIn('jobLog', reading)).as('jobName'),
          targetIn('jobLog').as('invokeTarget'),
        ])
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
