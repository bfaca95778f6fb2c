import { DatabaseSync } from 'node:sqlite';
import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { brands } from '@shared/catalogue/brands';
import { stockCheck } from '@shared/stock/stock-check';
import { tools } from '@shared/crib/tools';
import { demoPassword } from '@shared/system/demo';
import { session } from '@shared/system/session';
import { migrations, readFormat } from '@server/app/database/migrate';
import { picture, picturedBrand, storedFactories, unpackFactory } from '../../fixtures/stored';
import { clientOver } from '../../support/client';
import { onPostgres } from '../../support/databases';
import { startShop } from '../../support/shop';
import { copiedToPostgres } from './stored-factory';

const asLine = (row: object) =>
  JSON.stringify(Object.values(row).map((value) => (value?.buffer ? Buffer.from(value).toString('hex') : value)));

/** Every row of every table, but for the record of its migrations. */
function tablesIn(file: string) {
  using database = new DatabaseSync(file, { readOnly: true });
  const names = database
    .prepare("select name from sqlite_schema where type = 'table' and name not like 'sqlite%'")
    .all();
  return names.map(({ name }) => {
    const rows = database.prepare(
      `select * from "${String(name)}" ${name === 'meta' ? "where key not in ('version', 'migrations')" : ''}`,
    );
    return { name: String(name), columns: rows.columns().map((column) => column.name), lines: rows.all().map(asLine) };
  });
}

/** A row as the upgrade rewrites it: badge numbers need a PIN, and who hears of failed backups hears of four more alarms. */
function upgraded(table: string, line: string) {
  if (table === 'parameter' && line.includes('cutter.counter.needsPin')) return line.replace('"false"', '"true"');
  return table === 'recipient'
    ? line.replace(/backupFailed(?!,channelSecret)/, '$&,channelSecret,pinsLocked,noSecondBackup,dataNotLocal')
    : line;
}

/** Moves the first reported plan to another machine, as format 12 did: without a note of where it had been. */
function movePlanIn(file: string) {
  using database = new DatabaseSync(file);
  const report = database.prepare('select planId, machineId from outputReport order by id limit 1').get();
  const move =
    'update productionPlan set machineId = (select min(id) from machine where id <> :machineId) where id = :planId';
  database.prepare(move).run(report);
  return { ...report };
}

test('there is a stored factory', () => {
  expect(storedFactories()).not.toEqual([]);
});

// A migration that renames or rewrites something must teach this test where the old rows went.
test.each(storedFactories())('%s opens with every row, and work goes on in it', async (name) => {
  const stored = unpackFactory(name);
  const moved = name.includes('v012') ? [movePlanIn(stored.file)] : [];
  const tables = tablesIn(stored.file);

  const shop = await startShop({ location: onPostgres() ? await copiedToPostgres(stored.file) : stored });

  expect(await readFormat(shop.db)).toEqual({ version: migrations.length, names: migrations.map((step) => step.name) });
  for (const { name: table, columns, lines } of tables) {
    const query = sql<object>`select ${sql.join(columns.map((column) => sql.id(column)))} from ${sql.id(table)}`;
    const kept = new Set((await query.execute(shop.db)).rows.map(asLine));
    expect.soft(lines.filter((line) => !kept.has(upgraded(table, line))).slice(0, 3), `lost from ${table}`).toEqual([]);
  }

  const signedIn = await shop.anonymous.call(session.signIn, { username: 'admin', password: demoPassword });
  const admin = clientOver(shop.send, signedIn.access_token);
  const before = await admin.call(stockCheck, {});
  expect(before.differences).toEqual([]);
  expect(before.tools).toBeGreaterThan(1000);

  const reports = shop.db.selectFrom('outputReport as report').innerJoin('machine', 'machine.id', 'report.machineId');
  const worked = await reports.select(['report.orgId', 'machine.orgId as workshopId', 'shiftName']).execute();
  expect(worked.length).toBeGreaterThan(100);
  expect(worked.filter(({ orgId, workshopId, shiftName }) => orgId !== workshopId || !shiftName)).toEqual([]);

  expect(await shop.db.selectFrom('planMove').select(['planId', 'machineId']).execute()).toEqual(
    expect.arrayContaining(moved),
  );

  const [{ logo }] = (await admin.call(brands.list, { name: picturedBrand })).rows;
  expect(Buffer.from(await (await shop.send(logo, {})).arrayBuffer())).toEqual(picture);

  const { id: slotId } = await shop.db
    .selectFrom('slot')
    .select('id')
    .where('purpose', '=', 'stock')
    .orderBy('onHand', 'desc')
    .orderBy('id')
    .executeTakeFirstOrThrow();
  const movements = await shop.db.selectFrom('movement').select('id').execute();
  await admin.call(tools.take, { slotId, quantity: 1 });
  expect(await shop.db.selectFrom('movement').select('id').execute()).toHaveLength(movements.length + 1);
  expect(await admin.call(stockCheck, {})).toMatchObject({ tools: before.tools, differences: [] });
});
