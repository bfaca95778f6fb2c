import { defaultLanguage } from '@shared/core/i18n/languages';
import type { Actor } from './auth/actor';
import { everything } from './auth/scope';
import { bookingTime } from './clock-guard';
import type { Services, Work } from './context';
import { UnknownOutcome } from './db/failures';
import { addChange, type Change } from './events';
import { hooksOf } from './module';
import { Refusal } from './refusal';
import { translators } from './translate';

interface TransactOptions extends Partial<Pick<Work, 'scope' | 'language' | 'client' | 'settings'>> {
  actor: Actor;
  /** It books nothing. So it runs while the clock is in doubt too, and leaves the books' time as it is. */
  anyClock?: boolean;
}

/**
 * Runs one business action in one transaction, and announces its changes once they are committed. It is refused while
 * the clock is in doubt.
 */
export async function transact<T>(
  services: Services,
  options: TransactOptions,
  action: (work: Work) => Promise<T>,
): Promise<T> {
  const {
    actor,
    scope = everything(),
    language = defaultLanguage,
    client = { ip: '', userAgent: '', token: '' },
  } = options;
  const settings = options.settings ?? (await services.settings());

  const { database, events, clockGuard, modules } = services;
  let announced: Change[] = [];

  try {
    const result = await database.write(async (tx) => {
      const changes = new Map<string, Change>();
      const changed: Work['changed'] = (topic, owner) => addChange(changes, { topic, owner });
      const reading = options.anyClock ? undefined : await clockGuard.read(tx);
      const now = reading ? bookingTime(reading, settings.timeZone) : services.clock();
      const t = translators[language];
      const work = { tx, db: tx, actor, scope, client, now, settings, language, t, changed, modules, state: {} };
      const outcome = await action(work);
      const topics = new Set([...changes.values()].map(({ topic }) => topic));
      for (const hook of hooksOf(work, 'beforeCommit')) await hook(work, topics);
      announced = [...changes.values()];
      // Inside the transaction, so that the others hear of it even if this replica dies as it commits.
      await events.relay?.sendWith(tx, announced);
      if (reading) await clockGuard.note(tx, reading, now, announced);
      return outcome;
    });
    events.publishHere(announced);
    return result;
  } catch (error) {
    if (error instanceof UnknownOutcome) events.publishHere(announced);
    if (error instanceof Refusal && error.details.afterRollback)
      await transact(services, options, error.details.afterRollback);
    throw error;
  }
}
