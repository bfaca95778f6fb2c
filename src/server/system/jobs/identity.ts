import { sql } from 'kysely';
import type { Translate } from '@shared/i18n/messages';
import { mapped } from '../logs/mapped';
import { targetPrefix, taskNames } from './tasks';

/** A job's name and target as the wire has them, for a query of `job` or `jobLog`. */
export function identityFields(t: Translate) {
  const titles = taskNames.map((task) => [task, t(`job.task.${task}`)] as const);
  return [
    sql<string>`coalesce(nullif(name, ''), ${mapped('task', titles)})`.as('jobName'),
    sql<string>`${sql.lit(targetPrefix)} || task || coalesce('(' || days || ')', '')`.as('invokeTarget'),
  ] as const;
}
