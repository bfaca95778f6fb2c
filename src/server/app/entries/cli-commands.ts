// What the headless server's commands do. cli.ts lists them.
import { existsSync } from 'node:fs';
import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import { pino } from 'pino';
import { checkInput } from '@shared/core/api/check-input';
import { defaultRules } from '@shared/core/api/factory-rules';
import type { Parsed, Route } from '@shared/core/api/route';
import { formatTime } from '@shared/core/time';
import { readTypedDate } from '@shared/core/typed-time';
import { reviewedKinds } from '@shared/system/backups';
import { serverClock } from '@shared/system/clock';
import type { Restored } from '@shared/system/desktop/ipc';
import { administratorForm } from '@shared/system/session';
import { adoptSecrets } from '@server/alarms/messages/channel-secrets';
import { linkedCabinets } from '@server/cabinet-link/cabinets/linked';
import { jobActor } from '@server/core/auth/actor';
import { judgeClock, type ClockReading, bookingTime } from '@server/core/clock-guard';
import { openDatabase } from '@server/core/db/database';
import { UnknownOutcome } from '@server/core/db/failures';
import { Refusal } from '@server/core/refusal';
import { keyFileIn, secretKeyOf } from '@server/core/secret-key';
import { translators } from '@server/core/translate';
import { adoptPins } from '@server/system/access/pin-key';
import { createAdministrator, hasAdministrator, resetAdministrator } from '@server/system/administrator';
import { backUpAt } from '@server/system/backups/back-up';
import { findSecondPlace, startSecondPlace } from '@server/system/backups/places';
import { bringBack, confirmDate } from '@server/system/clock/remedies';
import { copyFactory } from '../copy/copy-factory';
import { openFactory, explain } from '../open-factory';
import { finishRestore } from '../restore/postgres';
import { restoreBackup } from '../restore/restore';
import { UsageError, type CliOptions } from './cli-options';

export const log = pino({ base: null }, process.stderr);

/** A flag would leave the password in the shell's history and the process list. */
async function readPassword(): Promise<string> {
  if (process.env.TOOLCRIB_ADMIN_PASSWORD) return process.env.TOOLCRIB_ADMIN_PASSWORD;
  const terminal = process.stdin.isTTY;
  const silent = new Writable({ write: (_chunk, _encoding, done) => done() });
  const prompt = createInterface({ input: process.stdin, output: silent, terminal });
  const lines = prompt[Symbol.asyncIterator]();
  const ask = async (question: string) => {
    if (terminal) process.stderr.write(question);
    const line = await lines.next();
    if (terminal) process.stderr.write('\n');
    return line.done ? '' : line.value;
  };
  try {
    const password = await ask('Password: ');
    if (terminal && password !== (await ask('Again: '))) throw new UsageError('The two passwords differ.');
    return password;
  } finally {
    prompt.close();
  }
}

export async function runAdmin({ location, demo, user, company }: CliOptions) {
  const typed = {
    companyName: company ?? translators['zh-CN']('org.company'),
    userName: user,
    nickName: user,
    password: await readPassword(),
  };
  const form = checkInput({ input: administratorForm, area: 'account' }, typed, defaultRules, translators.en);
  if (!form.ok) throw new UsageError(Object.values(form.fields).join('\n'));

  const services = await openFactory({ location, demo, log });
  try {
    if (await hasAdministrator(services.database.reader)) {
      await resetAdministrator(services, form.value, 'command line');
      console.log(`reset the password of the administrator "${user}", and signed them out everywhere`);
    } else {
      await createAdministrator(services, form.value);
      console.log(`created the administrator "${user}"`);
      if (location.kind === 'sqlite') {
        const folder = await findSecondPlace(location.file);
        console.log(folder ? `backups go to ${folder}` : translators.en('backup.secondPlace.askOnPage'));
        await startSecondPlace(services);
      }
    }
  } finally {
    await services.database.close();
  }
}

function fileOf({ location }: CliOptions) {
  if (location.kind !== 'sqlite') throw new Refusal('backup.error.postgres');
  return location.file;
}

/** A database that is damaged, or not yet upgraded, has no readable clock. The backup reports the damage. */
async function readClock(file: string): Promise<ClockReading> {
  const [database, clock] = [openDatabase({ kind: 'sqlite', file }, () => undefined), Date.now()];
  return judgeClock(database.reader, clock)
    .catch(() => ({ clock, bookedAt: 0, seenAt: clock, trouble: null }))
    .finally(() => database.close());
}

/** Works beside a running server. */
export async function runBackup(options: CliOptions) {
  const file = fileOf(options);
  if (!existsSync(file)) throw new Refusal('backup.error.noDatabase', { file });
  console.log(`backed up to ${(await backUpAt(file, await readClock(file))).path}`);
}

