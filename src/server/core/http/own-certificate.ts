// With no certificate supplied, the server is its own authority. That lasts, so pins and trust survive each renewal.
import { X509Certificate, createPrivateKey } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { isIP } from 'node:net';
import { hostname, networkInterfaces } from 'node:os';
import { join } from 'node:path';
import type { Server } from 'node:tls';
import { addressRange } from '@shared/core/addresses';
import { day, minute } from '@shared/core/time';
import type { Services } from '../context';
import { readMeta } from '../db/meta';
import { Refusal } from '../refusal';
import { secretKeyOf, type KeySource } from '../secret-key';

export interface Credentials {
  keys: { cert: Buffer | string; key: Buffer | string };
  /** Only if it is the server's own. */
  authority?: X509Certificate;
  /** Gives a server each renewed certificate, until it closes. */
  keepFresh?: (server: Server) => void;
}

function parse(pem: string) {
  try {
    const certificate = new X509Certificate(pem);
    return certificate.checkPrivateKey(createPrivateKey(pem)) ? certificate : undefined;
  } catch {
    return undefined;
  }
}

const contentOf = (file: string) =>
  readFile(file, 'utf8').catch((error: NodeJS.ErrnoException) =>
    error.code === 'ENOENT' ? '' : Promise.reject(error),
  );

const writePrivately = (file: string, pem: string) => writeFile(file, pem, { mode: 0o600, flush: true });

/** Replicas that start together in one folder must end up with one authority, so the first to write it wins. */
function keepFirst(file: string, pem: string) {
  const write = (flag: string) => writeFileSync(file, pem, { mode: 0o600, flush: true, flag });
  try {
    write('wx');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    // A power cut can leave an empty file.
    if (!readFileSync(file, 'utf8')) write('w');
  }
  return readFileSync(file, 'utf8');
}

/** Given this server's authority and its key, resolves to those that all replicas use. */
type Agree = (pem: string) => Promise<string>;

/** A certificate holds only ASCII names, and a Windows PC may have a Chinese one. */
const computerName = () => /^[a-z\d][a-z\d.-]{0,56}$/.exec(hostname().toLowerCase())?.[0] ?? 'localhost';

function namesUnder(authority: X509Certificate) {
  const name = computerName();
  const addresses = Object.values(networkInterfaces())
    .flatMap((all = []) => all.map(({ address }) => address))
    .filter((address) => !(isIP(address) === 6 && addressRange(address) === 'linkLocal'));
  // One name that the authority may not vouch for would spoil the whole certificate.
  const isPermitted = authority.subject.split('\n').includes(`OU=${name}`);
  return [...new Set(['localhost', `${name}.local`, ...(isPermitted ? [name] : []), '127.0.0.1', ...addresses])];
}

const isGood = (leaf: X509Certificate, authority: X509Certificate, now: number) =>
  leaf.verify(authority.publicKey) &&
  Date.parse(leaf.validFrom) < now &&
  Date.parse(leaf.validTo) > now + 90 * day &&
  namesUnder(authority).every((name) => (isIP(name) ? leaf.checkIP(name) : leaf.checkHost(name)));

async function bringUpToDate(folder: string, now: number, agree?: Agree) {
  const [authorityFile, leafFile] = [join(folder, 'authority.key'), join(folder, 'server.key')];
  await mkdir(folder, { recursive: true });

  const ownPem =
    (await contentOf(authorityFile)) ||
    keepFirst(authorityFile, await (await import('./issue-certificate')).issueAuthority(computerName()));
  const authorityPem = agree && parse(ownPem) ? await agree(ownPem) : ownPem;
  if (authorityPem !== ownPem) await writePrivately(authorityFile, authorityPem);
  const authority = parse(authorityPem);
  // A new one would lock out every PC and device, so that is left to a person.
  if (!authority) throw new Refusal('network.error.authorityDamaged', { file: authorityFile });
  const [cert, publicFile] = [authority.toString(), join(folder, 'toolcrib.crt')];
  if ((await contentOf(publicFile)) !== cert) await writeFile(publicFile, cert);

  let key = await contentOf(leafFile);
  const leaf = parse(key);
  if (!leaf || !isGood(leaf, authority, now)) {
    const { issueForServer } = await import('./issue-certificate');
    const [from, to] = [new Date(now - 30 * day), new Date(now + 365 * day)];
    key = await issueForServer({ cert, key: authorityPem }, namesUnder(authority), from, to);
    await writePrivately(leafFile, key);
  }
  return { authority, keys: { cert: `${new X509Certificate(key).toString()}${cert}`, key } };
}

/** Nothing is made before it is first asked for. `onError` hears of a renewal that failed, which is tried again. */
export function ownCertificate(dataFolder: string, onError: (error: unknown) => void, agree?: Agree) {
  const folder = join(dataFolder, 'tls');
  let underWay: ReturnType<typeof bringUpToDate> | undefined;

  const current = (agreeing?: Agree) =>
    (underWay ??= bringUpToDate(folder, Date.now(), agreeing)
      .catch((error: NodeJS.ErrnoException) => {
        if (error instanceof Refusal) throw error;
        throw new Refusal('network.error.notKept', { folder, cause: error.code ?? error.message });
      })
      .finally(() => (underWay = undefined)));

  return async (): Promise<Credentials> => {
    // Only here, so that a renewal needs no database.
    const first = await current(agree);

    function keepFresh(server: Server) {
      let served = first.keys.cert;
      async function renew() {
        const { keys } = await current();
        if (keys.cert !== served) server.setSecureContext(keys);
        served = keys.cert;
      }
      const timer = setInterval(() => void renew().catch(onError), minute).unref();
      server.once('close', () => clearInterval(timer));
    }
    return { ...first, keepFresh };
  };
}

/**
 * A client pins one authority, and may reach any replica. So the first replica leaves its own in the database, under the
 * key that they share, and the others take it over.
 */
export const sharedAuthority =
  ({ database, log }: Services, keySource: KeySource) =>
  async (own: string) => {
    const { encrypt, decrypt } = secretKeyOf(keySource);
    const stored = await database.write(async (tx) => {
      await tx
        .insertInto('meta')
        .values({ key: 'authority', value: encrypt(own) })
        .onConflict((conflict) => conflict.doNothing())
        .execute();
      return readMeta(tx, 'authority');
    });
    const shared = stored && decrypt(stored);
    if (!shared) log.warn("the replicas' certificate authority is under another secret key, so this one keeps its own");
    return shared || own;
  };
