import { routeKey, type Received } from '@shared/core/api/route';
import { stockCheck } from '@shared/stock/stock-check';
import { defaultLanguage } from '@shared/core/i18n/languages';
import { jobActor } from '@server/core/auth/actor';
import { Refusal } from '@server/core/refusal';
import { transact } from '@server/core/transact';
import { endAlarm, raiseAlarm } from '@server/alarms/episodes';
import type { Task } from '@server/system/declarations';

/** The stock check of the whole factory. It raises or ends the discrepancy alarm, and changes no stock. */
export const checkStock: Task['run'] = async ({ services, runInWorker, signal }) => {
  const job = {
    route: routeKey(stockCheck),
    input: {},
    actor: jobActor('checkStock'),
    orgIds: null,
    ownerId: null,
    now: services.clock(),
    language: defaultLanguage,
    settings: await services.settings(),
  };
  const { slots, tools, movements, differences } = (await runInWorker(job, signal)) as Received<typeof stockCheck>;
  const found = differences.length;
  await transact(services, { actor: job.actor }, (work) =>
    found > 0 ? raiseAlarm(work, { kind: 'discrepancy', facts: { found } }) : endAlarm(work, 'discrepancy'),
  );
  if (found > 0) throw new Refusal('job.error.stockDiffers', { found });
  return { key: 'job.result.stockAgrees', params: { slots, tools, movements } };
};
