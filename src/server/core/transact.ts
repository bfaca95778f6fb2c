import { defaultLanguage } from '@shared/i18n/languages';
import type { Actor } from './auth/actor';
import { everything } from './auth/scope';
import type { Services, Work } from './context';
import { UnknownOutcome } from './db/failures';
import { addChange, type Change } from './events';
import { translators } from './translate';

type Circumstances = { actor: Actor } & Partial<Pick<Work, 'scope' | 'language' | 'client' | 'now' | 'settings'>>;

/** Runs one business action in one transaction, and announces its changes once they are committed. */
export async function transact<T>(
  services: Services,
  circumstances: Circumstances,
  action: (work: Work) => Promise<T>,
): Promise<T> {
  const {
    actor,
    scope = everything(),
    language = defaultLanguage,
    client = { ip: '', userAgent: '', token: '' },
  } = circumstances;
  const settings = circumstances.settings ?? (await services.settings());

  const { database, events } = services;
  let announced: Change[] = [];

  try {
    const result = await database.write(async (tx) => {
      const changes = new Map<string, Change>();
      const changed: Work['changed'] = (topic, owner) => addChange(changes, { topic, owner });
      const now = circumstances.now ?? services.clock();
      const work = { tx, db: tx, actor, scope, client, now, settings, language, t: translators[language], changed };
      const outcome = await action(work);
      announced = [...changes.values()];
      // Inside the transaction, so that the others hear of it even if this replica dies as it commits.
      await events.relay?.sendWith(tx, announced);
      return outcome;
    });
    events.publishHere(announced);
    return result;
  } catch (error) {
    if (error instanceof UnknownOutcome) events.publishHere(announced);
    throw error;
  }
}
