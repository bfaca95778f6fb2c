import { X509Certificate, createPrivateKey } from 'node:crypto';
import { readFile, stat } from 'node:fs/promises';
import { createSecureContext } from 'node:tls';
import type { TlsFiles } from '@shared/core/certificates';
import { megabyte } from '@shared/core/files';
import type { RefusalKey } from '@shared/core/i18n/messages';
import { Refusal } from '../refusal';

/** Anything large was chosen by mistake, and counts as empty. */
async function read(file: string): Promise<Buffer> {
  try {
    return (await stat(file)).size > megabyte ? Buffer.alloc(0) : await readFile(file);
  } catch (error) {
    throw new Refusal('desktop.error.tlsUnreadable', { file, cause: (error as { code?: string }).code ?? '' });
  }
}

function orRefuse<Value>(key: RefusalKey, file: string, parse: () => Value): Value {
  try {
    return parse();
  } catch {
    throw new Refusal(key, { file });
  }
}

/** Reads a certificate and its key. OpenSSL's own errors name neither the file nor the way out, so each is checked here. */
export async function readTlsFiles(files: TlsFiles, now: number) {
  const [cert, key] = [await read(files.certificate), await read(files.key)];

  const certificate = orRefuse('desktop.error.tlsNotCertificate', files.certificate, () => {
    // X509Certificate also reads DER, which a server cannot use.
    createSecureContext({ cert });
    return new X509Certificate(cert);
  });
  if (key.includes('ENCRYPTED')) throw new Refusal('desktop.error.tlsKeyLocked', { file: files.key });
  const privateKey = orRefuse('desktop.error.tlsNotKey', files.key, () => createPrivateKey(key));

  if (!certificate.checkPrivateKey(privateKey)) throw new Refusal('desktop.error.tlsMismatch', { ...files });
  const end = new Date(certificate.validTo);
  if (end.getTime() < now)
    throw new Refusal('desktop.error.tlsExpired', { file: files.certificate, date: end.toISOString().slice(0, 10) });
  return { cert, key };
}
