// `npm run simulate`: cabinets as real MQTT clients.
import { X509Certificate } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import tls from 'node:tls';
import { pino } from 'pino';
import * as z from 'zod';
import { retryWhileHeld } from '@shared/core/held-files.mjs';
import { cabinetLink } from '@shared/cabinet-link/link';
import { demoPassword } from '@shared/system/demo';
import { session } from '@shared/system/session';
import { childProcessLauncher } from '@server/core/worker/queue';
import { inDataFolder } from '../open-factory';
import { apiAt, provision, type Call } from '../simulator/provision';
import { startSimulation, type SimulatedCabinet, type Simulation } from '../simulator/simulation';
import { startServer } from '../start-server';
import { UsageError, commandLine } from './cli-options';

const wholeNumber = (flag: string, least: number) => (text: string) => {
  if (/^\d{1,9}$/.test(text) && Number(text) >= least) return Number(text);
  throw new UsageError(`--${flag} must be a whole number of at least ${least}, not "${text}".`);
};

const address = (flag: string, scheme: string) => (text: string) => {
  if (new RegExp(`^${scheme}s?://`).test(text)) return text.replace(/\/+$/, '');
  throw new UsageError(`--${flag} must start with ${scheme}:// or ${scheme}s://.`);
};

const program = commandLine('npm run simulate --')
  .description(
    'Adds cabinets to a factory, each with a person and a machine, and plays them over MQTT until Ctrl+C. Without --server it starts a demo factory of its own, prints its address, and deletes it afterwards.',
  )
  .option('--cabinets <N>', 'how many', wholeNumber('cabinets', 1), 5)
  .option('--events <N>', 'stop when this many, in all, are stored', wholeNumber('events', 1))
  .option('--pause <MS>', 'the mean time between two events at one cabinet', wholeNumber('pause', 0), 3000)
  .option('--rough', 'duplicate and reorder a tenth of the events, and drop the connection at one in a hundred')
  .option('--seed <N>', 'repeat the same actions', wholeNumber('seed', 0))
  .option(
    '--server <URL>',
    "a running server. It signs in as --user with TOOLCRIB_PASSWORD (default: the demo's), which needs a server without verification codes; or it uses the token in TOOLCRIB_TOKEN",
    address('server', 'http'),
  )
  .option('--user <NAME>', 'who signs in', 'admin')
  .option('--real', 'allow a factory that is not a demo. What is simulated stays in its ledger')
  .option('--mqtt-url <URL>', 'the broker (default: the one that the server names)', address('mqtt-url', 'mqtt'))
  .option('--ca <FILE>', "trust this certificate, such as tls/toolcrib.crt in the server's data folder")
  .option(
    '--secrets <FILE>',
    'play the cabinets in this file, and add none. If it does not exist, the added ones are saved in it: [{"serial": "TC-01", "secret": "...", "badges": ["B001"], "machines": ["M01"]}]',
    (file) => resolve(file),
  );

type SimulatorOptions = ReturnType<typeof program.opts>;

const secretsFile = z.array(
  z.object({
    serial: z.string(),
    secret: z.string(),
    badges: z.array(z.string()),
    machines: z.array(z.string()).optional(),
  }),
);

const cleanUps: (() => Promise<unknown>)[] = [];

async function startOwnDemo() {
  const folder = await mkdtemp(join(tmpdir(), 'toolcrib-simulation-'));
  cleanUps.push(() => retryWhileHeld(() => rm(folder, { recursive: true, force: true })));
  const server = await startServer({
    location: inDataFolder(folder, true),
    demo: true,
    captcha: false,
    host: '127.0.0.1',
    port: 0,
    mqtt: { host: '127.0.0.1' },
    log: pino({ base: null, level: 'warn' }, process.stderr),
    consoleFolder: join(import.meta.dirname, '../renderer'),
    launchWorker: childProcessLauncher(join(import.meta.dirname, 'server-worker.js')),
  });
  cleanUps.push(server.stop);
  console.log(`a demo factory is at ${server.url}; sign in as admin with the password ${demoPassword}`);
  return server.url;
}

