import { sql } from 'kysely';
import type { RequestContext } from '@server/core/context';
import { tasksOf } from '../declarations';

/** Targets are written `bean.method` in the backend family that we follow. */
export const targetPrefix = 'toolcrib.';

/** A job's name and target as the wire has them, for a query of `job` or `jobLog`. */
export function identityFields(context: RequestContext) {
  // Worded inside the query, so that the list can be searched and sorted by the word.
  const titles = tasksOf(context).map(({ name }) => sql`when ${name} then ${context.t(`job.task.${name}`)}`);
  return [
    sql<string>`coalesce(nullif(name, ''), case task ${sql.join(titles, sql` `)} else task end)`.as('jobName'),
    sql<string>`${sql.lit(targetPrefix)} || task || coalesce('(' || days || ')', '')`.as('invokeTarget'),
  ] as const;
}
