import { randomBytes } from 'node:crypto';
import { dirname, join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { sql } from 'kysely';
import { describe, expect, onTestFinished, test } from 'vitest';
import { brands } from '@shared/catalogue/brands';
import { stockCheck } from '@shared/stock/stock-check';
import { tools } from '@shared/crib/tools';
import { openDatabase } from '@server/core/db/database';
import { migrate, migrations, readFormat } from '@server/app/database/migrate';
import { copyFactory } from '@server/app/copy/copy-factory';
import { emptyDatabase, onPostgres, scratchFolder } from '../../support/databases';
import { isLong } from '../../support/long-run';
import { inDatabase, runCli } from '../../support/server-process';
import { startShop } from '../../support/shop';

const newFile = (name = 'factory.sqlite') => ({ kind: 'sqlite' as const, file: join(scratchFolder(), name) });

async function emptyTarget() {
  const target = openDatabase(await emptyDatabase(), () => {});
  onTestFinished(() => target.close());
  const tables = async () => (await target.reader.introspection.getTables()).map(({ name }) => name);
  return { target, tables };
}

/** A small factory whose server has been stopped. */
async function stoppedFactory() {
  const location = newFile();
  const shop = await startShop({ location });
  await shop.given.stockedSlot();
  await shop.database.close();
  return location.file;
}

describe.skipIf(!onPostgres())('copying a SQLite factory into PostgreSQL', () => {
  test.skipIf(!isLong)('the demo arrives row for row, and work goes on there', { timeout: 180_000 }, async () => {
    const [source, location] = [newFile('demo.sqlite'), await emptyDatabase()];
    const before = await startShop({ location: source, demo: true });
    const picture = { key: 'k', type: 'png', bytes: randomBytes(3_000_000), uploadedBy: 1, createdAt: 1 };
    await before.db.insertInto('image').values(picture).execute();
    await before.admin.call(brands.add, { name: `刀 "a", {b} \\ '𠀀'`, contact: 'NULL', sort: 0 });
    const deleted = await before.admin.call(brands.add, { name: 'Deleted', contact: '555', sort: 0 });
    await before.admin.call(brands.remove, { ids: [deleted.id] });
    const checked = await before.admin.call(stockCheck, {});
    await before.database.close();
    const copy = () => runCli(['copy', '--demo', '--data', dirname(source.file), '--database-url', location.url]).ended;

    expect(await copy()).toMatchObject({ code: 0, output: expect.stringContaining('copied and verified') });

    const target = openDatabase(location, console.error);
    const asLines = (rows: object[]) =>
      rows
        .map((row) => JSON.stringify(Object.values(row).map((v) => (v?.buffer ? Buffer.from(v).toString('hex') : v))))
        .sort()
        .join('\n');
    for (const { name } of await target.reader.introspection.getTables()) {
      const { rows } = await sql<object>`select * from ${sql.id(name)}`.execute(target.reader);
      expect([name, asLines(rows) === asLines(inDatabase(source.file, `select * from "${name}"`))]).toEqual([
        name,
        true,
      ]);
    }
    await target.close();

    const after = await startShop({ location, demo: true });
    expect(await after.admin.call(stockCheck, {})).toEqual(checked);
    expect(await after.admin.call(brands.add, { name: 'New', contact: '555', sort: 0 })).toMatchObject({
      id: deleted.id + 1,
    });
    const { slotId, read } = await after.given.stockedSlot({ onHand: 2 });
    await after.admin.call(tools.take, { slotId, quantity: 1 });
    expect(await read()).toMatchObject({ onHand: 1 });
    await expect(after.db.deleteFrom('movement').execute()).rejects.toThrow('append-only');
    await expect(after.db.updateTable('user').set({ orgId: 999_999 }).execute()).rejects.toThrow('foreign key');
    expect(await copy()).toMatchObject({ code: 1, output: expect.stringContaining('is not empty') });
  });

  test('a factory that is open elsewhere is refused, and nobody can write to one that is being copied', async () => {
    const [file, { target }] = [await stoppedFactory(), await emptyTarget()];
    const server = new DatabaseSync(file);
    server.prepare('select * from meta').all();

    expect(await runCli(['copy', '--data', dirname(file), '--database-url', target.location.url]).ended).toMatchObject({
      code: 1,
      output: expect.stringContaining('open in another program'),
    });
    server.close();

    const { tables } = await copyFactory(file, target, () => {
      using late = new DatabaseSync(file);
      expect(() => late.exec('delete from session')).toThrow('locked');
    });
    expect(tables).toBeGreaterThan(50);
  });

  test.each([
    ['stock that differs from its ledger', 'update slot set "onHand" = 4 where "onHand" = 5', 'copyStockDiffers'],
    ['a table of its own', 'create table notes (note text)', 'copyOtherColumns'],
    ['an unknown migration', `update meta set value = replace(value, '-lists', '-other')`, 'newerDatabase'],
    ['a newer format', `update meta set value = '999' where key = 'version'`, 'newerDatabase'],
  ])('a factory with %s leaves the target empty', async (_, change, error) => {
    const [file, { target, tables }] = [await stoppedFactory(), await emptyTarget()];
    inDatabase(file, change);

    await expect(copyFactory(file, target)).rejects.toMatchObject({ key: `desktop.error.${error}` });

    expect(await tables()).toEqual([]);
  });

  test('one value that is stored differently fails the copy', async () => {
    const [file, { target, tables }] = [await stoppedFactory(), await emptyTarget()];
    await sql
      .raw(
        `create function garble() returns trigger language plpgsql as $$ begin new.name = upper(new.name); return new; end $$;
        create function plant() returns event_trigger language plpgsql as $$ begin
          if to_regclass('brand') is not null then
            create or replace trigger garble before insert on brand for each row execute function garble();
          end if; end $$;
        create event trigger plant on ddl_command_end when tag in ('CREATE TABLE') execute function plant()`,
      )
      .execute(target.writer);

    await expect(copyFactory(file, target)).rejects.toMatchObject({
      key: 'desktop.error.copyDiffers',
      params: { table: 'brand' },
    });

    expect(await tables()).toEqual([]);
  });

  test('an older factory is upgraded in the copy, not in its file', async () => {
    const [source, { target }] = [newFile(), await emptyTarget()];
    await expect(copyFactory(source.file, target)).rejects.toMatchObject({ key: 'desktop.error.copyNoFactory' });
    const old = openDatabase(source, console.error);
    await migrate(old, migrations.slice(0, 4));
    await old.close();

    await copyFactory(source.file, target);

    expect(await readFormat(target.reader)).toEqual({
      version: migrations.length,
      names: migrations.map((step) => step.name),
    });
    expect(inDatabase(source.file, `select value from meta where key = 'version'`)).toEqual([{ value: '4' }]);
  });
});
