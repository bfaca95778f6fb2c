import { expect, test } from 'vitest';
import { read } from 'xlsx';
import type { AnyListRoute } from '@shared/core/api/list';
import { permissionsOf } from '@shared/core/api/route';
import { cabinets } from '@shared/stock/cabinets';
import { machineImport, machines } from '@shared/plant/machines';
import { priceImport, supplierPrices } from '@shared/catalogue/prices';
import { productImport, products } from '@shared/catalogue/products';
import { taxBasis } from '@shared/catalogue/tax';
import { bindingImport, replenishmentImport } from '@shared/stock/slot-import';
import { slots } from '@shared/stock/slots';
import { languages } from '@shared/core/i18n/languages';
import { partImport, parts } from '@shared/production/parts';
import { partRequestImport } from '@shared/production/part-request-actions';
import { partRequests } from '@shared/production/part-requests';
import { pairedDevices } from '@shared/system/pairing';
import { jobs } from '@shared/system/jobs';
import { session } from '@shared/system/session';
import { orgs } from '@shared/system/orgs';
import { userImport, users } from '@shared/system/users';
import { toolLines, toolListImport } from '@shared/tooling/tool-lists';
import { endpoints } from '@server/app/modules';
import { onPostgres } from '../../support/databases';
import { isLong } from '../../support/long-run';
import { counted, importerOf, readSheet } from '../../support/sheets';
import { startShop } from '../../support/shop';

const routes = endpoints.map(({ route }) => route);
const lists = routes.filter((route) => 'table' in route) as AnyListRoute[];
const exportOf = (list: AnyListRoute) =>
  routes.find(({ path }) => path === `${list.path.replace(/\/list$/, '')}/export`);

/** In the order in which a new factory would import them. */
const imports = [
  [userImport, users],
  [productImport, products],
  [priceImport, supplierPrices],
  [machineImport, machines],
  [partImport, parts],
  [toolListImport, toolLines],
  [partRequestImport, partRequests],
  [bindingImport, slots],
] as const;

/** No job of the demo need start within a day. */
const ownFilters = { jobStarting: { hours: 168 } };

// Filling PostgreSQL with the demo takes over half a minute.
const tooSlow = onPostgres() && !isLong;

