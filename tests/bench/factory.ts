// A factory with years behind it. Booking a million movements one by one would take an hour, so they are written in
// bulk, and the stock check then vouches for them.
import { createHash } from 'node:crypto';
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, onTestFinished } from 'vitest';
import { stockCheck } from '@shared/stock/stock-check';
import { session } from '@shared/system/session';
import { clientOver } from '../support/client';
import { scratchFolder } from '../support/databases';
import { ownPostgres } from '../support/postgres';
import { runCli, startServerProcess } from '../support/server-process';
import { bulkOf, sizesAt } from './factory/bulk';
import { fillLedger } from './factory/ledger';
import { fillMasterData } from './factory/master-data';
import { fillProduction } from './factory/production';
import { fillRecords } from './factory/records';
import { fillToolLists } from './factory/tool-lists';
import { storeUsage } from './factory/usage';
import { timed } from './figures';

export const password = 'benchmark password';
const fiveYears = 1826;

export async function serve(...location: string[]) {
  const server = await startServerProcess([...location, '--no-captcha']);
  onTestFinished(() => server.stop().then(() => undefined));
  const send = (path, init) => fetch(server.url + path, init);
  const signIn = async (username: string) =>
    clientOver(send, (await clientOver(send).call(session.signIn, { username, password })).access_token);
  return { ...server, send, signIn, admin: await signIn('admin') };
}

async function build(folder: string, scale: number, days: number) {
  await runCli(['admin', '--data', folder], { TOOLCRIB_ADMIN_PASSWORD: password }).ended;
  const database = new DatabaseSync(join(folder, 'factory.sqlite'));
  database.exec('pragma journal_mode = off; pragma cache_size = -1000000; pragma foreign_keys = off; begin');
  const bulk = bulkOf(database, scale, days);
  for (const fill of [fillMasterData, fillLedger, fillProduction, fillToolLists, fillRecords]) fill(bulk);
  database.exec('commit');
  expect(database.prepare('select count(*) as count from movement').get()).toEqual({ count: bulk.sizes.movements });
  database.close();

  const { admin, stop } = await serve('--data', folder);
  const { time } = await timed(() => storeUsage(admin, join(folder, 'factory.sqlite')));
  console.log(`The usage of ${bulk.sizes.movements} ledger rows was first stored in ${(time / 1000).toFixed(0)} s`);
  const { differences } = await admin.call(stockCheck).finally(() => stop('SIGTERM'));
  expect(differences.slice(0, 3)).toEqual([]);
}

/** A factory is built once a day for each schema, and kept in the temporary folder. */
async function built(scale: number, days: number) {
  const sources = ['tests/bench/factory', 'src/server/app/database/migrations'].flatMap((folder) =>
    readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8')),
  );
  const today = new Date().toISOString().slice(0, 10);
  const shelf = join(tmpdir(), 'toolcrib-bench');
  const name = `${today}-${scale}-${days}-${createHash('sha256').update(sources.join()).digest('hex').slice(0, 12)}`;
  if (!existsSync(join(shelf, name))) {
    mkdirSync(shelf, { recursive: true });
    for (const old of readdirSync(shelf)) if (!old.startsWith(today)) rmSync(join(shelf, old), { recursive: true });
    const draft = mkdtempSync(join(shelf, `${today}-draft-`));
    await build(draft, scale, days);
    renameSync(draft, join(shelf, name));
  }
  return join(shelf, name, 'factory.sqlite');
}

/** A data folder, for one test, with the large factory (scale 1) or a smaller one. */
export async function factoryCopy(scale: number, days = fiveYears) {
  const folder = scratchFolder();
  copyFileSync(await built(scale, days), join(folder, 'factory.sqlite'));
  return folder;
}

/** The built server on such a folder, in a process of its own. */
export async function startFactory(scale: number, days = fiveYears) {
  const folder = await factoryCopy(scale, days);
  return { ...(await serve('--data', folder)), folder, sizes: sizesAt(scale) };
}

/** The same, after the copy command has moved the factory to a PostgreSQL of its own. */
export async function startFactoryOnPostgres(scale: number) {
  const postgres = await ownPostgres();
  onTestFinished(postgres.remove);
  const location = ['--database-url', `${postgres.url}/postgres`];
  expect(await runCli(['copy', '--data', await factoryCopy(scale), ...location]).ended).toMatchObject({ code: 0 });
  return serve(...location);
}
