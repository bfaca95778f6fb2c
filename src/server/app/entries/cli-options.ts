import { isIP } from 'node:net';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { isBlockedPort } from '@shared/system/desktop/blocked-ports';
import { inDataFolder } from '../open-factory';
import type { DatabaseLocation } from '@server/core/db/database';
import { shortestKey } from '@server/core/secret-key';

/** A mistake on the command line. It is printed without a stack. */
export class UsageError extends Error {}

/** `command` is how the server was started. */
export const usage = (command: string) => `Usage:
  ${command} [flags]
      run the server
  ${command} admin [flags]
      create the first administrator or, if there is one, reset an administrator's
      password and enable the account
  ${command} backup [flags]
      write a checked backup now; the server may be running
  ${command} restore FILE [flags]
      replace the database with a backup, keeping what it replaces; stop the server first
  ${command} copy --data DIR --database-url URL
      copy a SQLite factory into an empty PostgreSQL database and verify the copy;
      stop the server first
  ${command} clock [flags]
      say whether this computer's clock agrees with the books
  ${command} clock confirm DATE [flags]
      confirm today's date after a long shutdown; the server may be running
  ${command} clock bring-back "DATE TIME" [flags]
      give the date and time now, and move the records that are dated after it to
      before it, following a backup; the server may be running
  ${command} cabinet-passwords [flags]
      print the cabinets' lines of a Mosquitto password file

Flags (each is also a variable: --database-url is TOOLCRIB_DATABASE_URL):
  --data DIR           the folder of the SQLite database (default: ./data)
  --database-url URL   use PostgreSQL instead: postgres://user:password@host/name
  --secret-key KEY     encrypt the mail password and the webhooks with this key, which
                       replicas share (default: secret.key in the folder of --data)
  --host HOST          the address to listen on (default: 127.0.0.1); beyond loopback
                       it is encrypted, with the server's own certificate
  --port PORT          the port (default: 8080; 0 picks a free one)
  --tls-cert FILE      use this certificate instead (PEM, with its chain)
  --tls-key FILE       and this private key (PEM, without a passphrase)
  --plain-http         do not encrypt HTTP, because a reverse proxy does
  --plain-wall         serve the wall and its pairing without encryption too, for a TV
  --trust-proxy LIST   take the client's address from the X-Forwarded-For of these
                       proxies: addresses or ranges, such as 127.0.0.1,10.0.0.0/24;
                       without --tls-cert it implies --plain-http
  --mqtt-port PORT     open the broker for cabinets on this port (0 picks a free one);
                       by default it opens on 1883 once a cabinet has a secret
  --mqtt-host HOST     the broker's address (default: that of --host)
  --mqtt-tls           encrypt the broker on loopback too
  --mqtt-url URL       use an existing broker instead: mqtt://user:password@host:1883
  --demo               serve the demo factory, on loopback only
  --no-captcha         sign in without a verification code
  --help

Flags of admin, which reads the password from TOOLCRIB_ADMIN_PASSWORD or asks for it:
  --user NAME          the sign-in name (default: admin)
  --company NAME       the company's name, when creating
`;

const flags = {
  data: { type: 'string' },
  'database-url': { type: 'string' },
  'secret-key': { type: 'string' },
  host: { type: 'string' },
  port: { type: 'string' },
  'tls-cert': { type: 'string' },
  'tls-key': { type: 'string' },
  'plain-http': { type: 'boolean' },
  'plain-wall': { type: 'boolean' },
  'trust-proxy': { type: 'string' },
  'mqtt-port': { type: 'string' },
  'mqtt-host': { type: 'string' },
  'mqtt-tls': { type: 'boolean' },
  'mqtt-url': { type: 'string' },
  demo: { type: 'boolean' },
  'no-captcha': { type: 'boolean' },
  help: { type: 'boolean' },
  user: { type: 'string' },
  company: { type: 'string' },
} as const;

function parse(args: string[]) {
  try {
    return parseArgs({ args, options: flags, allowPositionals: true });
  } catch (error) {
    throw new UsageError(`${(error as Error).message.split('. ')[0]}. See --help.`);
  }
}

