import { execFile } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { hour } from '@shared/core/time';
import { tools } from '@shared/crib/tools';
import { stockCheck } from '@shared/stock/stock-check';
import { backups, lostBookings } from '@shared/system/backups';
import { operationLog } from '@shared/system/logs';
import { session } from '@shared/system/session';
import { users } from '@shared/system/users';
import { migrate, migrations } from '@server/app/database/migrate';
import { finishRestore } from '@server/app/restore/postgres';
import { openDatabase } from '@server/core/db/database';
import { writeMeta } from '@server/core/db/meta';
import { postgresFolder } from '../../../build/setup/postgres.mjs';
import { storedFactories, unpackFactory } from '../../fixtures/stored';
import { emptyDatabase, onPostgres, scratchFolder } from '../../support/databases';
import { productionOf } from '../../support/production';
import { runCli } from '../../support/server-process';
import { password, startShop, type Shop } from '../../support/shop';
import { copiedToPostgres } from '../faults/stored-factory';

const extension = process.platform === 'win32' ? '.exe' : '';
/** Beside the real `initdb`, so that their version is the server's. */
const run = (program: string, ...args: string[]) =>
  promisify(execFile)(join(dirname(realpathSync(join(postgresFolder() ?? '', `initdb${extension}`))), program), args);

/** A new database, made by the documented `pg_dump` and `pg_restore`. */
async function dumpedAndRestored({ url }) {
  const [dump, location] = [join(scratchFolder(), 'toolcrib.dump'), await emptyDatabase()];
  await run('pg_dump', '--format', 'custom', '--exclude-schema', 'before_upgrade_*', '--file', dump, url);
  await run('pg_restore', '--single-transaction', '--dbname', location.url, dump);
  return location;
}

async function finish(restored, replaced, now?: number) {
  const [own, other] = [restored, replaced].map((location) => location && openDatabase(location, console.error));
  return finishRestore(own, other, now).finally(() => Promise.all([own.close(), other?.close()]));
}

const startAfter = (shop: Shop, location) => startShop({ location, at: new Date(shop.clock.now).toISOString() });
const issue = async (shop: Shop) => ({
  lot: (await productionOf(shop).lot()).code,
  user: (await shop.given.user()).id,
});

describe.runIf(onPostgres())('a restore on PostgreSQL', { timeout: 180_000 }, () => {
  test("brings back the books, keeps today's numbers and access, is logged, and lists what was booked since", async () => {
    const shop = await startShop();
    const { admin, given, clock, database } = shop;
    const { slotId } = await given.stockedSlot({ onHand: 9 });
    const left = await given.user();
    const restored = await dumpedAndRestored(database.location);
    clock.advance(hour);
    await admin.call(tools.take, { slotId, quantity: 2 });
    await admin.call(users.changeStatus, { userId: left.id, status: '1' });
    await database.write((tx) => writeMeta(tx, 'authority', 'made since'));
    const before = await issue(shop);
    await expect(finish(restored, database.location)).rejects.toMatchObject({ key: 'backup.error.inUse' });
    await database.close();
    const refusal = { key: 'backup.error.notJustRestored' };
    await expect(finish(database.location, restored)).rejects.toMatchObject(refusal);
    await expect(finish(restored, await dumpedAndRestored(restored))).rejects.toMatchObject(refusal);
    await expect(finish(await emptyDatabase(), undefined)).rejects.toMatchObject(refusal);

    const { lost, review } = await finish(restored, database.location, clock.now);

    const after = await startAfter(shop, restored);
    const listed = await after.admin.call(lostBookings.list, { pageSize: 100 });
    expect([review, listed.total]).toEqual([null, lost]);
    expect(listed.rows).toContainEqual(expect.objectContaining({ what: 'Take', quantity: 2 }));
    expect((await after.admin.call(operationLog.list)).rows[0]).toMatchObject({ method: 'backup.restore' });
    expect((await after.anonymous.attempt(session.signIn, { username: left.userName, password })).code).not.toBe(200);
    expect(await after.db.selectFrom('meta').select('value').execute()).toContainEqual({ value: 'made since' });
    for (const quantity of [5, 4]) await after.admin.call(tools.take, { slotId, quantity });
    expect((await after.admin.call(stockCheck)).differences).toEqual([]);
    const next = await issue(after);
    expect([before.lot, next.lot, next.user > before.user]).toEqual(['L26030001', 'L26030002', true]);
    await expect(sql`delete from movement`.execute(after.database.writer)).rejects.toThrow('append-only');
  });

  test('that nobody finished is noticed once, by a server that then skips numbers and names whom to review', async () => {
    const shop = await startShop();
    const restored = await dumpedAndRestored(shop.database.location);
    const before = await issue(shop);

    const after = await startAfter(shop, restored);

    const next = await issue(after);
    expect([next.lot, next.user > before.user + 100]).toEqual([expect.stringMatching(/^L2603[1-9]/), true]);
    expect((await after.admin.call(backups.state)).lastRestore?.review?.users).toContain(shop.admin.userName);
    await sql`vacuum (full, freeze) meta`.execute(after.database.writer);
    expect(await (await startAfter(shop, restored)).db.selectFrom('restore').select('id').execute()).toHaveLength(1);
  });

  test('leaves every row of the books as it was, and needs no more than the owner of the database', async () => {
    const copied = await copiedToPostgres(unpackFactory(storedFactories()[0]).file);
    const [restored, owner] = [await dumpedAndRestored(copied), `owner_${Date.now()}`];
    const database = openDatabase(restored, console.error);
    const tables = (await database.reader.introspection.getTables()).map(({ name }) => name);
    await sql.raw(`create role ${owner} login; grant create on schema public to ${owner}`).execute(database.writer);
    for (const table of tables) await sql.raw(`alter table "${table}" owner to ${owner}`).execute(database.writer);
    await database.close();
    async function rowsIn(location) {
      const { reader, close } = openDatabase(location, console.error);
      const rows = (name: string) => sql`select it::text from ${sql.id(name)} as it order by 1`.execute(reader);
      return Promise.all(tables.map(async (name) => JSON.stringify((await rows(name)).rows))).finally(close);
    }

    await finish({ ...restored, url: restored.url.replace('postgres@', `${owner}@`) }, undefined);

    const [before, after] = [await rowsIn(copied), await rowsIn(restored)];
    const changed = tables.filter((name, index) => before[index] !== after[index] && name !== 'session');
    expect(changed).toEqual(['meta', 'numberCounter', 'operationLog', 'restore']);
  });

  test('is finished by one command, also from a dump in an older format', async () => {
    const older = openDatabase(await emptyDatabase(), console.error);
    await migrate(older, migrations.slice(0, 12));
    await sql`insert into org (name, "createdAt") values ('Works', 1)`.execute(older.writer);
    const restored = await dumpedAndRestored(older.location);
    await older.close();
    const command = () =>
      runCli(['finish-restore', '--database-url', restored.url, '--replaced-url', older.location.url]).ended;

    expect(await command()).toMatchObject({ code: 0, output: expect.stringMatching(/^finished the restore.*\n?$/) });
    expect(await command()).toMatchObject({ code: 1, output: expect.stringContaining('Nothing was changed') });
  });
});
