// The headless server.
import { join } from 'node:path';
import { pino } from 'pino';
import { Refusal } from '@server/core/refusal';
import { translators } from '@server/core/translate';
import { childProcessLauncher } from '@server/core/worker/queue';
import { startServer } from '../start-server';
import { hasAdministrator } from '@server/system/administrator';
import { runAdmin } from './cli-admin';
import { runBackup, runRestore } from './cli-backup';
import { runClock } from './cli-clock';
import { runCopy } from './cli-copy';
import { UsageError, readOptions, usage, type CliOptions } from './cli-options';
import { runCabinetPasswords } from './cli-passwords';

const log = pino({ base: null }, process.stderr);

async function serve(options: CliOptions) {
  const server = await startServer({
    ...options,
    log,
    onChecking: (percent) => percent === 0 && console.error('checking the database after an unclean stop'),
    consoleFolder: join(import.meta.dirname, '../renderer'),
    launchWorker: childProcessLauncher(join(import.meta.dirname, 'server-worker.js')),
  });
  let stopping: Promise<void> | undefined;
  // Requests that were cut off may still be waiting for a database that hangs.
  const stop = () => server.stop().then(() => process.exit());
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => void (stopping ??= stop()));

  if (options.demo) console.error('demo factory: sign in as admin with the password demo1234');
  else if (!(await hasAdministrator(server.services.database.reader))) {
    console.error('This factory has no administrator yet. Create one with the "admin" command; see --help.');
  }
  for (const address of server.brokerAddresses()) console.error(`cabinets connect to ${address}`);
  if (server.fingerprint) console.error(`the certificate's SHA-256 fingerprint is ${server.fingerprint}`);
  console.log(`listening on ${server.url}`);
}

try {
  const options = readOptions(process.argv.slice(2), process.env);
  const { command } = options;
  if (options.help) console.log(usage(process.env.TOOLCRIB_COMMAND || 'npm run server --'));
  else if (command.name === 'admin') await runAdmin(options, log);
  else if (command.name === 'backup') await runBackup(options, log);
  else if (command.name === 'restore') await runRestore(options, command.file);
  else if (command.name === 'cabinet-passwords') await runCabinetPasswords(options, log);
  else if (command.name === 'clock') await runClock(options, command, log);
  else if (command.name === 'copy') await runCopy(options);
  else await serve(options);
} catch (error) {
  if (!(error instanceof Refusal || error instanceof UsageError)) throw error;
  console.error(error instanceof Refusal ? translators.en(error.key, error.params) : error.message);
  process.exitCode = error instanceof UsageError ? 2 : 1;
}
