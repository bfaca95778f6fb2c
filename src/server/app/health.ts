import { session } from '@shared/system/session';
import { readMeta } from '@server/core/db/meta';
import { open } from '@server/core/endpoint';
import { version } from '../../../package.json';
import { readFormat, requireKnownFormat } from './database/migrate';

export const healthEndpoint = open(session.health, async ({ services }) => {
  // A newer replica may have upgraded the database under this one.
  requireKnownFormat(await readFormat(services.database.reader));
  const demo = (await readMeta(services.database.reader, 'kind')) === 'demo';
  return { product: 'toolcrib' as const, version, demo, idempotency: true };
});
