import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { get } from 'node:https';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { hasProgram } from './programs';

export const hasOpenssl = hasProgram('openssl');

/** A self-signed certificate for 127.0.0.1, valid for two days, and its key. */
export function makeCertificate(folder: string, name: string, passphrase?: string) {
  const [certificate, key] = [join(folder, `${name}.crt`), join(folder, `${name}.key`)];
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -days 2 -subj /CN=${name} -addext subjectAltName=IP:127.0.0.1`;
  const lock = passphrase ? ['-passout', `pass:${passphrase}`] : ['-nodes'];
  execFileSync('openssl', [...request.split(' '), ...lock, '-out', certificate, '-keyout', key], { stdio: 'pipe' });
  return { certificate, key };
}

/** The body at an address, trusting only that certificate. */
export const getTrusting = (certificate: string, url: string) =>
  new Promise<string>((resolve, reject) => {
    get(url, { ca: readFileSync(certificate), agent: false }, (reply) => resolve(text(reply))).on('error', reject);
  });
