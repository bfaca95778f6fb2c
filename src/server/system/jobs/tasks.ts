import type { KeysUnder } from '@shared/core/i18n/messages';
import { sweepAlarms } from '@server/alarms/sweep';
import { closeMonths } from '@server/plant/closing/close-by-itself';
import { backUpDaily } from '../backups/back-up';
import { checkStock } from '@server/stock/check/nightly';
import { purgeCabinetLog, purgeExpired, purgeLog, purgePictures } from './purge';
import type { Task } from '../task';

type TaskName = KeysUnder<'job.task'>;

/**
 * Everything that a job can run. To add a task, add its line here and its `job.task` and `job.about` texts: every factory
 * then gets a job for it, once. The audit logs keep a month at least, so that a job cannot be used to cover tracks.
 */
export const tasks: Record<TaskName, Task> = {
  checkStock: { run: checkStock, permission: 'cutter:stock:verify', cron: '0 0 2 * * ?' },
  backUp: { run: backUpDaily, permission: 'system:backup:backUp', cron: '0 30 * * * ?' },
  checkAlarms: { run: sweepAlarms, permission: 'cutter:alarm:handle', cron: '0 5 * * * ?' },
  purgeExpired: { run: purgeExpired, cron: '0 0 3 * * ?' },
  purgePictures: { run: purgePictures, cron: '0 10 3 ? * SUN', days: { usual: 7, least: 1 } },
  purgeOperationLog: {
    run: purgeLog('operationLog'),
    permission: 'system:operlog:remove',
    cron: '0 20 3 * * ?',
    days: { usual: 365, least: 30 },
  },
  purgeSignInLog: {
    run: purgeLog('signInLog'),
    permission: 'system:logininfor:remove',
    cron: '0 30 3 * * ?',
    days: { usual: 365, least: 30 },
  },
  purgeJobLog: {
    run: purgeLog('jobLog'),
    permission: 'monitor:job:remove',
    cron: '0 40 3 * * ?',
    days: { usual: 90, least: 1 },
  },
  purgeDeliveries: {
    run: purgeLog('delivery'),
    permission: 'cutter:channel:edit',
    cron: '0 50 3 * * ?',
    days: { usual: 90, least: 7 },
  },
  purgeCabinetLog: {
    run: purgeCabinetLog,
    permission: 'cutter:cabinet:link',
    cron: '0 0 4 * * ?',
    days: { usual: 90, least: 30 },
  },
  closeMonths: { run: closeMonths, permission: 'cutter:statement:close', cron: '0 15 * * * ?' },
};

export const taskNames = Object.keys(tasks) as TaskName[];

/** Targets are written `bean.method` in the backend family that we follow. */
export const targetPrefix = 'toolcrib.';
