import { dirname } from 'node:path';
import { jobActor } from '@server/core/auth/actor';
import type { Services } from '@server/core/context';
import { whyUnfitForData } from '@server/core/disks/this-computer';
import { transact } from '@server/core/transact';
import { endAlarm, ongoing, raiseAlarm } from '@server/alarms/episodes/episodes';
import { kindOf } from './files';

const kind = 'dataNotLocal';

/** The alarm stands while the data is on the network or synced. A move to another such folder begins a new one. */
export async function reviewDataPlace(services: Services) {
  const { location, reader } = services.database;
  const folder = location.kind === 'sqlite' && kindOf(location.file) !== 'demo' ? dirname(location.file) : '';
  const unfit = folder && (await whyUnfitForData(folder));
  const standing = await ongoing(reader).select('subject').where('kind', '=', kind).execute();
  if (!unfit && standing.length === 0) return;
  await transact(services, { actor: jobActor('checkAlarms'), anyClock: true }, async (work) => {
    for (const { subject } of standing) if (!unfit || subject !== folder) await endAlarm(work, kind, subject);
    if (unfit)
      await raiseAlarm(work, { kind, subject: folder, facts: { folder, cause: { key: `alarm.dataPlace.${unfit}` } } });
  });
}
