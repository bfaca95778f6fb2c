import { jobActor } from '@server/core/auth/actor';
import type { Services } from '@server/core/context';
import { toRefusal } from '@server/core/http/to-refusal';
import { Refusal } from '@server/core/refusal';
import { transact } from '@server/core/transact';
import type { Job } from '@server/core/worker/job';
import { endAlarm, raiseAlarm } from '@server/crib/alarms/episodes';
import type { Task } from '../jobs/task';
import { makeBackup } from './files';

/** Makes a backup in the worker process. A failure raises the alarm, and the next success ends it. */
export async function backUp(services: Services, runApart: (job: Job) => Promise<unknown>) {
  const { location } = services.database;
  if (location.kind !== 'sqlite') throw new Refusal('backup.error.postgres');
  const asJob = { actor: jobActor('backUp') };
  try {
    const backup = await makeBackup(location.file, services.clock(), (copyFrom, copyTo) =>
      runApart({ copyFrom, copyTo }),
    );
    await transact(services, asJob, async (work) => {
      await endAlarm(work, 'backupFailed');
      work.changed('backup');
    });
    return backup;
  } catch (error) {
    const { key, params } = toRefusal(error);
    if (key !== 'common.error.cancelled')
      await transact(services, asJob, (work) =>
        raiseAlarm(work, { kind: 'backupFailed', facts: { cause: { key, params } } }),
      );
    throw error;
  }
}

export const backUpDaily: Task['run'] = async ({ services, runApart, signal }) => {
  if (services.database.location.kind !== 'sqlite') return { key: 'backup.error.postgres' };
  const { path } = await backUp(services, (job) => runApart(job, signal));
  return { key: 'backup.done', params: { file: path } };
};
