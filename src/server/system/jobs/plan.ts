import { day, minute } from '@shared/core/time';
import { nextFirings } from '@shared/system/cron';
import { mostRuns } from '@shared/system/jobs';
import type { Work, Services } from '@server/core/context';
import { exclusively, readMeta, writeMeta } from '@server/core/db/meta';
import type { Row } from '@server/core/db/schema';
import { tasksOf } from '../declarations';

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

/** How many runs a job's missed-run policy gives it for its firings up to `now`. */
export function runsDue({ cron, misfire, nextAt, plannedZone }: Row<'job'>, now: number): number {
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

/** Gives the factory a job for each task, once: one that an administrator has changed or deleted stays so. */
export async function installJobs({ database, clock, settings, modules }: Services) {
  const [now, { timeZone }] = [clock(), await settings()];
  await exclusively(database, async (tx) => {
    for (const { name: task, cron, days } of tasksOf({ modules })) {
      const mark = `jobInstalled:${task}`;
      if (await readMeta(tx, mark)) continue;
      await writeMeta(tx, mark, '1');
      // A PC that is switched off at night makes the run up in the morning.
      const job = { name: '', group: 'SYSTEM', task, cron, misfire: '2', overlaps: 0, enabled: 1 } as const;
      await tx
        .insertInto('job')
        .values({ ...job, days: days?.usual, ...planned(job, now, timeZone), createdAt: now })
        .execute();
    }
  });
}
