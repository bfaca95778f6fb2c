import type { AddressInfo } from 'node:net';
import type { Services, WorkerLauncher } from './core/context';
import { createApp, type AppOptions } from './core/http/app';
import { Refusal } from './core/refusal';
import { workerQueue } from './core/worker/queue';
import { createCourier } from './crib/alarms/messages/courier';
import { endpoints } from './endpoints';
import { openFactory, type FactoryOptions } from './open-factory';
import { createScheduler } from './system/jobs/scheduler';

export interface ServerOptions extends FactoryOptions, Omit<AppOptions, 'runApart'> {
  launchWorker: WorkerLauncher;
  host: string;
  port: number;
}

export interface RunningServer {
  url: string;
  services: Services;
  stop: () => Promise<void>;
}

const isLoopback = (host: string) => host === 'localhost' || host === '::1' || /^127(\.\d+){3}$/.test(host);

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { host, port, demo } = options;
  // Its passwords are public.
  if (demo && !isLoopback(host)) throw new Refusal('desktop.error.demoOnLoopback', { host });

  const services = await openFactory(options);
  const runApart = workerQueue(options.location, options.launchWorker);
  const app = await createApp(services, endpoints, { ...options, runApart });
  const scheduler = createScheduler(services, runApart);
  const courier = createCourier(services);
  const stop = async () => {
    await Promise.all([scheduler.stop(), courier.stop(), app.close()]);
    await services.database.close();
  };

  try {
    await app.listen({ host, port });
  } catch (error) {
    await stop();
    const { code = '' } = error as { code?: string };
    throw new Refusal(
      code === 'EADDRINUSE' || code === 'EACCES' ? 'desktop.error.portTaken' : 'desktop.error.cannotListen',
      { host, port, cause: code },
    );
  }
  scheduler.start();
  courier.start();
  const { port: actualPort } = app.server.address() as AddressInfo;
  return { url: `http://${host.includes(':') ? `[${host}]` : host}:${actualPort}`, services, stop };
}
