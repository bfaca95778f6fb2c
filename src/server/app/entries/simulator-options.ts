import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { UsageError } from './cli-options';

export const simulatorUsage = `Usage: npm run simulate -- [flags]

Adds cabinets to a factory, each with a person and a machine, and plays them over MQTT until Ctrl+C.
Without --server it starts a demo factory of its own, prints its address, and deletes it afterwards.

  --cabinets N      how many (default: 5)
  --events N        stop when this many, in all, are stored
  --pause MS        the mean time between two events at one cabinet (default: 3000)
  --rough           duplicate and reorder a tenth of the events, and drop the connection at one in a hundred
  --seed N          repeat the same actions
  --server URL      a running server. It signs in as --user (default: admin) with TOOLCRIB_PASSWORD (default: the
                    demo's), which needs a server without verification codes; or it uses the token in TOOLCRIB_TOKEN
  --real            allow a factory that is not a demo. What is simulated stays in its ledger
  --mqtt-url URL    the broker (default: the one that the server names)
  --ca FILE         trust this certificate, such as tls/toolcrib.crt in the server's data folder
  --secrets FILE    play the cabinets in this file, and add none. If it does not exist, the added ones are saved in it:
                    [{"serial": "TC-01", "secret": "...", "badges": ["B001"], "machines": ["M01"]}]
  --help
`;

const flags = {
  cabinets: { type: 'string', default: '5' },
  events: { type: 'string' },
  pause: { type: 'string', default: '3000' },
  rough: { type: 'boolean' },
  seed: { type: 'string' },
  server: { type: 'string' },
  user: { type: 'string', default: 'admin' },
  real: { type: 'boolean' },
  'mqtt-url': { type: 'string' },
  ca: { type: 'string' },
  secrets: { type: 'string' },
  help: { type: 'boolean' },
} as const;

function parse(args: string[]) {
  try {
    return parseArgs({ args, options: flags }).values;
  } catch (error) {
    throw new UsageError(`${(error as Error).message.split('. ')[0]}. See --help.`);
  }
}

function count(name: string, text: string, least: number) {
  if (/^\d{1,9}$/.test(text) && Number(text) >= least) return Number(text);
  throw new UsageError(`--${name} must be a whole number of at least ${least}, not "${text}".`);
}

export function readSimulatorOptions(args: string[], env: NodeJS.ProcessEnv) {
  const { cabinets, events, pause, seed, server, secrets, 'mqtt-url': mqttUrl, ...rest } = parse(args);
  if (server && !/^https?:\/\//.test(server)) throw new UsageError('--server must start with http:// or https://.');
  if (mqttUrl && !/^mqtts?:\/\//.test(mqttUrl)) throw new UsageError('--mqtt-url must start with mqtt:// or mqtts://.');
  return {
    ...rest,
    cabinets: count('cabinets', cabinets, 1),
    events: events === undefined ? undefined : count('events', events, 1),
    pause: count('pause', pause, 0),
    seed: seed === undefined ? undefined : count('seed', seed, 0),
    server: server?.replace(/\/+$/, ''),
    secrets: secrets && resolve(secrets),
    mqttUrl,
    password: env.TOOLCRIB_PASSWORD || undefined,
    token: env.TOOLCRIB_TOKEN || undefined,
  };
}

export type SimulatorOptions = ReturnType<typeof readSimulatorOptions>;
