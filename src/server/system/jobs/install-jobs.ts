import type { Services } from '@server/core/context';
import { exclusively, readMeta, writeMeta } from '@server/core/db/meta';
import { planned } from './plan';
import { tasksOf } from '../declarations';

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
