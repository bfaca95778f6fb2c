import {
  copyFileSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { pino } from 'pino';
import { describe, expect, test } from 'vitest';
import { backups } from '@shared/system/backups';
import { day, minute } from '@shared/core/time';
import { copyDatabase } from '@server/core/db/sqlite-files';
import { openFactory, openFactoryToServe } from '@server/app/open-factory';
import { listBackups, makeBackup } from '@server/system/backups/files';
import { saveBackupSettings } from '@server/system/backups/settings';
import { unpackFactory } from '../../fixtures/stored';
import { emptyDatabase, onPostgres, scratchFolder } from '../../support/databases';
import { inDatabase } from '../../support/server-process';
import { startShop, type Shop } from '../../support/shop';

const log = pino({ level: 'silent' });
const fileOf = ({ database: { location } }: Shop) => (location.kind === 'sqlite' ? location.file : '');
const at = (file: string) => ({ kind: 'sqlite' as const, file });
const newFile = () => join(scratchFolder(), 'factory.sqlite');

/** The shop's database as its stopped server would leave it. */
function stopped(shop: Shop) {
  const file = newFile();
  copyDatabase(fileOf(shop), file);
  return file;
}

describe.skipIf(onPostgres())('a data folder', () => {
  test('whose database is missing starts no empty factory, and names the backup', async () => {
    const shop = await startShop();
    const { path, name } = await shop.admin.call(backups.create);
    const file = newFile();
    const backup = join(dirname(file), 'backups', name);
    mkdirSync(dirname(backup));
    copyFileSync(path, backup);

    await expect(startShop({ location: at(file) })).rejects.toMatchObject({
      key: 'desktop.error.databaseMissing',
      params: { advice: { params: { backup } } },
    });
    expect(readdirSync(dirname(file))).toEqual(['backups']);
  });

  test('has one server, and the next may start once that has stopped', async () => {
    const options = { location: await emptyDatabase(), demo: false, log };
    const first = await openFactoryToServe(options);
    await expect(openFactoryToServe(options)).rejects.toMatchObject({ key: 'desktop.error.secondServer' });
    await first.database.close();
    await (await openFactoryToServe(options)).database.close();
  });

  test("keeps a backup for each of the factory's days, and never deletes another factory's", async () => {
    const [shop, other] = [await startShop(), await startShop({ location: await emptyDatabase() })];
    const theirs = await other.admin.call(backups.create);
    const folder = join(dirname(fileOf(shop)), 'backups');
    mkdirSync(folder);
    copyFileSync(theirs.path, join(folder, theirs.name));
    await saveBackupSettings(fileOf(shop), { folder: '', days: 10 });

    // At 08:05 and 07:55 in turn, either side of midnight in UTC.
    for (let days = 0; days < 11; days += 1)
      await makeBackup(fileOf(shop), Date.parse('2026-03-11T00:00Z') + days * day + (days % 2 ? -5 : 5) * minute);

    const kept = readdirSync(folder).sort();
    expect([kept.length, kept[0], kept[1]]).toEqual([11, theirs.name, expect.stringContaining('20260311T2355')]);
  });

  test('that has moved, or lost its database, still lists its backups, those of the release too', async () => {
    const [{ file: released }, folder] = [unpackFactory('factory-v012.sqlite.br'), scratchFolder()];
    const demo = inDatabase(released, `select value from meta where key = 'kind'`)[0].value === 'demo';
    const [name, home] = [demo ? 'demo' : 'factory', scratchFolder()];
    const [file, moved] = [join(home, 'a', `${name}.sqlite`), join(home, 'b', `${name}.sqlite`)];
    mkdirSync(dirname(file));
    const earlier = join(folder, `${name}-20260101T000000Z-0a1b2c.sqlite`);
    for (const copy of [file, earlier]) copyFileSync(released, copy);
    writeFileSync(join(folder, `${name}-20260102T000000Z-ffffff.sqlite`), readFileSync(stopped(await startShop())));
    await (await openFactory({ location: at(file), demo, log })).database.close();
    await saveBackupSettings(file, { folder, days: 14 });
    const { path } = await makeBackup(file, Date.parse('2026-03-01'));

    renameSync(dirname(file), dirname(moved));

    const listed = async () => (await listBackups(moved)).map((backup) => backup.path);
    expect(await listed()).toEqual([path, earlier]);
    if (process.platform !== 'win32') {
      const beside = readdirSync(dirname(moved)).filter(
        (one) => one === basename(moved) || one.includes('before_upgrade'),
      );
      const files = [path, earlier, ...beside.map((one) => join(dirname(moved), one))];
      expect(files.map((one) => statSync(one).mode & 0o777)).toEqual([0o600, 0o600, 0o600, 0o600]);
    }
    rmSync(moved);
    expect(await listed()).toEqual([path, earlier]);
  });
});
