import { resolve } from 'node:path';
import { Command } from '@commander-js/extra-typings';
import ipaddr from 'ipaddr.js';
import { isBlockedPort } from '@shared/system/desktop/blocked-ports';
import type { DatabaseLocation } from '@server/core/db/database';
import { shortestKey } from '@server/core/secret-key';
import { inDataFolder } from '../open-factory';

/** A mistake on the command line. It is printed without a stack, and the exit code is 2. */
export class UsageError extends Error {}

/** A program that throws its mistakes as `UsageError`s of one line. `name` is what was typed to start it. */
export const commandLine = (name: string) =>
  new Command(name)
    .usage('[flags]')
    .helpOption('--help', 'show this text')
    .helpCommand(false)
    .showSuggestionAfterError(false)
    .configureOutput({ outputError: () => undefined })
    .exitOverride(({ exitCode, message }) => {
      if (exitCode === 0) return;
      const cause = message.replace(/^error: (.)/, (_all, first: string) => first.toUpperCase());
      throw new UsageError(`${cause.replace(/\.$/, '')}. See --help.`);
    });

/** The flags that the server and all its commands take. Each is also a variable in `env`, which the flag overrules. */
export function serverFlags(env: NodeJS.ProcessEnv) {
  const program = commandLine(env.TOOLCRIB_COMMAND || 'npm run server --')
    .optionsGroup('Flags (each is also a variable: --database-url is TOOLCRIB_DATABASE_URL):')
    .option('--data <DIR>', 'the folder of the SQLite database', './data')
    .option('--database-url <URL>', 'use PostgreSQL instead: postgres://user:password@host/name')
    .option(
      '--secret-key <KEY>',
      'encrypt PINs, the mail password and the webhooks with this key, which replicas share (default: secret.key in the folder of --data)',
    )
    .option(
      '--host <HOST>',
      "the address to listen on; beyond loopback it is encrypted, with the server's own certificate",
      '127.0.0.1',
    )
    .option('--port <PORT>', 'the port; 0 picks a free one', '8080')
    .option('--tls-cert <FILE>', 'use this certificate instead (PEM, with its chain)')
    .option('--tls-key <FILE>', 'and this private key (PEM, without a passphrase)')
    .option('--plain-http', 'do not encrypt HTTP, because a reverse proxy does')
    .option('--plain-wall', 'serve the wall and its pairing without encryption too, for a TV')
    .option(
      '--trust-proxy <LIST>',
      "take the client's address from the X-Forwarded-For of these proxies: addresses or ranges, such as 127.0.0.1,10.0.0.0/24; without --tls-cert it implies --plain-http",
    )
    .option(
      '--mqtt-port <PORT>',
      'open the broker for cabinets on this port (0 picks a free one); by default it opens on 1883 once a cabinet has a secret',
    )
    .option('--mqtt-host <HOST>', "the broker's address (default: that of --host)")
    .option('--mqtt-tls', 'encrypt the broker on loopback too')
    .option('--mqtt-url <URL>', 'use an existing broker instead: mqtt://user:password@host:1883')
    .option('--demo', 'serve the demo factory, on loopback only')
    .option('--simulate', "with --demo: put the demo's cabinets online, and let its shop go on by itself")
    .option('--no-captcha', 'sign in without a verification code')
    .optionsGroup('Flags of admin, which reads the password from TOOLCRIB_ADMIN_PASSWORD or asks for it:')
    .option('--user <NAME>', 'the sign-in name', 'admin')
    .option('--company <NAME>', "the company's name, when creating")
    .optionsGroup('Flag of finish-restore:')
    .option('--replaced-url <URL>', 'the database that the restored one replaces, unless it is lost');

  for (const option of program.options) {
    // Commander's own `env()` would take an empty variable for a value, and TOOLCRIB_NO_CAPTCHA=0 for yes.
    const text = env[`TOOLCRIB_${option.name().toUpperCase().replaceAll('-', '_')}`] ?? '';
    if (option.required ? text : /^(true|1|yes)$/i.test(text))
      program.setOptionValueWithSource(option.attributeName(), option.required ? text : !option.negate, 'env');
    // Otherwise "--data --demo" would start a real factory in a folder named "--demo".
    program.on(`option:${option.name()}`, (value?: string) => {
      if (value?.startsWith('--')) throw new UsageError(`--${option.name()} needs a value. See --help.`);
    });
  }
  return program;
}

