// How mail and webhooks leave a factory's network: through its proxy, and trusting the authorities that its PCs trust.
import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { connect, type Socket } from 'node:net';
import { unescape } from 'node:querystring';
import tls, { type SecureContext } from 'node:tls';
import { isLoopback } from '@shared/core/addresses';
import { withTimeout } from '@server/core/with-timeout';

/** The proxies to try for a host and port, in order. */
export type FindProxies = (host: string, port: number) => Promise<URL[]>;

/** An entry of NO_PROXY is `*`, or a host or domain with or without a port. */
function isExempt(host: string, port: number, list: string) {
  return list.split(/[\s,]+/).some((entry) => {
    const domain = entry.toLowerCase().replace(/^\*?\./, '');
    return entry === '*' || [host, `${host}:${port}`].some((name) => domain && `.${name}`.endsWith(`.${domain}`));
  });
}

/** Undefined if the variables name no proxy, which leaves the choice to the system. */
export function proxiesInEnvironment(host: string, port: number, env: NodeJS.ProcessEnv): URL[] | undefined {
  const variable = (name: string) => env[name.toLowerCase()] || env[name] || '';
  if (isLoopback(host) || isExempt(host.toLowerCase(), port, variable('NO_PROXY'))) return [];
  const named = variable('HTTPS_PROXY') || variable('HTTP_PROXY');
  const url = named ? URL.parse(named.includes('://') ? named : `http://${named}`) : null;
  return url && /^https?:$/.test(url.protocol) ? [url] : undefined;
}

/** Reads the system's answer, such as `PROXY gate:3128; DIRECT`. SOCKS proxies are passed over. */
export const proxiesInAnswer = (answer: string): URL[] =>
  [...answer.matchAll(/\b(PROXY|HTTPS) +([^\s;]+)/g)].flatMap(
    ([, kind, address]) => URL.parse(`${kind === 'HTTPS' ? 'https' : 'http'}://${address}`) ?? [],
  );

const authorityOf = (host: string, port: number) => `${host.includes(':') ? `[${host}]` : host}:${port}`;

/** Only the desktop app can `askSystem`, which follows Windows' settings and its proxy script. */
export const proxyFinder =
  (askSystem?: (url: string) => Promise<string>): FindProxies =>
  async (host, port) =>
    proxiesInEnvironment(host, port, process.env) ??
    proxiesInAnswer((await askSystem?.(`https://${authorityOf(host, port)}`)) ?? '');

/** For each proxy, so that a silent one leaves time for the next. */
const connectTimeOut = 5000;

export function createDialer(findProxies: FindProxies) {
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
    const proxies = await withTimeout(connectTimeOut, findProxies(host, port), () => []);
    if (proxies.length === 0) return direct(host, port, signal);
    const causes: string[] = [];
    for (const proxy of [...proxies, undefined]) {
      const givenUp = new AbortController();
      const either = AbortSignal.any([signal, givenUp.signal]);
      try {
        const opening = proxy ? tunnel(proxy, authorityOf(host, port), either) : direct(host, port, either);
        const socket = await withTimeout(connectTimeOut, opening, () => {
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

export type Dialer = ReturnType<typeof createDialer>;
