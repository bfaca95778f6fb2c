import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { wall } from '@shared/boards/wall';
import { alarms } from '@shared/alarms/alarms';
import { products } from '@shared/catalogue/products';
import { stockCheck } from '@shared/stock/stock-check';
import { tools } from '@shared/crib/tools';
import { backups } from '@shared/system/backups';
import { pairedDevices } from '@shared/system/pairing';
import { files } from '@shared/core/files';
import { day, hour } from '@shared/core/time';
import { childProcessLauncher, workerQueue } from '@server/core/worker/queue';
import { backUp } from '@server/system/backups/back-up';
import { listBackups, outdated } from '@server/system/backups/files';
import { lastGoodBackup } from '@server/app/open-factory';
import { restoreBackup } from '@server/app/restore/restore';
import { clientOver } from '../../support/client';
import { onPostgres, scratchFolder } from '../../support/databases';
import { startShop, type Shop } from '../../support/shop';

const fileOf = ({ database: { location } }: Shop) => (location.kind === 'sqlite' ? location.file : '');
const open = (file: string) => startShop({ location: { kind: 'sqlite', file } });

test.runIf(onPostgres())('PostgreSQL is left to its own tools, and says so', async () => {
  const { admin } = await startShop();
  expect([(await admin.call(backups.state)).sqlite, (await admin.attempt(backups.create)).error]).toEqual([
    null,
    'backup.error.postgres',
  ]);
});