export async function runRestore(options: CliOptions, backupPath: string) {
  const { kept, ...outcome } = await restoreBackup(fileOf(options), backupPath);
  console.log(`restored ${backupPath}${kept ? `; the database that it replaces is kept as ${kept}` : ''}`);
  printOutcome(outcome);
}

export async function runFinishRestore({ location, replacedUrl: url }: CliOptions) {
  if (location.kind !== 'postgres') throw new UsageError('finish-restore needs --database-url. See --help.');
  const restored = openDatabase(location, () => undefined);
  const replaced = url ? openDatabase({ kind: 'postgres', url }, () => undefined) : undefined;
  try {
    const outcome = await finishRestore(restored, replaced);
    console.log('finished the restore; start the replicas on the restored database');
    printOutcome(outcome);
  } catch (error) {
    throw error instanceof UnknownOutcome ? new Refusal('desktop.error.unknownOutcome') : explain(error, location);
  } finally {
    await Promise.all([restored.close(), replaced?.close()]);
  }
}

function printOutcome({ lost, review }: Omit<Restored, 'kept'>) {
  const t = translators.en;
  if (lost) console.log(t('desktop.restore.lost', { lost }));
  if (lost === null && !review) console.log(t('desktop.restore.partial'));
  if (!review) return;
  console.log(`${t('backup.review.title')}. ${t('backup.review.steps')}`);
  for (const kind of reviewedKinds.filter((one) => review[one].length > 0))
    console.log(t(`backup.review.${kind}`, { names: review[kind].join(', ') }));
}

const origin = { actor: jobActor('command line'), url: 'command line', ip: '' };

/** Works beside a running server, which notices within a second. */
export async function runClock({ location, demo }: CliOptions, remedy?: 'confirm' | 'bring-back', typed = '') {
  const services = await openFactory({ location, demo, log });
  try {
    const settings = await services.settings();
    function checked<R extends Route>(route: R, input: object) {
      const form = checkInput(route, input, settings, translators.en);
      if (!form.ok) throw new UsageError(Object.values(form.fields).join('\n'));
      return form.value as Parsed<R>;
    }
    const { date, time } = readTypedDate(typed) ?? {};

    if (remedy === 'confirm')
      await confirmDate(services, origin, checked(serverClock.confirm, { today: date ?? typed }).today);
    if (remedy === 'bring-back') {
      if (!date || !time) throw new UsageError('bring-back needs the date and the time now, as "yyyy-MM-dd HH:mm".');
      const { present } = checked(serverClock.bringBack, { present: `${date} ${time}` });
      const { movements, backup } = await bringBack(services, origin, present);
      console.log(`brought the records back, ${movements} movements among them; what they were is kept in ${backup}`);
    }
    const now = bookingTime(await services.clockGuard.read(services.database.reader), settings.timeZone);
    console.log(`the clock agrees with the books: it is ${formatTime(now, settings.timeZone)} in ${settings.timeZone}`);
  } finally {
    await services.database.close();
  }
}

export async function runCopy({ sqliteFile: file, location, keySource }: CliOptions) {
  if (location.kind !== 'postgres') throw new UsageError('copy needs --database-url, to copy into. See --help.');
  // A broken connection also fails the next statement, which says so.
  const target = openDatabase(location, () => undefined);
  try {
    const { tables, rows } = await copyFactory(file, target, (name, count) => console.log(`${name}: ${count}`));
    console.log(`copied and verified ${rows} rows in ${tables} tables; the stock check found no difference`);
    const keyFile = keyFileIn(keySource.folder);
    if (keySource.given) {
      const key = secretKeyOf(keySource);
      await adoptSecrets(target, key);
      await target.write((tx) => adoptPins(tx, key));
    } else if (existsSync(keyFile))
      console.log(
        `set TOOLCRIB_SECRET_KEY to the text in ${keyFile}: PINs, the mail password and the webhooks need it`,
      );
    console.log(`start the server with --database-url from now on: changes to ${file} will not reach the copy`);
  } catch (error) {
    if (error instanceof UnknownOutcome) throw new Refusal('desktop.error.unknownOutcome');
    const inSource = (error as { code?: string }).code === 'ERR_SQLITE_ERROR';
    throw explain(error, inSource ? { kind: 'sqlite', file } : location);
  } finally {
    await target.close();
  }
}

/** Prints the cabinets' lines of a Mosquitto password file. They hold hashes, not secrets. */
export async function runCabinetPasswords({ location, demo }: CliOptions) {
  const { database } = await openFactory({ location, demo, log });
  try {
    for (const { serialNumber, hash } of await linkedCabinets(database.reader).orderBy('id').execute())
      console.log(`${serialNumber}:${hash}`);
  } finally {
    await database.close();
  }
}