test.skipIf(tooSlow)(
  'every list exports all its rows, and what is exported imports',
  { timeout: 240_000 },
  async () => {
    const { admin, anonymous, scheduler, db } = await startShop({ demo: true });
    await anonymous.attempt(session.signIn, { username: 'admin', password: 'wrong' });
    await admin.call(jobs.run, { jobId: 1 });
    await admin.call(pairedDevices.pairOwn, { name: 'Hall', orgId: 1 });
    await scheduler.tick();
    await scheduler.idle();
    // Only a restore fills this list, and PostgreSQL has none.
    await db
      .insertInto('restore')
      .values({ id: 1, at: 2, backupAt: 1, actorName: 'admin', bookingsListed: 1 })
      .execute();
    const names = { subject: 'Drill', fromName: '', toName: '', personName: '', actorName: '', details: '' };
    const lost = { restoreId: 1, source: 'movement', at: 1, what: 'movement.action.take', ...names };
    await db.insertInto('lostBooking').values(lost).execute();
    const inMenu = await db
      .selectFrom('menu')
      .select('permissions')
      .where('type', '=', 'C')
      .where('permissions', 'like', '%:list')
      .execute();
    const exported = lists.filter(exportOf);
    expect(lists.filter((list) => !exportOf(list)).map(({ table }) => table.name)).toEqual(['roleCandidate']);
    expect(exported.flatMap(({ permission }) => permissionsOf(permission))).toEqual(
      expect.arrayContaining(inMenu.map((entry) => entry.permissions)),
    );

    const empty: string[] = [];
    for (const list of exported) {
      const filters = ownFilters[list.table.name] ?? (list.table.ownFilters.includes('roleId') ? { roleId: 1 } : {});
      const { total } = await admin.call(list, filters);
      const { rows } = readSheet(await admin.download(exportOf(list), filters));
      // A report ends with its totals.
      const hasTotals = Object.values(rows.at(-1) ?? {}).some((cell) => cell === 'Total' || cell === 'Total due');
      expect.soft(rows.length - Number(hasTotals), list.table.name).toBe(total);
      if (total === 0) empty.push(list.table.name);
    }
    expect(empty, 'lists that prove nothing').toEqual([]);

    for (const [index, [sheet, source]] of imports.entries()) {
      const { total } = await admin.call(source.list);
      const bytes = await admin.download(source.export, {}, { 'accept-language': languages[index % 3] });
      expect(await importerOf(admin, sheet).run(bytes, { updateSupport: true }), sheet.upload.path).toEqual({
        ...counted(0, 0, total),
        notes: sheet === userImport ? [expect.stringContaining("suppliers' own users")] : [],
      });
    }
    const [{ id }] = (await admin.call(cabinets.list)).rows;
    const ofCabinet = await admin.download(slots.export, { cabinetId: id });
    expect(await importerOf(admin, replenishmentImport, { id }).run(ofCabinet, { updateSupport: true })).toMatchObject({
      added: 0,
      updated: 0,
    });

    const fresh = await startShop();
    await fresh.admin.call(taxBasis.say, { side: 'net', usualRate: 13 });
    for (const { deptName } of (await admin.call(orgs.list)).rows) await fresh.given.org(deptName);
    for (const { name, serialNumber, usage, takeX, takeY, takeCapacity } of (await admin.call(cabinets.list)).rows)
      await fresh.given.cabinet({ name, serialNumber, usage, takeX, takeY, takeCapacity });
    const comparable = async (client, source, filters) => {
      const { rows } = readSheet(await client.download(source.export, filters));
      const own = [
        'Created',
        'Last sign-in',
        'Has a PIN',
        'Printed badge',
        'Attached files',
        'Status',
        'Requested by',
        'Production order',
        'Why sent back',
        'Planned',
        'Last counted',
        'Value',
        'State',
        'Needs refill',
        // A row of a price list holds one price, which is today's.
        'Next price',
        'Next price from',
        // A price that came with its product is no change, and so gets no date.
        'From',
        // The export of parts does not name a part's only operation. A tool list's line is compared by its number.
        'Operation',
        'Attached files',
      ];
      // A supplier's own user must not come back as one of the staff.
      const staff = rows.filter((row) => source !== users || !row.Supplier);
      return staff.map((row) => JSON.stringify(Object.entries(row).filter(([name]) => !own.includes(name))));
    };
    for (const [sheet, source] of imports) {
      const filters = source === slots ? { cabinetId: id, bank: 0 } : {};
      await importerOf(fresh.admin, sheet).run(await admin.download(source.export, filters));
      expect(await comparable(fresh.admin, source, {}), sheet.upload.path).toEqual(
        expect.arrayContaining(await comparable(admin, source, filters)),
      );
    }
    expect((await fresh.admin.call(users.list, { userName: 'supplier' })).total).toBe(0);
  },
);

test('every template explains its columns in every language, and is recognized by its own import', async () => {
  const { admin, given } = await startShop();
  const { id } = await given.cabinet();
  for (const sheet of [...imports.map(([one]) => one), replenishmentImport]) {
    for (const language of languages) {
      const bytes = await admin.download(sheet.template, {}, { 'accept-language': language });
      const { SheetNames, Sheets } = read(bytes);
      const rules = Object.values(Sheets[SheetNames[1]]).map((cell) => cell.v);
      const described = readSheet(bytes).headers.filter((name) => rules.includes(name.replace('*', '')));
      expect(described.length).toBeGreaterThan(5);
      expect(rules.join()).not.toMatch(/excel\.|\{\{|\\n/);
      // The bindings' template comes filled with the slots.
      expect(await importerOf(admin, sheet, { id }).errors(bytes)).toEqual(
        sheet === bindingImport ? [] : ['There are no rows under the header.'],
      );
    }
  }
});
