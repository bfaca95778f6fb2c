import type { AddressInfo, Socket } from 'node:net';
import { networkInterfaces, type NetworkInterfaceInfo } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import type { FastifyInstance } from 'fastify';
import { isLoopback } from '@shared/core/addresses';
import type { TlsFiles } from '@shared/core/certificates';
import { protectSecrets } from '@server/alarms/messages/channel-secrets';
import { createCourier } from '@server/alarms/messages/courier';
import { proxyFinder } from '@server/alarms/messages/dialer';
import type { Simulator } from '@server/cabinet-link/demo-simulation';
import { createCabinetLink, type LinkOptions } from '@server/cabinet-link/link';
import type { Services, WorkerLauncher } from '@server/core/context';
import { ownCertificate, sharedAuthority } from '@server/core/http/own-certificate';
import { readTlsFiles } from '@server/core/http/tls-files';
import { Refusal } from '@server/core/refusal';
import { withTimeout } from '@server/core/with-timeout';
import { workerQueue } from '@server/core/worker/queue';
import { protectPins } from '@server/system/access/pin-key';
import { createScheduler } from '@server/system/jobs/scheduler';
import { createApp, drainingTime, type AppOptions } from '@server/system/requests/app';
import { plainWall } from '@server/system/requests/plain-wall';
import { keySourceOf, openFactoryToServe, type FactoryOptions } from './open-factory';

export interface Address {
  host: string;
  port: number;
  /** Without these, an address beyond loopback gets the server's own certificate. */
  tls?: TlsFiles;
  /** No encryption, since a reverse proxy does it. */
  plainHttp?: boolean;
  /** The wall and its pairing are served without encryption too. */
  plainWall?: boolean;
}

export interface ServerOptions
  extends FactoryOptions, Omit<AppOptions, 'runInWorker' | 'https' | 'plainHttpRules'>, Address {
  launchWorker: WorkerLauncher;
  /** The system's proxies for an address, as a proxy script words them. */
  askSystemProxy?: (url: string) => Promise<string>;
  /** The embedded broker is encrypted beyond loopback, and with `tls` on loopback too. */
  mqtt: Omit<LinkOptions, 'tls'> & { tls?: boolean };
}

export interface RunningServer {
  url: string;
  /** Of the server's own authority, if `url` uses it. */
  fingerprint: string | undefined;
  /** Where cabinets connect, while this server has their link. */
  brokerAddresses: () => string[];
  services: Services;
  /** Serves a second address too, in place of any earlier second one. Null serves none. A failure changes nothing. */
  serveAlso: (address: Address | null) => Promise<{ fingerprint: string | null }>;
  /** The latest other computer to connect to the second address. */
  lastVisitor: () => string | undefined;
  stop: () => Promise<void>;
}

/** How long the requests at a second address have to end once it is given up. */
const grace = 1000;

async function checkAddress({ host, tls }: Omit<Address, 'port'>, demo: boolean) {
  // Its passwords are public.
  if (demo && !isLoopback(host)) throw new Refusal('desktop.error.demoOnLoopback', { host });
  return tls && { keys: await readTlsFiles(tls, Date.now()) };
}

async function listen(app: FastifyInstance, { host, port }: Address) {
  await app.listen({ host, port }).catch(async ({ code = '' }: NodeJS.ErrnoException) => {
    await app.close();
    throw new Refusal(
      code === 'EADDRINUSE' || code === 'EACCES' ? 'desktop.error.portTaken' : 'desktop.error.cannotListen',
      { host, port, cause: code },
    );
  });
}

/** A browser's spare connection, or a PC that was switched off, would keep `close` waiting. */
async function closeSoon(app: FastifyInstance) {
  await Promise.race([app.close(), setTimeout(grace, undefined, { ref: false })]);
  app.server.closeAllConnections();
}

export const demoSimulator: Simulator = async (...given) => (await import('./demo/live/shop')).startLiveShop(...given);

