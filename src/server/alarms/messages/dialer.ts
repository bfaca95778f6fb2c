// How mail and webhooks leave a factory's network: through its proxy, and trusting the authorities that its PCs trust.
import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { connect, type Socket } from 'node:net';
import { unescape } from 'node:querystring';
import tls, { type SecureContext } from 'node:tls';
import { within } from '@server/core/within';
import { authorityOf, type FindProxies } from './proxies';

/** For each way where there are several, so that a silent one leaves time for the next. */
const patience = 5000;

export function createWayOut(findProxies: FindProxies) {
  let context: SecureContext | undefined;
  /** Made once, since that reads hundreds of certificates. */
  const trusted = () =>
    (context ??= tls.createSecureContext({
      ca: [...tls.getCACertificates('default'), ...tls.getCACertificates('system')],
    }));

  async function tunnel(proxy: URL, target: string, signal: AbortSignal) {
    const account = Buffer.from(unescape(`${proxy.username}:${proxy.password}`)).toString('base64');
    const headers = { host: target, ...(proxy.username && { 'proxy-authorization': `Basic ${account}` }) };
    const options = { method: 'CONNECT', path: target, headers, agent: false, signal };
    const secure = () => ({ ...options, secureContext: trusted() });
    const request =
      proxy.protocol === 'https:' ? https.request(proxy.origin, secure()) : http.request(proxy.origin, options);
    const [reply, socket, early] = (await once(request.end(), 'connect')) as [http.IncomingMessage, Socket, Buffer];
    socket.on('error', () => undefined);
    if (reply.statusCode !== 200) {
      socket.destroy();
      throw new Error(`HTTP ${reply.statusCode}`);
    }
    // A mail server speaks first, and its greeting can arrive with the proxy's answer.
    socket.unshift(early);
    return socket;
  }

  async function direct(host: string, port: number, signal: AbortSignal) {
    const socket = connect({ host, port, signal }).on('error', () => undefined);
    await once(socket, 'connect');
    return socket;
  }

  /** A connection that ends with `signal`. The direct way comes last, since many proxies pass no mail. */
  async function open(host: string, port: number, signal: AbortSignal): Promise<Socket> {
    const proxies = await within(patience, findProxies(host, port), () => []);
    if (proxies.length === 0) return direct(host, port, signal);
    const causes: string[] = [];
    for (const proxy of [...proxies, undefined]) {
      const givenUp = new AbortController();
      const either = AbortSignal.any([signal, givenUp.signal]);
      try {
        const opening = proxy ? tunnel(proxy, authorityOf(host, port), either) : direct(host, port, either);
        const socket = await within(patience, opening, () => {
          throw new Error('ETIMEDOUT');
        });
        signal.addEventListener('abort', () => socket.destroy(new Error('aborted')));
        return socket;
      } catch (error) {
        givenUp.abort();
        const { code, message } = error as NodeJS.ErrnoException;
        causes.push(`${proxy ? proxy.origin : authorityOf(host, port)}: ${code ?? message}`);
      }
    }
    throw new Error(causes.join('; '));
  }

  return { open, trusted };
}

export type WayOut = ReturnType<typeof createWayOut>;
