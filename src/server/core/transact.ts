import { defaultLanguage } from '@shared/i18n/languages';
import type { Actor } from './auth/actor';
import { everything } from './auth/scope';
import type { Services, Work } from './context';
import type { Change } from './events';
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

  const { result, changes } = await services.database.write(async (tx) => {
    const changes = new Map<string, Change>();
    const changed: Work['changed'] = (topic, owner) => {
      changes.set(`${topic} ${owner?.orgId} ${owner?.ownerId}`, {
        topic,
        owner: owner && { orgId: owner.orgId, ownerId: owner.ownerId },
      });
    };
    const now = circumstances.now ?? services.clock();
    const work = { tx, db: tx, actor, scope, client, now, settings, language, t: translators[language], changed };
    return { result: await action(work), changes };
  });
  services.events.publish([...changes.values()]);
  return result;
}
