import { discrepancyStatuses } from '@shared/cabinet-link/cabinet-events';
import { day } from '@shared/core/time';
import { inSteps, purgeLog } from '@server/system/jobs/purge';
import type { Task } from '@server/system/declarations';

/** Discrepancies stay for good, resolved or not. */
export const purgeCabinetLog: Task['run'] = async (context) => {
  const { now, days } = context;
  const before = now - days * day;
  await purgeLog('slotOpening')(context);
  const removed = await inSteps(context, (tx) => {
    const old = tx.selectFrom('cabinetEvent').select('id').where('at', '<', before);
    const plain = old.where('status', 'not in', discrepancyStatuses.values).limit(1000);
    return tx.deleteFrom('cabinetEvent').where('id', 'in', plain).executeTakeFirstOrThrow();
  });
  return { key: 'job.result.entriesPurged', params: { removed, days } };
};
