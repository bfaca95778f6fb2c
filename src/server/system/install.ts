import { builtInParameters } from '@shared/system/parameters';
import type { Services } from '@server/core/context';
import { exclusively, readMeta, writeMeta } from '@server/core/db/meta';
import type { Tx } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { translators } from '@server/core/translate';
import { installNumberRules } from './numbering/built-in-rules';
import { installDictionaries } from './settings/ready-dictionaries';
import { installMenu } from './install/install-menu';
import { readyRoles } from './declarations';

async function foundFactory(tx: Tx, demo: boolean, createdAt: number) {
  const t = translators['zh-CN'];
  await writeMeta(tx, 'kind', demo ? 'demo' : 'factory');
  await writeMeta(tx, 'factoryId', crypto.randomUUID());
  await tx
    .insertInto('org')
    .values({ name: t('org.company'), createdAt })
    .execute();
  const roles = readyRoles.map((key, index) => ({
    key,
    name: t(`role.ready.${key}`),
    sort: index + 1,
  }));
  await tx
    .insertInto('role')
    .values(roles.map((role) => ({ ...role, dataScope: '1' as const, createdAt })))
    .execute();
}

async function installParameters(tx: Tx, createdAt: number) {
  const known = new Set((await tx.selectFrom('parameter').select('key').execute()).map(({ key }) => key));
  const missing = Object.values(builtInParameters).filter(({ key }) => !known.has(key));
  if (missing.length === 0) return;
  await tx
    .insertInto('parameter')
    .values(missing.map(({ key, initial }) => ({ key, name: '', value: initial, createdAt })))
    .execute();
}

/** Runs at every start. It stamps a new database as a demo or a real one, and adds whatever built-in rows it lacks. */
export function install(services: Pick<Services, 'database' | 'modules'>, demo: boolean, now: number) {
  return exclusively(services.database, async (tx) => {
    const kind = await readMeta(tx, 'kind');
    if (!kind) await foundFactory(tx, demo, now);
    else if ((kind === 'demo') !== demo) throw new Refusal(demo ? 'desktop.error.notADemo' : 'desktop.error.isADemo');

    await installParameters(tx, now);
    await installDictionaries(services, tx, now);
    await installNumberRules(services, tx, now);
    await installMenu(services, tx, now);
  });
}
