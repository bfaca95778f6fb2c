// What an administrator can do about a clock that is in doubt, in the console or on the command line.
import { sql } from 'kysely';
import { apiBase, type Route } from '@shared/core/api/route';
import { smallCorrection, formatDate, formatTime } from '@shared/core/time';
import { serverClock } from '@shared/system/clock';
import type { Actor } from '@server/core/auth/actor';
import { setBooksTime, booksAt, judgeClock, type ClockReading } from '@server/core/clock-guard';
import type { Services, Work } from '@server/core/context';
import { copyIntoSchema } from '@server/core/db/meta';
import { allowIdling } from '@server/core/db/postgres';
import { locksRows } from '@server/core/db/rows';
import { preparedWrite, read } from '@server/core/endpoint';
import { topicsOf } from '@server/core/module';
import { Refusal } from '@server/core/refusal';
import { transact } from '@server/core/transact';
import { copierOf } from '../backups/back-up';
import { makeBackup, redateBackups, type BackupOptions } from '../backups/files';
import { logOperation } from '../requests/operation-log';
import { redateRecords } from './redate';
import { clearLeftovers } from './watch';

/** Who asks, and from where, as the operation log shows it. */
export interface Origin {
  actor: Actor;
  url: string;
  ip: string;
}

async function logRemedy({ tx, now, changed }: Work, route: Route, origin: Origin, input: Record<string, unknown>) {
  await logOperation(tx, { route: { ...route, log: 'edit' }, ...origin, input, at: now, started: performance.now() });
  changed('log');
}

const clockDiffers = (field: string, given: string, shown: string) =>
  new Refusal('clock.error.differs', { given, now: shown }, { field });

export function confirmDate(services: Services, origin: Origin, today: string) {
  return transact(services, { actor: origin.actor, anyClock: true }, async (work) => {
    const { tx, now, settings } = work;
    const { trouble, bookedAt, seenAt } = await services.clockGuard.read(tx);
    const shown = formatDate(now, settings.timeZone);
    if (today !== shown) throw clockDiffers('today', today, shown);
    if (trouble === 'behind') throw new Refusal('clock.error.notALeap');
    // Someone else has just confirmed it.
    if (!trouble) return;
    await setBooksTime(tx, { bookedAt, seenAt: now });
    await logRemedy(work, serverClock.confirm, origin, { today, lastSeen: formatTime(seenAt, settings.timeZone) });
    work.changed('clock');
  });
}

function requireBookedAhead({ clock, trouble }: ClockReading, present: number, timeZone: string) {
  const shown = (time: number) => formatTime(time, timeZone).slice(0, -3);
  if (Math.abs(present - clock) > smallCorrection) throw clockDiffers('present', shown(present), shown(clock));
  if (trouble !== 'behind') throw new Refusal('clock.error.nothingAhead');
}

/** Redates the records that were booked in the future. It is all or nothing, and follows a backup. */
export async function bringBack(services: Services, origin: Origin, present: number, copy?: BackupOptions['copy']) {
  const { database, clockGuard, log } = services;
  const { location } = database;
  const { timeZone } = await services.settings();
  const before = await clockGuard.read(database.reader);
  requireBookedAhead(before, present, timeZone);
  // On this disk, so that a network folder that is away does not keep the factory from working.
  const file = location.kind === 'sqlite' ? location.file : undefined;
  const saved = file && (await makeBackup(file, before.clock, { copy, inUsualFolder: true, rotates: false }));
  const backup = saved ? saved.path : `before_redating_${before.clock}_${crypto.randomUUID().slice(0, 4)}`;

  const { movements, map } = await transact(services, { actor: origin.actor, anyClock: true }, async (work) => {
    const { tx, now } = work;
    if (locksRows(tx)) {
      await allowIdling(tx);
      // Every booking reads this table first, so none is under way from here on.
      await sql`lock table "booksTime"`.execute(tx);
    }
    requireBookedAhead({ ...(await clockGuard.read(tx)), clock: before.clock }, present, timeZone);
    if (!saved) await copyIntoSchema(tx, backup);

    const ahead = tx.selectFrom('movement').where('recordedAt', '>', now);
    const { count } = await ahead.select(({ fn }) => fn.countAll<number>().as('count')).executeTakeFirstOrThrow();
    const redated = await redateRecords(work);
    const bookedAt = [...redated.moves.values()].reduce((a, b) => Math.max(a, b), now);
    await clearLeftovers(work);
    await setBooksTime(tx, { bookedAt, seenAt: bookedAt });

    const span = (times: number[]) => times.map((time) => formatTime(time, timeZone)).join(' ~ ');
    const ends = [redated.first, redated.last];
    const facts = { movements: count, from: span(ends), to: span(ends.map(redated.trueTime)), backup };
    await logRemedy(work, serverClock.bringBack, origin, facts);
    for (const topic of topicsOf(work)) work.changed(topic);
    return { movements: count, map: redated };
  });

  if (file)
    await redateBackups(file, before.clock, map.trueTime).catch((error: unknown) =>
      log.warn(error, 'could not rename the backups that are dated in the future'),
    );
  return { movements, backup };
}

const originOf = ({ path }: Route, actor: Actor, ip: string) => ({ actor, url: apiBase + path, ip });

export const clockEndpoints = [
  read(serverClock.state, async ({ db, now }) => {
    const reading = await judgeClock(db, now);
    return { trouble: reading.trouble, now, epoch: now, booksAt: booksAt(reading) };
  }),
  preparedWrite(
    serverClock.confirm,
    ({ services, actor, ip }, input) =>
      confirmDate(services, originOf(serverClock.confirm, actor, ip), input.today).then(() => input),
    async () => undefined,
  ),
  preparedWrite(
    serverClock.bringBack,
    async ({ services, actor, ip, runInWorker }, { present }) => ({
      present,
      outcome: await bringBack(services, originOf(serverClock.bringBack, actor, ip), present, copierOf(runInWorker)),
    }),
    async (_, { outcome }) => outcome,
  ),
];
