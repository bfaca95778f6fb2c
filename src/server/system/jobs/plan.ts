import { nextFirings } from '@shared/system/cron';
import { mostRuns } from '@shared/system/jobs';
import { day, minute } from '@shared/core/time';
import type { Row } from '@server/core/db/schema';
import type { Work } from '@server/core/context';

/** A firing that is noticed later than this was missed. */
const grace = minute;

/** The columns that say when a job runs next, counted from `now`. */
export const planned = ({ cron, enabled }: Pick<Row<'job'>, 'cron' | 'enabled'>, now: number, timeZone: string) => ({
  nextAt: enabled ? (nextFirings(cron, now, timeZone, 1)[0] ?? null) : null,
  plannedAt: now,
  plannedZone: timeZone,
});

/** Whether a job is due, or was planned for another time zone or by a clock that was far ahead. */
export const needsPlanning = ({ enabled, nextAt, plannedAt, plannedZone }: Row<'job'>, now: number, timeZone: string) =>
  !!enabled && ((nextAt !== null && nextAt <= now) || plannedZone !== timeZone || plannedAt > now + day);

/** How many runs a job's firings up to `now` are worth under its missed-run policy. */
export function runsOwed({ cron, misfire, nextAt, plannedZone }: Row<'job'>, now: number): number {
  if (nextAt === null || nextAt > now) return 0;
  const dueAfter = (after: number, most: number) =>
    nextFirings(cron, after, plannedZone, most).filter((firing) => firing <= now).length;
  if (misfire === '1') return 1 + dueAfter(nextAt, mostRuns - 1);
  return misfire === '3' ? dueAfter(Math.max(nextAt - 1, now - grace), 1) : 1;
}

/** After a wrong clock. */
export async function replanJobs({ tx, now, settings }: Work) {
  for (const job of await tx.selectFrom('job').selectAll().execute())
    await tx
      .updateTable('job')
      .set(planned(job, now, settings.timeZone))
      .where('id', '=', job.id)
      .execute();
}
