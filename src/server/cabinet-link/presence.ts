import { longestSilence } from '@shared/cabinet-link/protocol';
import { endAlarm, ongoing, raiseAlarm } from '@server/alarms/episodes';
import { jobActor } from '@server/core/auth/actor';
import type { Services, Work } from '@server/core/context';
import { transact } from '@server/core/transact';
import { setOffline, setOfflineIfSilent, setOnline, setPlainRefused } from '@server/stock/cabinets/link-state';
import { linkedCabinets, type Sender } from './cabinets/linked';

/** A busy cabinet's last contact is written no more often than this. */
const contactPrecision = 20_000;

/** Cabinets stay connected while the clock is in doubt, so that they can be told why nothing is booked. */
const act = (services: Services, action: (work: Work) => Promise<unknown>) =>
  transact(services, { actor: jobActor('cabinets'), anyClock: true }, action);

export async function noteContact(
  services: Services,
  cabinet: Sender & { online: number; lastContactAt: number | null },
) {
  if (cabinet.online && Math.abs(services.clock() - (cabinet.lastContactAt ?? 0)) < contactPrecision) return;
  await act(services, async (work) => {
    const stillLinked = linkedCabinets(work.tx).clearSelect().select('id').where('id', '=', cabinet.id);
    await setOnline(work, stillLinked);
    if (cabinet.online) return;
    await endAlarm(work, 'cabinetOffline', cabinet.id);
    work.changed('link');
  });
}

/** The cabinet itself is told only "not authorized", so the console says why. */
export const notePlainRefused = (services: Services, id: number) =>
  act(services, async (work) => {
    await setPlainRefused(work, id);
    work.changed('link');
  });

/** Without ids, every cabinet. */
export const markOffline = (services: Services, ids?: readonly number[]) =>
  act(services, async (work) => {
    if (await setOffline(work, ids)) work.changed('link');
  });

/**
 * A cabinet that has been silent for long is offline, with or without a last will, and only then raises an alarm: a
 * short break loses nothing. Silence counts from `listeningSince` at the earliest.
 */
export async function watchSilence(services: Services, listeningSince: number) {
  const db = services.database.reader;
  const longAgo = services.clock() - longestSilence;
  if (listeningSince > longAgo) return;
  const alarmed = ongoing(db).select('alarm.cabinetId').where('kind', '=', 'cabinetOffline');
  const silent = await linkedCabinets(db)
    // The demo's own are silent only while the whole computer sleeps.
    .where('simulated', '=', 0)
    .where('lastContactAt', '<', longAgo)
    .where((eb) => eb('online', '=', 1).or(eb('enabled', '=', 1).and('id', 'not in', alarmed)))
    .execute();

  for (const { id, name: objectName, orgId, enabled, lastContactAt } of silent) {
    await act(services, async (work) => {
      if (!(await setOfflineIfSilent(work, id, longAgo))) return;
      work.changed('link');
      const facts = { since: lastContactAt ?? 0 };
      if (enabled)
        await raiseAlarm(work, { kind: 'cabinetOffline', subject: id, objectName, orgId, cabinetId: id, facts });
    });
  }
}
