import fs, { existsSync, mkdirSync, realpathSync, rmSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { alarms } from '@shared/alarms/alarms';
import { backups } from '@shared/system/backups';
import { day } from '@shared/core/time';
import { copyDatabase } from '@server/core/db/sqlite-files';
import { thisComputer } from '@server/core/disks/this-computer';
import { sweepAlarms } from '@server/alarms/episodes';
import { findSecondPlace, startSecondPlace } from '@server/system/backups/places';
import { installedDatabase, onPostgres, scratchFolder } from '../../support/databases';
import { startShop } from '../../support/shop';

async function shopWithTwoDisks() {
  const shop = await startShop();
  const { file } = shop.database.location as { file: string };
  const [first, second] = [dirname(file), scratchFolder()].map((folder) => realpathSync(folder));
  const asking = vi.spyOn(thisComputer, 'volumes');
  onTestFinished(() => asking.mockRestore());
  const mount = (...others: string[]) =>
    asking.mockResolvedValue([first, ...others].map((root) => ({ root, kind: 'fixed', disks: [root] })));
  mount(second);
  return { ...shop, file, second, mount };
}

describe.skipIf(onPostgres())('on SQLite', () => {
  test('a new factory backs up to the second disk, if there is one that can be written to', async () => {
    const { admin, file, second, mount } = await shopWithTwoDisks();
    const elsewhere = scratchFolder();
    for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, elsewhere);
    onTestFinished(() => void vi.unstubAllEnvs());

    // No folder can be made in a file.
    mount(file);
    expect(await findSecondPlace(file)).toBe('');
    expect((await admin.call(backups.state)).sqlite?.offDisk).toBe(false);
    mount(file, second);
    await findSecondPlace(file);

    expect(dirname((await admin.call(backups.create)).path)).toBe(join(second, 'toolcrib-backups'));
    expect((await admin.call(backups.state)).sqlite?.offDisk).toBe(true);
  });

  test.each([
    ['has its first backup on the second disk', 'chosen', 1, 0],
    ['without a second disk has the alarm', 'none', 0, 1],
    ['whose USB drive was pulled out has the alarm', 'gone', 0, 1],
  ])('from the start, a new factory %s', async (_, place, backedUp, raised) => {
    const { admin, services, second } = await shopWithTwoDisks();
    if (place !== 'none') await admin.call(backups.configure, { folder: second, days: 14 });
    if (place === 'gone') rmSync(second, { recursive: true });

    await startSecondPlace(services);

    expect((await admin.call(backups.state)).sqlite?.backups).toHaveLength(backedUp);
    expect((await admin.call(alarms.list, { kind: 'noSecondBackup' })).total).toBe(raised);
  });

  test("an alarm stands while no backup of the last week is off the data's disk", async () => {
    const { admin, as, clock, services, second } = await shopWithTwoDisks();
    const statuses = async () =>
      (await (await as(admin.id)).call(alarms.list, { kind: 'noSecondBackup' })).rows.map(({ status }) => status);
    async function after(time: number) {
      clock.advance(time);
      await sweepAlarms({ services, signal: new AbortController().signal });
      return statuses();
    }

    await admin.call(backups.create);
    expect(await after(0)).toEqual(['pending']);
    await admin.call(backups.configure, { folder: second, days: 14 });
    expect(await after(1000)).toEqual(['pending']);
    await admin.call(backups.create);
    expect([await statuses(), await after(6 * day)]).toEqual([['automatic'], ['automatic']]);
    expect(await after(2 * day)).toEqual(['pending', 'automatic']);
  });

  test.runIf(process.platform === 'linux')('a data folder on a mounted share is refused, and left empty', async () => {
    const [share, read] = [realpathSync(scratchFolder()), fs.readFileSync];
    const reading = vi
      .spyOn(fs, 'readFileSync')
      .mockImplementation((path, options) =>
        path === '/proc/self/mounts' ? `//nas/shop ${share} cifs rw 0 0\n` : read(path, options),
      );
    syncBuiltinESMExports();
    onTestFinished(() => {
      reading.mockRestore();
      syncBuiltinESMExports();
    });
    const folder = join(share, 'crib');

    const refusal = await startShop({ location: { kind: 'sqlite', file: join(folder, 'factory.sqlite') } }).then(
      () => 'started',
      ({ key, params }) => ({ key, params }),
    );

    expect([refusal, existsSync(folder)]).toEqual([{ key: 'desktop.error.networkFolder', params: { folder } }, false]);
  });

  test('a data folder that a cloud syncs is refused, and nothing is put there', async () => {
    const folder = join(scratchFolder(), 'OneDrive', 'crib');
    await expect(
      startShop({ location: { kind: 'sqlite', file: join(folder, 'factory.sqlite') } }),
    ).rejects.toMatchObject({
      key: 'desktop.error.syncedFolder',
    });
    expect(existsSync(folder)).toBe(false);
  });

  test('a factory that is in such a folder already opens with an alarm, which ends once it has moved', async () => {
    const home = scratchFolder();
    async function alarmsAfterMove(from: string, to: string) {
      const file = join(home, to, 'factory.sqlite');
      mkdirSync(dirname(file));
      copyDatabase(from, file);
      const { admin } = await startShop({ location: { kind: 'sqlite', file } });
      return { file, rows: (await admin.call(alarms.list, { kind: 'dataNotLocal' })).rows };
    }

    const synced = await alarmsAfterMove((await installedDatabase()).file, 'OneDrive');
    const again = await alarmsAfterMove(synced.file, 'Dropbox');
    const local = await alarmsAfterMove(again.file, 'crib');

    expect([synced, again, local].map(({ rows }) => rows.map(({ status }) => status))).toEqual([
      ['pending'],
      ['pending', 'automatic'],
      ['automatic', 'automatic'],
    ]);
    expect(again.rows[0].content).toContain(`${dirname(again.file)} is synced to a cloud, where the database can be`);
  });
});