function readPort(flag: string, port: string) {
  if (/^\d{1,5}$/.test(port) && Number(port) <= 65_535) return Number(port);
  throw new UsageError(`--${flag} must be a number from 0 to 65535, not "${port}".`);
}

function readBroker(url: string | undefined, port: string | undefined) {
  if (url && port) throw new UsageError('--mqtt-port is for the embedded broker, so it cannot go with --mqtt-url.');
  if (url && !(/^mqtts?:\/\/./.test(url) && URL.canParse(url)))
    throw new UsageError('--mqtt-url must be an address that starts with mqtt:// or mqtts://.');
  return { url, port: port === undefined ? undefined : readPort('mqtt-port', port) };
}

function readProxy(entry: string) {
  const proxy = entry.trim();
  const range = proxy.includes('/') ? proxy : `${proxy}/32`;
  // A range of /0 would let every client choose its own address.
  if ((ipaddr.IPv4.isValidCIDRFourPartDecimal(range) || ipaddr.IPv6.isValidCIDR(range)) && !/\/0|%/.test(range))
    return proxy;
  throw new UsageError(`--trust-proxy takes addresses or ranges, such as 127.0.0.1,10.0.0.0/24, not "${entry}".`);
}

function readKey(key: string | undefined) {
  if (key === undefined || key.trim().length >= shortestKey) return key?.trim();
  throw new UsageError(`--secret-key needs at least ${shortestKey} random characters, as from "openssl rand -hex 32".`);
}

/** Checks the flags of a program that has parsed its arguments. */
export function readOptions(program: ReturnType<typeof serverFlags>) {
  const flags = program.opts();
  const { host, tlsCert, tlsKey, trustProxy, demo = false, simulate = false } = flags;
  const [command = 'serve'] = program.args;

  if (!tlsCert !== !tlsKey) throw new UsageError('--tls-cert and --tls-key go together.');
  if (flags.plainHttp && tlsKey) throw new UsageError('--plain-http cannot go with --tls-cert and --tls-key.');
  if (simulate && !demo) throw new UsageError('--simulate is for the demo factory, so it needs --demo.');
  if (simulate && flags.mqttUrl)
    throw new UsageError('--simulate uses the embedded broker, so it cannot go with --mqtt-url.');
  const port = readPort('port', flags.port);
  // Behind a proxy, no browser sees this port.
  if (command === 'serve' && isBlockedPort(port) && !trustProxy)
    throw new UsageError(`Browsers refuse to connect to port ${port}. Choose another --port, such as 8080.`);

  // A flag beats a variable, so --data is not overruled by a TOOLCRIB_DATABASE_URL that happens to be set.
  const isTyped = (name: string) => program.getOptionValueSource(name) === 'cli';
  const url =
    isTyped('data') && flags.data && !isTyped('databaseUrl') && command !== 'copy' ? undefined : flags.databaseUrl;
  if (url && !/^postgres(ql)?:\/\//.test(url))
    throw new UsageError('--database-url must start with postgres://. For SQLite, use --data.');
  if (flags.replacedUrl !== undefined && !/^postgres(ql)?:\/\//.test(flags.replacedUrl))
    throw new UsageError('--replaced-url must start with postgres://.');
  const folder = resolve(flags.data);
  const sqlite = inDataFolder(folder, demo);
  const location: DatabaseLocation = url ? { kind: 'postgres', url } : sqlite;

  return {
    location,
    sqliteFile: sqlite.file,
    replacedUrl: flags.replacedUrl,
    keySource: { folder, given: readKey(flags.secretKey) },
    demo,
    host,
    port,
    mqtt: {
      ...readBroker(flags.mqttUrl, flags.mqttPort),
      host: flags.mqttHost ?? host,
      tls: !!flags.mqttTls,
      simulate,
    },
    plainHttp: !!(flags.plainHttp || trustProxy),
    plainWall: !!flags.plainWall,
    tls: tlsCert && tlsKey ? { certificate: resolve(tlsCert), key: resolve(tlsKey) } : undefined,
    trustProxy: trustProxy?.split(',').map(readProxy),
    captcha: flags.captcha,
    user: flags.user,
    company: flags.company,
  };
}

export type CliOptions = ReturnType<typeof readOptions>;
