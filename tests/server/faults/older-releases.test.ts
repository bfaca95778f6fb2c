import { DatabaseSync } from 'node:sqlite';
import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { firstSteps } from '@shared/boards/first-steps';
import { brands } from '@shared/catalogue/brands';
import { products } from '@shared/catalogue/products';
import { suppliers } from '@shared/catalogue/suppliers';
import { supplierStatements } from '@shared/purchasing/statements';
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

/** A row as the upgrade rewrites it: badge numbers need a PIN, and who hears of failed backups or low stock hears of more alarms. */
function upgraded(table: string, line: string) {
  if (table === 'parameter' && line.includes('cutter.counter.needsPin')) return line.replace('"false"', '"true"');
  return table === 'recipient'
    ? line
        .replace(/backupFailed(?!,channelSecret)/, '$&,channelSecret,pinsLocked,noSecondBackup,dataNotLocal')
        .replace(/lowStock(?!,belowMinimum)/, '$&,belowMinimum')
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

/** Format 12 kept prices in fen, and suppliers as text. */
const formerColumns: Record<string, string> = {
  'product.price': 'price / 100',
  'product.supplierName': `(select name from supplier where id = "supplierId")`,
  'product.supplierContact': `(select contact || phone from supplier where id = "supplierId")`,
  'tool.supplierName': `coalesce((select name from supplier where id = "supplierId"), '')`,
};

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
    // The upgrade regroups the menu. `upgraded-menu.test.ts` finds its pages and grants.
    if (name.includes('v012') && ['menu', 'roleMenu'].includes(table)) continue;
    const selected = columns.map((column) => {
      const former = name.includes('v012') && formerColumns[`${table}.${column}`];
      return former ? sql`${sql.raw(former)} as ${sql.id(column)}` : sql.id(column);
    });
    const query = sql<object>`select ${sql.join(selected)} from ${sql.id(table)}`;
    const kept = new Set((await query.execute(shop.db)).rows.map(asLine));
    expect.soft(lines.filter((line) => !kept.has(upgraded(table, line))).slice(0, 3), `lost from ${table}`).toEqual([]);
  }

  const signedIn = await shop.anonymous.call(session.signIn, { username: 'admin', password: demoPassword });
  const admin = clientOver(shop.send, signedIn.access_token);
  const before = await admin.call(stockCheck, {});
  expect(before.differences).toEqual([]);
  expect((await admin.call(firstSteps.get, {})).shown).toBe(false);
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

test('the upgrade makes one supplier of all spellings of a name, and no product loses its contact or price', async () => {
  const stored = unpackFactory('factory-v012.sqlite.br');
  const typed = [
    ['Acme (苏州)', '555 0100', 1999],
    ['Acme (苏州)', '555 0100', 1],
    ['ＡＣＭＥ（苏州）', 'Inserts desk 555 0199', 999_999_999],
  ] as const;
  {
    using database = new DatabaseSync(stored.file);
    const edit = database.prepare('update product set supplierName = ?, supplierContact = ?, price = ? where id = ?');
    for (const [index, values] of typed.entries()) edit.run(...values, index + 1);
    database.exec(`update product set specification = 'D2.5*8*50L' where id = 1`);
    database.exec(`update tool set supplierName = iif(id = 1, 'acme(苏州)', 'Only once') where id <= 2;
      insert into role (id, key, name, sort, dataScope, createdAt) values (90, 'buyer', 'Buyer', 1, '1', 0), (91, 'viewer', 'Viewer', 1, '1', 0);
      insert into roleMenu (roleId, menuId) select 90, id from menu where permissions in ('cutter:product:list', 'cutter:product:edit');
      insert into roleMenu (roleId, menuId) select 91, id from menu where permissions = 'cutter:product:list'`);
  }

  const location = onPostgres() ? await copiedToPostgres(stored.file) : stored;
  const { admin, db } = await startShop({ location, adminName: 'reader' });

  // A grinder was only a note. It is a supplier too, with the statements of the months that the upgrade closed.
  const january = { month: '2026-01', kind: 'regrinding' } as const;
  expect((await admin.call(supplierStatements.overview, january)).rows).toContainEqual(
    expect.objectContaining({ supplierName: '苏州利刃修磨中心', lineCount: 13, gross: 378 }),
  );
  expect((await admin.call(supplierStatements.lines, january)).rows[0]).toMatchObject({ statusAtClosing: 'open' });

  const { rows } = await admin.call(suppliers.list, { name: 'c' });
  expect(rows).toMatchObject([
    { name: 'Acme (苏州)', contact: '', phone: '555 0100', productCount: 3 },
    { name: 'Only once', productCount: 0 },
  ]);
  expect((await admin.call(products.list, { supplierId: rows[0].id })).rows.toReversed()).toMatchObject([
    { supplierContact: '555 0100', ownContact: '', price: 19.99, diameter: 2.5, cuttingLength: 8, overallLength: 50 },
    { supplierContact: '555 0100', price: 0.01 },
    { supplierName: 'Acme (苏州)', supplierContact: 'Inserts desk 555 0199', price: 9_999_999.99 },
  ]);
  const received = await db.selectFrom('tool').select('supplierId').where('id', '<=', 2).orderBy('id').execute();
  expect(received).toEqual(rows.map(({ id }) => ({ supplierId: id })));
  const granted = db.selectFrom('roleMenu').innerJoin('menu', 'menu.id', 'menuId').select(['roleId', 'permissions']);
  expect(
    await granted
      .where('roleId', '>=', 90)
      .where('permissions', 'like', 'cutter:supplier:%')
      .orderBy('permissions')
      .execute(),
  ).toEqual([
    { roleId: 90, permissions: 'cutter:supplier:edit' },
    { roleId: 90, permissions: 'cutter:supplier:list' },
  ]);
});
