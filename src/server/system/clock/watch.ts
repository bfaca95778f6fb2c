import { longestHoliday, type ClockTrouble } from '@shared/core/time';
import { day } from '@shared/core/time';
import { jobActor } from '@server/core/auth/actor';
import { WrongClock } from '@server/core/clock-guard';
import type { Services } from '@server/core/context';
import { transact } from '@server/core/transact';
import { translators } from '@server/core/translate';
import { clearLeftovers, hasLeftovers } from './leftovers';

/** Gives a check that resolves to whether the clock can be trusted. It tells the consoles and the log of each change. */
export function clockWatch(services: Services) {
  const { database, clockGuard, events, log, settings, modules } = services;
  let known: ClockTrouble | null | undefined;

  return async () => {
    const reading = await clockGuard.read(database.reader);
    const { trouble, clock, seenAt } = reading;
    const mayHaveLeftovers = !trouble && (known !== null || seenAt > clock + longestHoliday);
    if (mayHaveLeftovers && (await hasLeftovers({ db: database.reader, modules, now: clock })))
      await database.write((db) => clearLeftovers({ db, modules, now: clock }));

    // A sign of life, for a server that idles with every job switched off.
    if (!trouble && clock > seenAt + day) await transact(services, { actor: jobActor('clock') }, async () => undefined);

    if (trouble !== (known ?? null)) {
      const refusal = trouble && new WrongClock(trouble, reading, (await settings()).timeZone);
      if (refusal) log.warn(translators.en(refusal.key, refusal.params));
      else log.info('the clock agrees with the books again');
      events.publish([{ topic: 'clock' }]);
    }
    known = trouble;
    return !trouble;
  };
}