async function signIn(url: string, { user, real }: SimulatorOptions) {
  const { TOOLCRIB_TOKEN: token, TOOLCRIB_PASSWORD: password } = process.env;
  const { demo } = await apiAt(url)(session.health, {});
  if (!demo && !real)
    throw new UsageError(
      'This is not a demo, and what is simulated stays in its ledger for good. To go on, add --real.',
    );
  if (token) return apiAt(url, token);
  const signedIn = await apiAt(url)(session.signIn, { username: user, password: password || demoPassword }).catch(
    ({ message }: Error) => Promise.reject(new UsageError(`${message} See --help for signing in.`)),
  );
  return apiAt(url, signedIn.access_token);
}

/** The embedded broker opens a moment after the first secret is issued. */
async function brokerOf(call: Call, id: number) {
  for (let tries = 0; ; tries += 1) {
    const { addresses, problem } = (await call(cabinetLink.get, { id })).broker;
    if (addresses[0]) return addresses[0];
    if (problem || tries > 50) throw new UsageError(problem || 'The server has not opened its broker.');
    await setTimeout(100);
  }
}

async function prepare(options: SimulatorOptions): Promise<{ url: string; cabinets: SimulatedCabinet[] }> {
  const { secrets, mqttUrl } = options;
  if (secrets && existsSync(secrets)) {
    if (!mqttUrl) throw new UsageError('The cabinets in --secrets need --mqtt-url.');
    const listed = await readFile(secrets, 'utf8')
      .then((text) => secretsFile.parse(JSON.parse(text)))
      .catch(() => Promise.reject(new UsageError(`${secrets} is not a list of cabinets. See --help.`)));
    return { url: mqttUrl, cabinets: listed };
  }
  const call = await signIn(options.server ?? (await startOwnDemo()), options);
  const cabinets = await provision(call, options.cabinets);
  if (secrets) await writeFile(secrets, JSON.stringify(cabinets, null, 2), { mode: 0o600 });
  return { url: mqttUrl ?? (await brokerOf(call, cabinets[0]?.id ?? 0)), cabinets };
}

function printProgress({ cabinets, total }: Simulation) {
  const online = cabinets.filter(({ link }) => link.isOnline()).length;
  const problem = cabinets.find(({ link }) => link.state.problem)?.link.state.problem;
  const events = `${total('events')} events, ${total('stored')} stored`;
  console.log(`${online} of ${cabinets.length} online, ${events}${problem ? ` (${problem})` : ''}`);
}

async function trust(file: string) {
  const authority = await readFile(file)
    .then((bytes) => new X509Certificate(bytes))
    .catch(() => Promise.reject(new UsageError(`${file} is not a certificate. See --help.`)));
  tls.setDefaultCACertificates([...tls.getCACertificates('default'), authority.toString()]);
}

async function simulate(options: SimulatorOptions) {
  if (options.ca) await trust(options.ca);
  const interrupted = new Promise((stop) => ['SIGINT', 'SIGTERM'].forEach((signal) => process.on(signal, stop)));
  const { url, cabinets } = await prepare(options);
  const { pause, events, seed, rough } = options;
  const mishaps = rough ? { duplicate: 0.1, reorder: 0.1, disconnect: 0.01 } : {};
  // Without an end it is there to be watched, and whoever watches may book things too.
  const simulation = startSimulation(url, cabinets, {
    pause,
    events,
    seed,
    mishaps,
    sharesStock: events === undefined,
  });
  const progress = setInterval(printProgress, 5000, simulation);
  await Promise.race([simulation.finished(), interrupted]);
  clearInterval(progress);
  printProgress(simulation);
  await simulation.stop(3000);
}

try {
  await simulate(program.parse(process.argv.slice(2), { from: 'user' }).opts());
} catch (error) {
  if (!(error instanceof Error)) throw error;
  console.error(error.message);
  process.exitCode = error instanceof UsageError ? 2 : 1;
} finally {
  for (const cleanUp of cleanUps.toReversed()) await cleanUp();
}