function readClockCommand(remedy: string | undefined, typed: string) {
  if (remedy === undefined || ((remedy === 'confirm' || remedy === 'bring-back') && typed))
    return { name: 'clock', remedy, typed } as const;
  throw new UsageError('clock takes "confirm" with today\'s date, or "bring-back" with the date and time. See --help.');
}

function readCommand(positionals: string[]) {
  const [name = 'serve', file, ...rest] = positionals;
  if (name === 'restore') {
    if (!file || rest.length > 0) throw new UsageError('restore needs one backup file. See --help.');
    return { name, file: resolve(file) } as const;
  }
  if (name === 'clock') return readClockCommand(file, rest.join(' '));
  const plain = (['serve', 'admin', 'backup', 'copy', 'cabinet-passwords'] as const).find((known) => known === name);
  if (plain && file === undefined) return { name: plain };
  throw new UsageError(`Unknown command "${positionals.join(' ')}". See --help.`);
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

function readProxies(list: string | undefined) {
  return list?.split(',').map((entry) => {
    const [, address = '', bits] = /^([^/%]+)(?:\/([1-9]\d*))?$/.exec(entry.trim()) ?? [];
    const family = isIP(address);
    if (family === 0 || Number(bits ?? 0) > (family === 4 ? 32 : 128))
      throw new UsageError(`--trust-proxy takes addresses or ranges, such as 127.0.0.1,10.0.0.0/24, not "${entry}".`);
    return entry.trim();
  });
}

function readKey(key: string | undefined) {
  if (key === undefined || key.trim().length >= shortestKey) return key?.trim();
  throw new UsageError(`--secret-key needs at least ${shortestKey} random characters, as from "openssl rand -hex 32".`);
}

export function readOptions(args: string[], env: NodeJS.ProcessEnv) {
  const { values, positionals } = parse(args);
  const given = (name: keyof typeof flags) =>
    values[name]?.toString() ?? (env[`TOOLCRIB_${name.toUpperCase().replaceAll('-', '_')}`] || undefined);
  const isOn = (name: keyof typeof flags) => ['true', '1', 'yes'].includes(given(name)?.toLowerCase() ?? '');

  const help = isOn('help');
  const command = readCommand(help ? [] : positionals);

  const [certificate, key] = [given('tls-cert'), given('tls-key')];
  if (!certificate !== !key) throw new UsageError('--tls-cert and --tls-key go together.');

  if (isOn('plain-http') && key) throw new UsageError('--plain-http cannot go with --tls-cert and --tls-key.');
  const host = given('host') ?? '127.0.0.1';
  const port = readPort('port', given('port') ?? '8080');
  // Behind a proxy, no browser sees this port.
  if (command.name === 'serve' && !help && isBlockedPort(port) && !given('trust-proxy'))
    throw new UsageError(`Browsers refuse to connect to port ${port}. Choose another --port, such as 8080.`);
  const broker = readBroker(given('mqtt-url'), given('mqtt-port'));

  // A flag beats a variable, so --data is not overruled by a TOOLCRIB_DATABASE_URL that happens to be set.
  const url = values.data && command.name !== 'copy' ? values['database-url'] : given('database-url');
  if (url && !/^postgres(ql)?:\/\//.test(url))
    throw new UsageError('--database-url must start with postgres://. For SQLite, use --data.');
  const demo = isOn('demo');
  const folder = resolve(given('data') ?? 'data');
  const sqlite = inDataFolder(folder, demo);
  const location: DatabaseLocation = url ? { kind: 'postgres', url } : sqlite;

  return {
    command,
    help,
    location,
    sqliteFile: sqlite.file,
    keySource: { folder, given: readKey(given('secret-key')) },
    demo,
    host,
    port,
    mqtt: { ...broker, host: given('mqtt-host') ?? host, tls: isOn('mqtt-tls') },
    plainHttp: isOn('plain-http') || !!given('trust-proxy'),
    plainWall: isOn('plain-wall'),
    tls: certificate && key ? { certificate: resolve(certificate), key: resolve(key) } : undefined,
    trustProxy: readProxies(given('trust-proxy')),
    captcha: !isOn('no-captcha'),
    user: given('user') ?? 'admin',
    company: given('company'),
  };
}

export type CliOptions = ReturnType<typeof readOptions>;
