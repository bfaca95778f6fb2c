// The headless server.
import { join, resolve } from 'node:path';
import type { CommandUnknownOpts } from '@commander-js/extra-typings';
import { Refusal } from '@server/core/refusal';
import { translators } from '@server/core/translate';
import { childProcessLauncher } from '@server/core/worker/queue';
import { hasAdministrator } from '@server/system/administrator';
import { startServer } from '../start-server';
import {
  log,
  runAdmin,
  runBackup,
  runCabinetPasswords,
  runClock,
  runCopy,
  runFinishRestore,
  runRestore,
} from './cli-commands';
import { UsageError, readOptions, serverFlags, type CliOptions } from './cli-options';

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

const fullName = (command: CommandUnknownOpts): string =>
  command.parent ? `${fullName(command.parent)} ${command.name()}` : command.name();

const program = serverFlags(process.env);
program.usage('[command] [flags]').configureHelp({
  helpWidth: 110,
  showGlobalOptions: true,
  visibleCommands: ({ commands }) => commands.flatMap((command) => [command, ...command.commands]),
  subcommandTerm: (command) => `${fullName(command)} ${command.usage()}`,
});
const options = () => readOptions(program);

program
  .command('serve', { isDefault: true })
  .usage('[flags]')
  .description('run the server, as happens when no command is given')
  .allowExcessArguments()
  .action((_flags, { args }) => {
    if (args.length > 0) throw new UsageError(`Unknown command "${args.join(' ')}". See --help.`);
    return serve(options());
  });
program
  .command('admin')
  .usage('[flags]')
  .description(
    "create the first administrator or, if there is one, reset an administrator's password and enable the account",
  )
  .action(() => runAdmin(options()));
program
  .command('backup')
  .usage('[flags]')
  .description('write a checked backup now; the server may be running')
  .action(() => runBackup(options()));
program
  .command('restore <backup-file>')
  .usage('FILE [flags]')
  .description('replace the database with a backup, keeping what it replaces; stop the server first')
  .action((file) => runRestore(options(), resolve(file)));
program
  .command('finish-restore')
  .usage('[flags]')
  .description(
    "after pg_restore, give the PostgreSQL database at --database-url today's numbers and access; stop every replica first",
  )
  .action(() => runFinishRestore(options()));
program
  .command('copy')
  .usage('[flags]')
  .description(
    'copy the SQLite factory in --data into the empty PostgreSQL database at --database-url, and verify the copy; stop the server first',
  )
  .action(() => runCopy(options()));
const clock = program
  .command('clock')
  .usage('[flags]')
  .description("say whether this computer's clock agrees with the books")
  .action(() => runClock(options()));
clock
  .command('confirm <date...>')
  .usage('DATE')
  .description("confirm today's date after a long shutdown; the server may be running")
  .action((words) => runClock(options(), 'confirm', words.join(' ')));
clock
  .command('bring-back <date-and-time...>')
  .usage('"DATE TIME"')
  .description(
    'give the date and time now, and move the records that are dated after it to before it, following a backup; the server may be running',
  )
  .action((words) => runClock(options(), 'bring-back', words.join(' ')));
program
  .command('cabinet-passwords')
  .usage('[flags]')
  .description("print the cabinets' lines of a Mosquitto password file")
  .action(() => runCabinetPasswords(options()));

try {
  await program.parseAsync(process.argv.slice(2), { from: 'user' });
} catch (error) {
  if (!(error instanceof Refusal || error instanceof UsageError)) throw error;
  console.error(error instanceof Refusal ? translators.en(error.key, error.params) : error.message);
  process.exitCode = error instanceof UsageError ? 2 : 1;
}
