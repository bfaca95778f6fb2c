// Keeps the cabinets' link open while it is wanted, on one of a database's servers at a time.
import type { Services } from '@server/core/context';
import { leaderLock } from '@server/core/db/leader-lock';
import { Refusal } from '@server/core/refusal';
import { translators } from '@server/core/translate';
import type { BrokerListener } from './brokers/broker';
import type { Listening } from './brokers/embedded';
import { linkedCabinets } from './cabinets/linked';
import { demoSimulation, type Simulator } from './demo-simulation';
import { openGateway } from './gateway';
import { linkOff, saveLinkState, type LinkState } from './link-state';
import { markOffline, watchSilence } from './presence';

export interface LinkOptions extends Omit<Listening, 'port'> {
  /** Opens the embedded broker from the start. Without it, that opens on the parameter's port once a cabinet has a secret. */
  port?: number;
  /** An existing broker, in place of the embedded one. */
  url?: string;
  /** A demo's simulation begins without being asked. */
  simulate?: boolean;
}

const reviewInterval = 2000;
/** The sign-in page comes first: loading the broker and the simulator would hold its requests up. */
const simulationDelay = 1500;
const consumerLock = 7246552;

/** Only a demo has a simulator. */
export function createCabinetLink(services: Services, options: LinkOptions, simulator?: Simulator) {
  const { database, clock, log } = services;
  const lock = leaderLock(database.location, consumerLock);
  const simulation = simulator && demoSimulation(services, simulator);
  const outside = !!options.url;
  let open: { gateway: Awaited<ReturnType<typeof openGateway>>; port: number } | undefined;
  let listeningSince: number | undefined;
  let [lastReview, waiting, stopped] = [Promise.resolve(), false, false];
  let lastProblem = { text: '', at: 0 };

  /** Logs a repeated failure once a minute, since in an outage every message fails. */
  function logFailure(error: unknown) {
    const text = String(error);
    if (text === lastProblem.text && performance.now() - lastProblem.at < 60_000) return;
    lastProblem = { text, at: performance.now() };
    if (!(error instanceof Refusal)) log.warn(error, 'the cabinet link failed');
  }

  async function connect(port: number, listener: BrokerListener) {
    if (options.url) return (await import('./brokers/outside')).connectOutsideBroker(options.url, listener, reviewSoon);
    // The connections ended with the server that had them.
    await markOffline(services);
    return (await import('./brokers/embedded')).openEmbeddedBroker(services, { ...options, port }, listener);
  }

  async function close() {
    const closing = open;
    open = undefined;
    await simulation?.halt();
    await closing?.gateway.close();
  }

  async function report(addresses: string[], problem: Refusal | undefined) {
    const cause = problem && { key: problem.key, params: problem.params };
    const state: LinkState = { state: problem ? 'down' : 'up', outside, addresses, problem: cause };
    if (!(await saveLinkState(services, state))) return;
    if (problem) log.warn(translators.en(problem.key, problem.params));
    else log.info({ addresses }, 'the cabinet link is up');
  }

  const isWanted = async () =>
    outside ||
    options.port !== undefined ||
    !!(await linkedCabinets(database.reader).limit(1).executeTakeFirst()) ||
    !!(await simulation?.isWanted());

  async function reviewNow() {
    if (stopped) return;
    if (!(await isWanted())) {
      await close();
      listeningSince = undefined;
      // The lock is claimed first, since another replica may have been told to listen.
      if (await lock.claim()) await saveLinkState(services, linkOff);
      return lock.release();
    }
    const holds = await lock.claim().catch(async (error: unknown) => {
      await close();
      throw error;
    });
    if (!holds) {
      listeningSince = undefined;
      return close();
    }

    // A jump of the clock must not make cabinets look silent.
    const { trouble } = await services.clockGuard.read(database.reader);
    listeningSince = trouble ? undefined : Math.min(listeningSince ?? Infinity, clock());
    if (listeningSince !== undefined) await watchSilence(services, listeningSince);
    // A demo takes any free port, so that it can run beside a real factory.
    const port = options.port ?? (simulator ? 0 : (await services.settings()).cabinetPort);
    if (open?.port !== port) await close();
    try {
      open ??= { port, gateway: await openGateway(services, (listener) => connect(port, listener), logFailure) };
    } catch (error) {
      if (error instanceof Refusal) await report([], error);
      throw error;
    }
    const { addresses, problem } = open.gateway.broker;
    open.gateway.catchUp();
    await report(addresses, problem());
    await simulation?.follow(addresses[0] ?? '');
  }

  /** Brings the link in line with the database and the clock. */
  function review() {
    const done = lastReview.then(() => {
      waiting = false;
      return reviewNow();
    });
    lastReview = done.catch(logFailure);
    return done;
  }

  function reviewSoon() {
    if (waiting) return;
    waiting = true;
    review().catch(() => undefined);
  }

  let timer: NodeJS.Timeout | undefined;
  let beginning: NodeJS.Timeout | undefined;
  let unsubscribe: (() => void) | undefined;

  /** A port that was asked for and is taken stops the start. Any other problem is shown in the console. */
  async function start() {
    await simulation?.reset();
    await review().catch((error: unknown) => {
      if (options.port !== undefined) throw error;
    });
    timer = setInterval(reviewSoon, reviewInterval);
    unsubscribe = services.events.subscribe((changes) => {
      if (changes.some(({ topic }) => topic === 'link' || topic === 'parameter')) reviewSoon();
    });
    if (options.simulate) beginning = setTimeout(() => void simulation?.begin().catch(logFailure), simulationDelay);
  }

  async function stop() {
    stopped = true;
    clearInterval(timer);
    clearTimeout(beginning);
    unsubscribe?.();
    await lastReview;
    await close();
    await lock.release();
  }

  return { start, review, stop, addresses: () => open?.gateway.broker.addresses ?? [] };
}