describe.skipIf(onPostgres())('on SQLite', () => {
  test('a backup taken during writes restores to a clean stock check, pictures included', async () => {
    const shop = await startShop();
    const { admin, given, services } = shop;
    const picture = readFileSync('resources/icon.png');
    const { url } = await admin.call(files.uploadImage, { file: new File([picture], 'a.png') });
    const { slotId } = await given.stockedSlot({
      onHand: 900,
      product: { picture: url },
      binding: { maxQty: 900 },
      cabinet: { takeCapacity: 900 },
    });
    const runInWorker = workerQueue(shop.database.location, childProcessLauncher('out/main/server-worker.js'));

    const state = { taken: 0, done: false };
    const backup = backUp(services, (job) => runInWorker(job, new AbortController().signal)).finally(
      () => (state.done = true),
    );
    for (; (!state.done || state.taken < 2) && state.taken < 900; state.taken += 1)
      await admin.call(tools.take, { slotId, quantity: 1 });
    const file = join(scratchFolder(), 'factory.sqlite');
    expect(await restoreBackup(file, (await backup).path)).toMatchObject({ kept: null });

    const restored = await open(file);
    const { differences, movements } = await restored.admin.call(stockCheck);
    expect([differences, movements > 1]).toEqual([[], true]);
    const [product] = (await restored.admin.call(products.list)).rows;
    expect(Buffer.from(await (await restored.send(product.picture, {})).arrayBuffer())).toEqual(picture);
    expect(
      (
        await restored
          .send('/api/system/user/getInfo', { headers: { authorization: `Bearer ${admin.token}` } })
          .then((reply) => reply.json())
      ).code,
    ).toBe(401);
  });

  test('the daily backup goes to the chosen folder, and a failure is an alarm until the next success', async () => {
    const shop = await startShop();
    const { clock, scheduler, db } = shop;
    const folder = join(scratchFolder(), '备份 #1');
    expect((await shop.admin.attempt(backups.configure, { folder, days: 7 })).fields).toHaveProperty('folder');
    mkdirSync(folder);
    await shop.admin.call(backups.configure, { folder, days: 7 });
    await db.deleteFrom('job').where('task', '!=', 'backUp').execute();
    async function nextDay(pause = day) {
      clock.advance(pause);
      await scheduler.tick();
      await scheduler.idle();
      const admin = await shop.as(shop.admin.id);
      return {
        saved: (await admin.call(backups.state)).sqlite?.backups.length,
        alarms: (await admin.call(alarms.list)).rows,
      };
    }

    expect(await nextDay()).toEqual({ saved: 1, alarms: [] });
    expect(readdirSync(folder)).toEqual([expect.stringMatching(/^factory-20260311T020000Z-\w+\.sqlite$/)]);
    rmSync(folder, { recursive: true });
    const failed = await nextDay();
    // The one that is there is in the data folder.
    expect(failed).toMatchObject({ saved: 1, alarms: [{ kind: 'backupFailed', status: 'pending' }] });
    expect(JSON.stringify(failed.alarms)).toContain('备份 #1');
    mkdirSync(folder);
    expect(await nextDay(hour)).toMatchObject({ saved: 2, alarms: [{ status: 'automatic' }] });
    expect(await nextDay(hour)).toMatchObject({ saved: 2 });
  });

  test('rotation keeps the last of each day, and backups by hand do not push those out', () => {
    const made = [
      ...[6, 5, 4, 3, 2, 1, 0].map((at) => 9 * day + at * hour),
      8 * day,
      3 * day + hour,
      3 * day,
      2 * day,
    ].map((at) => ({ at }));
    expect(outdated(made, 3, 'UTC').map(({ at }) => at)).toEqual([9 * day + hour, 9 * day, 3 * day, 2 * day]);
  });

  test('a restore keeps what it replaces, and refuses a running server, a damaged file and the demo', async () => {
    const shop = await startShop();
    const { path } = await shop.admin.call(backups.create);
    const folder = scratchFolder();
    const [file, broken] = [join(folder, 'factory.sqlite'), join(folder, 'broken.sqlite')];
    writeFileSync(file, 'what a power cut left');
    writeFileSync(broken, readFileSync(path).fill(7, 20_000, 60_000));
    const refusal = (target: string, backup: string) => restoreBackup(target, backup).catch(({ key }) => key);

    expect(await refusal(fileOf(shop), path)).toBe('backup.error.inUse');
    expect(await refusal(file, broken)).toBe('backup.error.notSound');
    expect(await refusal(join(folder, 'demo.sqlite'), path)).toBe('backup.error.factoryOverDemo');
    await shop.db.updateTable('meta').set({ value: 'demo' }).where('key', '=', 'kind').execute();
    shop.clock.advance(1000);
    expect(await refusal(file, (await shop.admin.call(backups.create)).path)).toBe('backup.error.demoOverFactory');

    const { kept } = await restoreBackup(file, path);
    expect(readFileSync(kept ?? '', 'utf8')).toBe('what a power cut left');
  });

  test('a restore neither revives a revoked screen nor unpairs a newer one', async () => {
    const { admin, clock, companyId: orgId } = await startShop();
    const { token: oldToken } = await admin.call(pairedDevices.pairOwn, { name: 'Hall', orgId });
    const earlier = await admin.call(backups.create);
    const { token } = await admin.call(pairedDevices.pairOwn, { name: 'Hall', orgId, oldToken });
    clock.advance(hour);
    const file = join(scratchFolder(), 'factory.sqlite');
    await restoreBackup(file, (await admin.call(backups.create)).path);

    await restoreBackup(file, earlier.path);

    const { send } = await open(file);
    const codeFor = async (bearer: string) => (await clientOver(send, bearer).attempt(wall)).code;
    expect([await codeFor(oldToken), await codeFor(token)]).toEqual([401, 200]);
  });

  test('a damaged or emptied database is not overwritten, and the last good backup is found', async () => {
    const shop = await startShop();
    const good = await shop.admin.call(backups.create);
    shop.clock.advance(hour);
    const later = await shop.admin.call(backups.create);
    const file = join(scratchFolder(), 'factory.sqlite');
    mkdirSync(join(file, '../backups'));
    writeFileSync(join(file, '../backups', good.name), readFileSync(good.path));
    writeFileSync(join(file, '../backups', later.name), readFileSync(later.path).subarray(0, 9000));

    for (const left of ['not a database, though long enough to be taken for the start of one'.repeat(9), '']) {
      writeFileSync(file, left);
      await expect(open(file)).rejects.toMatchObject({ key: 'desktop.error.databaseDamaged' });
      expect(readFileSync(file, 'utf8')).toBe(left);
    }
    const holed = readFileSync(good.path).fill(7, 200_000, 220_000);
    writeFileSync(file, holed);
    await expect(open(file)).rejects.toMatchObject({ key: 'desktop.error.databaseDamaged' });
    expect(readFileSync(file).equals(holed)).toBe(true);
    expect([(await listBackups(file)).length, (await lastGoodBackup(file))?.name]).toEqual([2, good.name]);
  });
});
