// Decides how a server on the network is reached, before anything secret is sent to it.
import { X509Certificate } from 'node:crypto';
import { isIP } from 'node:net';
import tls from 'node:tls';
import { isLoopback } from '@shared/core/addresses';
import { apiBase } from '@shared/core/api/route';
import { ownAuthorityName } from '@shared/core/certificates';
import type { Message } from '@shared/core/i18n/messages';

/** The authorities that the user has accepted, in PEM, by host and port. */
export interface Pins {
  get: () => Record<string, string>;
  set: (pins: Record<string, string>) => void;
}

/** A person must decide before this server is used. `accept` records that they did. */
export class TrustQuestion extends Error {
  constructor(
    readonly failure: Message,
    readonly accept: () => void,
  ) {
    super(failure.key);
  }
}

export interface Transport {
  /** The address with the scheme that the server really speaks. */
  address: string;
  fetch: (url: string, init: RequestInit) => Promise<Response>;
}

const portOf = (url: URL) => Number(url.port) || (url.protocol === 'https:' ? 443 : 80);
export const pinName = (url: URL) => `${url.hostname}:${portOf(url)}`;

let trustsSystem = false;

/** Node knows only the public authorities, but a factory signs its own certificates and installs its root in the system. */
function trustSystemAuthorities() {
  if (trustsSystem) return;
  trustsSystem = true;
  tls.setDefaultCACertificates([...tls.getCACertificates('default'), ...tls.getCACertificates('system')]);
}

/** The last certificate of a server's chain, or null if it answers without TLS. Nothing is sent but the handshake. */
const topCertificateAt = (url: URL) =>
  new Promise<X509Certificate | null>((resolve, reject) => {
    const host = url.hostname.replace(/^\[|\]$/g, '');
    const servername = isIP(host) ? undefined : host;
    const socket = tls.connect({ host, port: portOf(url), servername, rejectUnauthorized: false }, () => {
      let top = socket.getPeerCertificate(true);
      for (let depth = 0; depth < 8 && top.issuerCertificate; depth += 1) top = top.issuerCertificate;
      socket.destroy();
      if (top.raw) resolve(new X509Certificate(top.raw));
      else reject(new Error('No certificate', { cause: { code: 'NO_CERTIFICATE' } }));
    });
    socket.setTimeout(5000, () => socket.destroy(Object.assign(new Error(), { code: 'CONNECT_TIMEOUT' })));
    socket.on('error', (cause: NodeJS.ErrnoException) => {
      if (/WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG/i.test(`${cause.code} ${cause.message}`)) resolve(null);
      else reject(new Error('No handshake', { cause }));
    });
  });

/** Some plain servers answer a handshake by hanging up. So does ours while it stops, but it refuses a plain call. */
async function onlyHangsUpOnTls({ origin }: URL, { cause }: Error) {
  if ((cause as NodeJS.ErrnoException | undefined)?.code !== 'ECONNRESET') return false;
  const reply = await fetch(`${origin}${apiBase}/health`, { redirect: 'manual', signal: AbortSignal.timeout(5000) });
  await reply.body?.cancel();
  return reply.status !== 403;
}

const pinnedFetches = new Map<string, Transport['fetch']>();

/** Such an authority signs for one server only, so the name by which that server is reached does not matter. */
async function fetchTrusting(ca: string): Promise<Transport['fetch']> {
  const known = pinnedFetches.get(ca);
  if (known) return known;
  const { Agent } = await import('undici');
  const pinned: object = { dispatcher: new Agent({ connect: { ca, checkServerIdentity: () => undefined } }) };
  const send: Transport['fetch'] = (url, init) => fetch(url, { ...init, ...pinned });
  pinnedFetches.set(ca, send);
  return send;
}

/** Throws a `TrustQuestion`, or the network's error. An http:// address is encrypted too, if its port speaks TLS. */
export async function transportTo(address: string, pins: Pins): Promise<Transport> {
  const url = new URL(address);
  const { [pinName(url)]: pinned, ...otherPins } = pins.get();
  const asksPlain = url.protocol === 'http:';
  const top = await topCertificateAt(url).catch(async (error: Error) => {
    if (asksPlain && !pinned && (isLoopback(url.hostname) || (await onlyHangsUpOnTls(url, error)))) return null;
    throw error;
  });

  const unpin = () => pins.set(otherPins);
  if (!top && asksPlain) {
    if (pinned) throw new TrustQuestion({ key: 'network.trust.gone', params: { address } }, unpin);
    return { address, fetch };
  }

  const secure = new URL(`https://${pinName(url)}`).origin + address.slice(url.origin.length);
  const params = { address: secure, fingerprint: top?.fingerprint256 ?? '' };
  if (pinned && (!top || new X509Certificate(pinned).raw.equals(top.raw)))
    return { address: secure, fetch: await fetchTrusting(pinned) };
  // A server that has a new address is still the one that was accepted.
  if (top && !pinned && Object.values(otherPins).includes(top.toString())) {
    pins.set({ ...pins.get(), [pinName(url)]: top.toString() });
    return { address: secure, fetch: await fetchTrusting(top.toString()) };
  }
  if (top?.subject.split('\n').includes(`O=${ownAuthorityName}`))
    throw new TrustQuestion({ key: pinned ? 'network.trust.changed' : 'network.trust.first', params }, () =>
      pins.set({ ...pins.get(), [pinName(url)]: top.toString() }),
    );
  if (pinned) throw new TrustQuestion({ key: 'network.trust.changed', params }, unpin);
  trustSystemAuthorities();
  return { address: secure, fetch };
}
