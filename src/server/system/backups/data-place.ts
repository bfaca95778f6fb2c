import { dirname } from 'node:path';
import { jobActor } from '@server/core/auth/actor';
import type { Services } from '@server/core/context';
import { whyUnfitForData } from '@server/core/disks/this-computer';
import { transact } from '@server/core/transact';
import { setAlarms } from '../alarms';
import { kindOf } from './files';

/** The alarm stands while the data is on the network or synced. A move to another such folder begins a new one. */
export async function reviewDataPlace(services: Services) {
  const { location } = services.database;
  const folder = location.kind === 'sqlite' && kindOf(location.file) !== 'demo' ? dirname(location.file) : '';
  const unfit = folder && (await whyUnfitForData(folder));
  const holding = unfit
    ? [{ subject: folder, facts: { folder, cause: { key: `alarm.dataPlace.${unfit}` as const } } }]
    : [];
  await transact(services, { actor: jobActor('checkAlarms'), anyClock: true }, (work) =>
    setAlarms(work, 'dataNotLocal', holding),
  );
}
