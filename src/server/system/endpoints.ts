import { session } from '@shared/system/session';
import { readMeta, requireKnownVersion, versionOf } from '@server/app/database/migrate';
import { open } from '@server/core/endpoint';
import { version } from '../../../package.json';
import { backupEndpoints } from './backups/endpoints';
import { clashEndpoints } from './codes/clashes';
import { clockEndpoints } from './clock/endpoints';
import { deviceEndpoints } from './pairing/endpoints';
import { imageEndpoints } from './images';
import { jobEndpoints } from './jobs/endpoints';
import { logEndpoints } from './logs/endpoints';
import { lookupEndpoints } from './lookups';
import { rightsEndpoints } from './rights/endpoints';
import { captchaEndpoint } from './session/captcha';
import { registerEndpoint } from './session/register';
import { signInEndpoints } from './session/sign-in';
import { signedInEndpoints } from './session/signed-in';
import { settingsEndpoints } from './settings/endpoints';
import { tableEndpoints } from './columns/endpoints';
import { userEndpoints } from './users/endpoints';

const healthEndpoint = open(session.health, async ({ services }) => {
  // A newer replica may have upgraded the database under this one.
  requireKnownVersion(await versionOf(services.database.reader));
  const demo = (await readMeta(services.database.reader, 'kind')) === 'demo';
  return { product: 'toolcrib' as const, version, demo, idempotency: true };
});

export const systemEndpoints = [
  healthEndpoint,
  captchaEndpoint,
  registerEndpoint,
  ...signInEndpoints,
  ...signedInEndpoints,
  ...userEndpoints,
  ...rightsEndpoints,
  ...settingsEndpoints,
  ...clashEndpoints,
  ...tableEndpoints,
  ...backupEndpoints,
  ...clockEndpoints,
  ...deviceEndpoints,
  ...jobEndpoints,
  ...logEndpoints,
  ...lookupEndpoints,
  ...imageEndpoints,
];
