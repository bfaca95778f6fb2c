import { sql } from 'kysely';
import type { Translate } from '@shared/core/i18n/messages';
import { targetPrefix, taskNames } from './tasks';

/** A job's name and target as the wire has them, for a query of `job` or `jobLog`. */
export function identityFields(t: Translate) {
  // Worded inside the query, so that the list can be searched and sorted by the word.
  const titles = taskNames.map((task) => sql`when ${task} then ${t(`job.task.${task}`)}`);
  return [
    sql<string>`coalesce(nullif(name, ''), case task ${sql.join(titles, sql` `)} else task end)`.as('jobName'),
    sql<string>`${sql.lit(targetPrefix)} || task || coalesce('(' || days || ')', '')`.as('invokeTarget'),
  ] as const;
}
