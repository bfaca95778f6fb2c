import { X509Certificate } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { day } from '@shared/core/time';
import { readTlsFiles } from '@server/core/http/tls-files';
import { hasOpenssl, makeCertificate } from '../support/certificates';
import { scratchFolder } from '../support/databases';

test.skipIf(!hasOpenssl)('each way of getting a certificate wrong has its own message, naming the file', async () => {
  const folder = scratchFolder();
  const [good, other] = [makeCertificate(folder, 'good'), makeCertificate(folder, 'other')];
  const locked = makeCertificate(folder, 'locked', 'a passphrase');
  const [binary, missing] = [join(folder, 'good.der'), join(folder, 'missing.key')];
  writeFileSync(binary, new X509Certificate(readFileSync(good.certificate)).raw);
  const refuses = (files: object, cause: string, params: object, now = Date.now()) =>
    expect(readTlsFiles({ ...good, ...files }, now)).rejects.toMatchObject({ key: `desktop.error.${cause}`, params });

  await refuses({ key: missing }, 'tlsUnreadable', { file: missing, cause: 'ENOENT' });
  await refuses({ certificate: good.key }, 'tlsNotCertificate', { file: good.key });
  await refuses({ certificate: binary }, 'tlsNotCertificate', { file: binary });
  await refuses({ key: good.certificate }, 'tlsNotKey', { file: good.certificate });
  await refuses(locked, 'tlsKeyLocked', { file: locked.key });
  await refuses({ key: other.key }, 'tlsMismatch', { key: other.key });
  await refuses({}, 'tlsExpired', { file: good.certificate }, Date.now() + 3 * day);
  expect((await readTlsFiles(good, Date.now())).cert).toEqual(readFileSync(good.certificate));
});
