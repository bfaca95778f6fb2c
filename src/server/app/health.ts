import { session } from '@shared/system/session';
import { readMeta } from '@server/core/db/meta';
import { open } from '@server/core/endpoint';
import { version } from '../../../package.json';
import { requireKnownVersion, versionOf } from './database/migrate';

export const healthEndpoint = open(session.health, async ({ services }) => {
  // A newer replica may have upgraded the database under this one.
  requireKnownVersion(await versionOf(services.database.reader));
  const demo = (await readMeta(services.database.reader, 'kind')) === 'demo';
  return { product: 'toolcrib' as const, version, demo, idempotency: true };
});