const mostCallersKept = 50;

/** The addresses that have connected, the latest last. */
function callersOf(app: FastifyInstance) {
  const callers = new Set<string>();
  app.server.on('connection', ({ remoteAddress }: Socket) => {
    if (!remoteAddress) return;
    callers.delete(remoteAddress);
    callers.add(remoteAddress);
    const [oldest = ''] = callers;
    if (callers.size > mostCallersKept) callers.delete(oldest);
  });
  return callers;
}

/** This PC's own browser gets past its firewall, so its visit proves nothing. */
export const isOtherComputer = (address: string, adapters: NodeJS.Dict<NetworkInterfaceInfo[]>) =>
  !Object.values(adapters).some((own) => own?.some((one) => one.address === address));

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { host, demo, mqtt } = options;
  await checkAddress({ ...mqtt, tls: undefined }, demo);
  const supplied = await checkAddress(options, demo);

  const services = await openFactoryToServe(options);
  const runInWorker = workerQueue(options.location, options.launchWorker);
  const keySource = keySourceOf(options);
  const own = ownCertificate(
    keySource.folder,
    (error) => services.log.warn(error, 'the certificate could not be renewed'),
    options.location.kind === 'postgres' && keySource.given ? sharedAuthority(services, keySource) : undefined,
  );

  async function appAt(address: Address, given: AppOptions['https']) {
    const https = given ?? (address.plainHttp || isLoopback(address.host) ? undefined : await own());
    const plainHttpRules = address.plainWall ? plainWall(services) : undefined;
    return { https, app: await createApp(services, { ...options, runInWorker, https, plainHttpRules }) };
  }

  const { app, https } = await appAt(options, supplied).catch(async (error: unknown) => {
    await services.database.close();
    throw error;
  });
  const scheduler = createScheduler(services, runInWorker);
  const courier = createCourier(services, { findProxies: proxyFinder(options.askSystemProxy) });
  const brokerTls = mqtt.tls || !isLoopback(mqtt.host) ? async () => supplied ?? own() : undefined;
  const link = createCabinetLink(services, { ...mqtt, tls: brokerTls }, demo ? demoSimulator : undefined);

  let second: { app: FastifyInstance; port: number; callers: Set<string> } | undefined;
  async function dropSecond() {
    const dropped = second;
    second = undefined;
    if (dropped) await closeSoon(dropped.app);
  }

  async function serveAlso(address: Address | null) {
    if (!address) return dropSecond().then(() => ({ fingerprint: null }));
    const { app: next, https: used } = await appAt(address, await checkAddress(address, demo));
    if (second?.port === address.port) await dropSecond();
    const callers = callersOf(next);
    await listen(next, address);
    await dropSecond();
    second = { app: next, port: address.port, callers };
    return { fingerprint: used?.authority?.fingerprint256 ?? null };
  }

  function lastVisitor() {
    const adapters = networkInterfaces();
    return [...(second?.callers ?? [])].findLast((caller) => isOtherComputer(caller, adapters));
  }

  const stop = async () => {
    const stopped = Promise.all([scheduler.stop(), courier.stop(), link.stop(), app.close(), dropSecond()]);
    // With a database that hangs, they end only when it is closed.
    await withTimeout<unknown>(drainingTime + grace, stopped, () => services.log.warn('stopping with work unfinished'));
    await services.database.close();
  };

  await protectSecrets(services)
    .then(() => protectPins(services))
    .then(() => listen(app, options))
    .then(link.start)
    .catch(async (error: unknown) => {
      await stop();
      throw error;
    });
  scheduler.start();
  courier.start();
  const { port } = app.server.address() as AddressInfo;
  const url = `${https ? 'https' : 'http'}://${host.includes(':') ? `[${host}]` : host}:${port}`;
  return {
    url,
    fingerprint: https?.authority?.fingerprint256,
    brokerAddresses: link.addresses,
    services,
    serveAlso,
    lastVisitor,
    stop,
  };
}
