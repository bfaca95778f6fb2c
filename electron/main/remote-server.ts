import { isLoopback } from '@shared/core/addresses';
import type { Message } from '@shared/core/i18n/messages';
import { isBlockedPort } from '@shared/system/desktop/blocked-ports';
import type { Found, Outcome } from '@shared/system/desktop/ipc';
import { isCaptchaReply, otherApiPaths } from '@shared/system/other-backend';
import { TrustQuestion, pinName, transportTo, type Pins, type Transport } from './server-trust';

/** An address as people type it, such as `192.168.1.5:8080`, as a URL with no trailing slash. */
export function parseAddress(typed: string): string | undefined {
  const text = typed.normalize('NFKC').trim();
  const url = URL.parse(text.includes('://') ? text : `http://${text}`);
  if (!url || !['http:', 'https:'].includes(url.protocol) || url.username) return undefined;
  return url.origin + url.pathname.replace(/\/+$/, '');
}

/** A bare host serves our API under /api. An address with a path is the API's base itself. */
export const apiBaseOf = (address: string) => (new URL(address).pathname === '/' ? `${address}/api` : address);

function networkFailure(error: unknown, address: string): Message {
  const { name, cause } = error as { name?: string; cause?: { code?: string; message?: string } };
  const code = cause?.code ?? cause?.message ?? name ?? '';
  if (name === 'TimeoutError' || code.includes('TIMEOUT'))
    return { key: 'desktop.error.serverSilent', params: { address } };
  if (code === 'ECONNREFUSED') return { key: 'desktop.error.serverRefused', params: { address } };
  if (code === 'ENOTFOUND' || code === 'EAI_AGAIN') return { key: 'desktop.error.serverUnknown', params: { address } };
  return {
    key: /CERT|SSL|TLS/.test(code) ? 'desktop.error.serverCertificate' : 'desktop.error.serverUnreachable',
    params: { address, cause: code },
  };
}

async function getJson(transport: Transport, url: string): Promise<Record<string, unknown>> {
  const response = await transport.fetch(url, {
    headers: { accept: 'application/json, text/plain, */*' },
    redirect: 'manual',
    signal: AbortSignal.timeout(5000),
  });
  return { ...((await response.json().catch(() => ({}))) as object) };
}

async function identify(transport: Transport, base: string) {
  const health = (await getJson(transport, `${base}/health`)).data as
    | { product?: unknown; version?: unknown }
    | undefined;
  if (health?.product === 'toolcrib') return { kind: 'toolcrib', version: String(health.version) } as const;

  return isCaptchaReply(await getJson(transport, `${base}/code`))
    ? ({ kind: 'compatible', version: '' } as const)
    : undefined;
}

async function search(transport: Transport) {
  const expected = apiBaseOf(transport.address);
  const { origin, pathname } = new URL(expected);
  const others = pathname === '/api' ? otherApiPaths.map((path) => origin + path) : [];
  for (const base of [expected, ...others]) {
    const server = await identify(transport, base);
    if (server) return { base, server };
  }
  return undefined;
}

/** Where requests go, and what sends them. */
export interface Api {
  base: string;
  fetch: Transport['fetch'];
}

/** The servers on the network: where each has its API, and whether it is the one that the user accepted. */
export class RemoteServers {
  private readonly located = new Map<string, Api>();
  /** The one that the user was last shown. */
  private question: TrustQuestion | undefined;

  constructor(private readonly pins: Pins) {}

  isPinned = (address: string) => pinName(new URL(address)) in this.pins.get();

  /** Undefined while the server is away or not trusted. */
  async api(address: string): Promise<Api | undefined> {
    return this.located.get(address) ?? this.locate(address).catch(() => undefined);
  }

  /** What the user must decide before a server is used. */
  async questionAbout(address: string): Promise<Message | null> {
    return transportTo(address, this.pins).then(
      () => null,
      (error: unknown) => (error instanceof TrustQuestion ? (this.question = error).failure : null),
    );
  }

  trust() {
    this.question?.accept();
    this.question = undefined;
    this.located.clear();
  }

  /** Whether one of our servers, or a backend that speaks the same session calls, answers at an address. */
  async test(typed: string): Promise<Outcome<Found>> {
    const address = parseAddress(typed);
    if (!address) return { ok: false, failure: { key: 'desktop.error.badAddress' } };
    const url = new URL(address);
    const port = Number(url.port);
    if (isBlockedPort(port)) return { ok: false, failure: { key: 'desktop.error.portBlocked', params: { port } } };
    try {
      const transport = await transportTo(address, this.pins);
      const found = await search(transport);
      if (!found) return { ok: false, failure: { key: 'desktop.error.notOurServer', params: { address } } };
      if (
        transport.address.startsWith('http:') &&
        !typed.normalize('NFKC').includes('://') &&
        !isLoopback(url.hostname)
      )
        return { ok: false, failure: { key: 'network.error.notEncrypted', params: { address } } };
      this.located.clear();
      return { ok: true, value: { ...found.server, address: transport.address } };
    } catch (error) {
      const failure = error instanceof TrustQuestion ? (this.question = error).failure : networkFailure(error, address);
      return { ok: false, failure };
    }
  }

  private async locate(address: string): Promise<Api> {
    const transport = await transportTo(address, this.pins);
    const found = await search(transport);
    const api: Api = {
      base: found?.base ?? apiBaseOf(transport.address),
      // A server that went away may come back encrypted, so it is looked at again before the next token is sent.
      fetch: async (url, init) => {
        const response = await transport.fetch(url, init).catch((error: unknown) => {
          if (!init.signal?.aborted) this.located.delete(address);
          throw error;
        });
        if (response.status === 403) this.located.delete(address);
        return response;
      },
    };
    if (found) this.located.set(address, api);
    return api;
  }
}
