import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pino } from 'pino';
import { describe, expect, test } from 'vitest';
import { workCalendar } from '@shared/plant/calendar';
import { downtimes, endDowntime } from '@shared/plant/downtime';
import { machines } from '@shared/plant/machines';
import { shifts } from '@shared/plant/shifts';
import { slots } from '@shared/stock/slots';
import { stockCheck } from '@shared/stock/stock-check';
import { tools } from '@shared/crib/tools';
import { cabinetLink } from '@shared/cabinet-link/link';
import { barcodes } from '@shared/catalogue/barcodes';
import { substitutes } from '@shared/catalogue/substitutes';
import { suppliers } from '@shared/catalogue/suppliers';
import { orderActions } from '@shared/production/order-actions';
import { bins } from '@shared/stock/bins';
import { dispatching } from '@shared/production/dispatching';
import { backups, lostBookings } from '@shared/system/backups';
import { operationLog } from '@shared/system/logs';
import { savedViews } from '@shared/system/saved-views';
import { session } from '@shared/system/session';
import { users } from '@shared/system/users';
import { toolLife } from '@shared/tooling/life';
import { day, hour, minute } from '@shared/core/time';
import { gauges } from '@shared/stock/gauges';
import { storerooms } from '@shared/stock/storerooms';
import { copyDatabase } from '@server/core/db/sqlite-files';
import { matchesSecret } from '@server/cabinet-link/cabinets/linked';
import { openFactory } from '@server/app/open-factory';
import { restoreBackup } from '@server/app/restore/restore';
import { unpackFactory } from '../../fixtures/stored';
import { checkedOrder } from '../../support/checks';
import { emptyDatabase, onPostgres, scratchFolder } from '../../support/databases';
import { startTwins } from '../../support/merging';
import { outsourcingOf } from '../../support/outsourcing';
import { givenSupplier } from '../../support/portal';
import { productionOf } from '../../support/production';
import { inDatabase } from '../../support/server-process';
import { password, startShop, type Shop } from '../../support/shop';
import { startOrderShop } from '../../support/cabinet-orders';
import { startLifeShop } from '../../support/tool-life';
import { listTools } from '../../support/tool-lists';
import { readSheet } from '../../support/sheets';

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

async function restored(shop: Shop, backup: string, file = stopped(shop)) {
  const outcome = await restoreBackup(file, backup, { now: shop.clock.now });
  return { ...outcome, after: await startShop({ location: at(file), at: new Date(shop.clock.now).toISOString() }) };
}

const signIn = async (shop: Shop, username: string, given = password) =>
  (await shop.anonymous.attempt(session.signIn, { username, password: given })).code;

/** Issues a lot number, a tool's label and a user's id. */
async function issue(shop: Shop) {
  const lot = await productionOf(shop).lot();
  await shop.given.stockedSlot({ onHand: 1, product: { marked: true } });
  const tool = await shop.db.selectFrom('tool').select('code').orderBy('id', 'desc').executeTakeFirstOrThrow();
  return { lot: lot.code, tool: tool.code, user: (await shop.given.user()).id };
}

describe.skipIf(onPostgres())('a restore', () => {
  test("keeps a supplier's user an outsider, and lets none in whose supplier was disabled since", async () => {
    const shop = await startShop();
    const dropped = await givenSupplier(shop, 'Dropped');
    const { path } = await shop.admin.call(backups.create);
    await dropped.change({ enabled: false });
    const added = await givenSupplier(shop, 'Added');

    const { after } = await restored(shop, path);
    expect([await signIn(after, dropped.account.userName), await signIn(after, added.account.userName)]).toEqual([
      400, 200,
    ]);
    expect((await after.admin.call(users.get, { id: added.user.id })).data.supplierName).toBe('Added');
  });

  test('lists what went to a supplier and came back, once each', async () => {
    const shop = await startShop();
    const { order, send, receive } = await outsourcingOf(shop);
    const stepId = (await order(['out:Anodise'])).steps[0].id;
    const [changed, voided] = [await send(stepId, 20), await send(stepId, 10)];
    const [wrong, corrected] = [await receive(changed.id, { good: 7 }), await receive(changed.id, { good: 5 })];
    const { path } = await shop.admin.call(backups.create);
    const reason = 'Mistyped';
    await shop.admin.call(dispatching.voidReturn, { id: wrong.id, reason });
    await shop.admin.call(dispatching.correct, { id: corrected.id, good: 4, correction: reason });
    await shop.admin.call(dispatching.change, { id: changed.id, price: 2, reason });
    await shop.admin.call(dispatching.void, { id: voided.id, reason });
    await receive((await send(stepId, 30)).id, { good: 24, scrap: 3, lost: 2, unworked: 1, reason });

    const { after } = await restored(shop, path);
    const { rows } = await after.admin.call(lostBookings.list);
    expect(rows.map(({ what, quantity }) => `${what} ${quantity}`).toSorted()).toEqual([
      "A dispatch's date or price changed 20",
      "A supplier's return corrected (good / scrapped / lost / unworked) 4",
      "A supplier's return voided 7",
      'Back from a supplier, good 24',
      'Back from a supplier, unworked 1',
      'Dispatch voided 10',
      'Lost at a supplier 2',
      'Scrapped at a supplier 3',
      'Sent to a supplier 30',
    ]);
    expect(rows.map(({ fromName, toName }) => fromName || toName)).toEqual(rows.map(() => 'Brightcoat'));
  });

  test("keeps everyone's saved views, and a backup brings them to a new PC", async () => {
    const shop = await startShop();
    const save = (name: string) =>
      shop.admin.call(savedViews.add, { page: '/stock/ledger', name, search: 'dates=today' });
    const namesIn = async ({ as }: Shop) =>
      (await (await as(shop.admin.id)).call(savedViews.list, {})).map(({ name }) => name);
    await save('Before');
    const { path } = await shop.admin.call(backups.create);
    await save('After');

    expect(await namesIn((await restored(shop, path)).after)).toEqual(['Before', 'After']);
    expect(await namesIn((await restored(shop, path, newFile())).after)).toEqual(['Before']);
  });

  test("brings back the backup's tool usage and lives, without those of the lost takes", async () => {
    const shop = await startLifeShop();
    const [job, productId] = [await shop.job(), await shop.stocked(10)];
    async function work(date: number, pieces: number) {
      await shop.take(date, 8, productId, 1, { stepId: job.stepId });
      await shop.shift(job, date, pieces);
    }
    const stored = ({ db }: Shop) =>
      Promise.all(
        (['toolUsage', 'usageTake', 'operationLife', 'usageMark'] as const).map((table) =>
          db.selectFrom(table).selectAll().execute(),
        ),
      );
    for (const date of [0, 1, 2, 3, 4, 5]) await work(date, 100);
    await shop.store();
    // The backup also has a day that is not stored yet.
    await work(6, 130);
    const [{ path }, backedUp] = [await shop.admin.call(backups.create), await stored(shop)];
    expect(backedUp[0]).toHaveLength(5);
    await work(7, 100);
    await shop.store();
    expect(await shop.lives()).toMatchObject([{ tools: 7, pieces: 730 }]);

    const { after } = await restored(shop, path);
    expect(await stored(after)).toEqual(backedUp);
    expect((await after.admin.call(toolLife.list, {})).rows).toMatchObject([{ tools: 6, pieces: 600, measured: 100 }]);
  });

  test('keeps a merge that the backup has, and lists a later one once', async () => {
    const { shop, a, b, merge } = await startTwins();
    await merge({ fromId: (await shop.given.product()).id, intoId: a.productId });
    const { path } = await shop.admin.call(backups.create);
    await merge();

    const { after } = await restored(shop, path);

    const lost = await after.db
      .selectFrom('lostBooking')
      .selectAll()
      .where('source', 'in', ['productMerge', 'slot'])
      .execute();
    expect(lost).toMatchObject([{ subject: expect.stringContaining('B-1'), toName: expect.stringContaining('A-1') }]);
    const left = await after.db
      .selectFrom('product')
      .select('id')
      .where('mergedIntoId', 'is', null)
      .orderBy('id')
      .execute();
    expect(left).toEqual([{ id: a.productId }, { id: b.productId }]);
    expect((await after.admin.call(stockCheck, {})).differences).toEqual([]);
  });

  test('issues no number and no id twice', async () => {
    const shop = await startShop();
    const { path } = await shop.admin.call(backups.create);
    const before = await issue(shop);

    const { after } = await restored(shop, path);

    expect(before).toMatchObject({ lot: 'L26030001', tool: 'T260300001' });
    const numbered = inDatabase(
      fileOf(shop),
      `select t.name from sqlite_schema t, pragma_table_info(t.name) c
        where t.type = 'table' and c.name = 'id' and c.pk and lower(c.type) = 'integer'`,
    ).map(({ name }) => String(name));
    const wouldRepeat = numbered.filter((table) => {
      const [{ used }] = inDatabase(fileOf(shop), `select max(id) as used from "${table}"`);
      const [counter] = inDatabase(fileOf(after), 'select seq from sqlite_sequence where name = ?', table);
      return Number(counter?.seq ?? 0) < Number(used);
    });
    expect([numbered, wouldRepeat]).toEqual([expect.arrayContaining(['user', 'cabinet', 'slot', 'tool']), []]);
    const next = await issue(after);
    expect([next.lot, next.tool, next.user > before.user]).toEqual(['L26030002', 'T260300002', true]);
  });

  test('leaves who may come in as it is today, and is logged', async () => {
    const shop = await startShop();
    const { admin, given, db } = shop;
    const [left, changed, demoted] = [await given.user(), await given.user(), await given.user({ role: 'admin' })];
    const cabinet = await given.cabinet();
    const old = await admin.call(cabinetLink.issueSecret, { id: cabinet.id });
    const apiKey = { userId: admin.id, name: 'ERP', ending: '', createdAt: 1 };
    await db
      .insertInto('apiKey')
      .values({ ...apiKey, keyHash: 'revoked' })
      .execute();
    const { path } = await admin.call(backups.create);
    await db.deleteFrom('apiKey').execute();
    await db
      .insertInto('apiKey')
      .values({ ...apiKey, keyHash: 'newer' })
      .execute();
    await admin.call(users.changeStatus, { userId: left.id, status: '1' });
    await admin.call(users.resetPassword, { userId: changed.id, password: 'a newer one' });
    await db.deleteFrom('userRole').where('userId', '=', demoted.id).execute();
    const hired = await given.user({ orgId: await given.org(), permissions: ['system:backup:view'] });
    const { secret } = await admin.call(cabinetLink.issueSecret, { id: cabinet.id });
    await admin.call(cabinetLink.issueSecret, { id: (await given.cabinet()).id });

    const { after, review } = await restored(shop, path);

    expect(review).toBeNull();
    expect(await signIn(after, left.userName)).not.toBe(200);
    expect(await signIn(after, changed.userName)).not.toBe(200);
    expect(await signIn(after, changed.userName, 'a newer one')).toBe(200);
    const mayView = async (id: number) => (await (await after.as(id)).attempt(backups.state)).code;
    expect([await mayView(demoted.id), await mayView(hired.id)]).toEqual([403, 200]);
    expect(await after.db.selectFrom('apiKey').select('keyHash').execute()).toEqual([{ keyHash: 'newer' }]);
    const secrets = await after.db.selectFrom('cabinetSecret').select('hash').execute();
    expect(secrets.map(({ hash }) => [old.secret, secret].map((one) => matchesSecret(Buffer.from(one), hash)))).toEqual(
      [[false, true]],
    );
    const { rows } = await after.admin.call(operationLog.list);
    expect(rows[0]).toMatchObject({ method: 'backup.restore', operName: 'command line' });
    expect(rows.map(({ operUrl }) => operUrl)).toContain(`/api${users.resetPassword.path}`);
  });

  test('brings a deleted user or workshop back only for the books that name them, and lets neither in', async () => {
    const shop = await startShop();
    const { admin, given, db, companyId } = shop;
    const orgId = await given.org('Milling');
    const [named] = [await given.user({ orgId, userName: 'lee' }), await given.user({ userName: 'gone' })];
    await productionOf(shop).planned({ operatorId: named.id });
    const { path } = await admin.call(backups.create);
    await db.deleteFrom('productionPlan').execute();
    await db.deleteFrom('user').where('userName', 'in', ['lee', 'gone']).execute();
    await db.deleteFrom('org').where('id', '=', orgId).execute();
    await given.user({ userName: 'lee', orgId: await given.org('Milling', companyId) });

    const { after, review } = await restored(shop, path);

    const people = after.db.selectFrom('user').select(['userName', 'enabled']).where('userName', 'not like', 'user-%');
    expect([review, await people.orderBy('id').execute()]).toEqual([
      null,
      [
        { userName: `lee#${named.id}`, enabled: 0 },
        { userName: 'lee', enabled: 1 },
      ],
    ]);
  });

  test('lists what was booked since the backup, until restoring the replaced file undoes it', async () => {
    const shop = await startShop();
    const { admin, given, clock } = shop;
    const production = productionOf(shop);
    const { slotId } = await given.stockedSlot({ onHand: 9, product: { productName: 'Drill' } });
    const order = await production.planned();
    const { path } = await admin.call(backups.create);
    clock.advance(hour);
    await admin.call(tools.take, { slotId, quantity: 2 });
    clock.advance(minute);
    const { lotCode } = await production.report(order.plans[0].id, 30, { scrap: 0 });

    const { after, lost, kept } = await restored(shop, path);

    const { rows } = await after.admin.call(lostBookings.list);
    expect([lost, ...rows]).toMatchObject([
      2,
      { happenedAt: '2026-03-10 11:00:00', what: 'Take', quantity: 2, personName: admin.userName, entered: false },
      { what: 'Output: good', subject: `${order.code} · Turn`, quantity: 30, toName: lotCode },
    ]);
    expect([rows[0].subject, rows[0].fromName]).toEqual([
      expect.stringContaining('Drill'),
      expect.stringMatching(/\S \S/),
    ]);
    expect(rows[0].subject).toMatch(/ · Brand \d+$/);
    expect(readSheet(await after.admin.download(lostBookings.export)).rows).toHaveLength(2);
    await after.admin.call(lostBookings.tick, { ids: [rows[0].id], entered: true });
    expect((await after.admin.call(lostBookings.list, { entered: false })).total).toBe(1);
    expect((await after.admin.call(stockCheck)).differences).toEqual([]);

    const undone = await restored(after, kept ?? '');
    expect([undone.review, (await undone.after.admin.call(lostBookings.list)).rows]).toEqual([null, []]);
  });

  test('lists first the master data that was added or edited since, with what its form asks for', async () => {
    const shop = await startShop();
    const { admin, given, clock, companyId } = shop;
    const old = await given.stockedSlot({ cabinet: { name: 'Old' } });
    const plater = await admin.call(suppliers.add, { name: 'Acme Plating' });
    const { path } = await admin.call(backups.create);
    clock.advance(hour);
    await admin.call(slots.bind, { slotIds: [old.slotId], productId: old.productId, maxQty: 30, threshold: 2 });
    await given.stockedSlot({ product: { productName: 'Tap', marked: true }, cabinet: { name: 'New' } });
    await admin.call(machines.add, { code: 'M9', name: 'Lathe', orgId: companyId });
    await productionOf(shop).planned();
    const grinder = await admin.call(machines.add, {
      code: 'N1',
      name: 'Grinder',
      orgId: companyId,
      groupName: 'Fine',
    });
    const operations = [
      { name: 'Grind', setupMinutes: 25, machineIds: [grinder.id], machineGroupId: grinder.groupId, firstPiece: true },
      { name: 'Plate', supplierId: plater.id, leadDays: 3, price: 0.85 },
    ];
    await productionOf(shop).part([], { name: 'Pin', drawingNumber: 'P-1', operations });
    const shelf = { storeroomId: (await given.storeroom()).id, productId: old.productId, names: ['A-1-2'] };
    await admin.call(bins.place, shelf);

    const { after, kept } = await restored(shop, path);

    const { rows } = await after.admin.call(lostBookings.list, { pageSize: 100 });
    const holding = (text: string) => expect.stringContaining(text);
    expect(rows.slice(0, 10)).toMatchObject([
      { what: 'Categories: added', happenedAt: null },
      { what: 'Brands: added', details: 'Contact: 555' },
      {
        what: 'Products: added',
        subject: holding('Tap'),
        details: expect.stringMatching(/Price: 12.50 .* One code per tool/),
      },
      { what: 'Storerooms: added' },
      { what: 'Bins: added', subject: 'A-1-2', details: holding(old.product.specification) },
      { what: 'Cabinets: added', subject: 'New', details: holding('Take slot columns (X): 2') },
      { what: 'Slot binding: edited', subject: holding('Old'), details: holding('Maximum: 30') },
      { what: 'Slot binding: added', subject: holding('New'), details: holding('Tap') },
      { what: 'Machine groups: added', subject: 'Fine' },
      { what: 'Machines: added', subject: 'M9 · Lathe' },
    ]);
    expect(rows.find(({ subject }) => subject === 'N1 · Grinder')?.details).toContain('Machine group: Fine');
    expect(rows.find(({ subject }) => subject.startsWith('Pin'))?.details).toMatch(
      /25 → -.*Grinder → -.*Fine → -.*- → Acme Plating.*- → 3.*- → 0.85.*First-piece check: Grind → -/,
    );
    expect(rows).toContainEqual(
      expect.objectContaining({ what: 'Parts: added', details: holding('Operations: Turn') }),
    );
    expect((await after.admin.call(lostBookings.list, { details: 'Dealer' })).rows).toMatchObject([
      { what: 'Products: added' },
      { what: 'Load', details: holding('¥12.50 · Dealer') },
    ]);
    const sheet = readSheet(await after.admin.download(lostBookings.export, {}, { 'accept-language': 'zh-CN' }));
    expect(JSON.stringify(sheet.rows[1])).toMatch(/品牌：新增.*：555/);

    const undone = await restored(after, kept ?? '');
    expect((await undone.after.admin.call(lostBookings.list)).rows).toEqual([]);
  });

  test("lists an order's change, and not that it was merely paused", async () => {
    const shop = await startShop();
    const { planned } = productionOf(shop);
    const [changed, paused] = [await planned(), await planned()];
    const { path } = await shop.admin.call(backups.create);
    await shop.admin.call(orderActions.change, { id: changed.id, quantity: 60, priority: 'urgent', reason: 'Rang' });
    await shop.admin.call(orderActions.pause, { id: paused.id, reason: 'No material' });

    const { rows } = await (await restored(shop, path)).after.admin.call(lostBookings.list);

    expect(rows).toMatchObject([
      {
        what: 'Production order: edited',
        subject: expect.stringContaining(changed.code),
        details: expect.stringMatching(/Quantity: 60 .*2026-03-17 .*Urgent .*Reason: Rang/),
      },
    ]);
  });

  test('lists the calendar, later shifts and downtime', async () => {
    const shop = await startShop();
    const { admin, given, clock } = shop;
    const { at } = productionOf(shop);
    const { id: machineId } = await given.machine({ name: 'Lathe' });
    const shift = await admin.call(shifts.add, { name: 'Day', startTime: '08:00', endTime: '16:00' });
    const broken = await admin.call(downtimes.add, { machineId, endAt: at(2), reason: 'Spindle' });
    const { path } = await admin.call(backups.create);
    clock.advance(hour);
    await admin.call(endDowntime, broken);
    await admin.call(downtimes.add, { machineId, startAt: at(24), endAt: at(26), reason: 'Service' });
    await admin.call(shifts.edit, { ...shift, endTime: '18:00', appliesFrom: '2026-04-01' });
    await admin.call(workCalendar.setWeek, { machineIds: [machineId], weekdays: [1, 2], shiftIds: [shift.id] });
    await admin.call(workCalendar.mark, { firstDay: '2026-05-01', lastDay: '2026-05-01', kind: 'holiday' });

    const { after } = await restored(shop, path);

    expect((await after.admin.call(lostBookings.list)).rows).toMatchObject([
      { what: 'Shifts: edited' },
      { subject: 'Day', details: 'Applies from: 2026-04-01 · Starts: 08:00 · Ends: 18:00' },
      { subject: '2026-03-10 · Lathe', details: 'Working days: 1,2 · Shifts: Day' },
      { subject: '2026-05-01', details: 'Holiday' },
      { what: 'Back in service', subject: 'Lathe', happenedAt: '2026-03-10 11:00:00' },
      { what: 'Downtime', details: 'Service' },
    ]);
  });

  test('lists barcodes, substitutes and calibrations', async () => {
    const shop = await startShop();
    const { admin, given } = shop;
    const { productId } = await given.stockedSlot({ onHand: 1, product: { kind: 'lent', calibrationMonths: 6 } });
    const substituteId = (await given.product()).id;
    const { path } = await admin.call(backups.create);
    await admin.call(barcodes.attach, { productId, code: '2000000000015' });
    await admin.call(substitutes.add, { productId, substituteId, bothWays: false });
    const toolIds = (await admin.call(gauges.list, {})).rows.map(({ id }) => id);
    await admin.call(gauges.calibrate, { toolIds, calibratedOn: '2026-03-01', result: 'passed', certificate: 'C-1' });

    const { rows } = await (await restored(shop, path)).after.admin.call(lostBookings.list);

    expect(rows.map(({ details }) => details)).toEqual([
      expect.stringContaining('2000000000015'),
      expect.stringContaining('End mill'),
      '2026-03-01 → 2026-09-01 · C-1',
    ]);
  });

  test('lists a withdrawn calibration, and does not open a storeroom that was closed to self-service', async () => {
    const shop = await startShop();
    const { admin, given } = shop;
    await given.stockedSlot({ onHand: 1, product: { kind: 'lent', calibrationMonths: 6 } });
    const { id } = await given.storeroom();
    const open = async (selfService: boolean) =>
      admin.call(storerooms.edit, { ...(await admin.call(storerooms.get, { id })), selfService });
    const toolIds = (await admin.call(gauges.list, {})).rows.map((gauge) => gauge.id);
    await admin.call(gauges.calibrate, { toolIds, calibratedOn: '2026-03-01', result: 'passed', certificate: 'C-1' });
    await open(true);
    const { path } = await admin.call(backups.create);
    await open(false);
    await admin.call(gauges.withdraw, (await admin.call(gauges.history, { id: toolIds[0] }))[0]);

    const { after } = await restored(shop, path);

    expect((await after.admin.call(storerooms.get, { id })).selfService).toBe(false);
    expect((await after.admin.call(lostBookings.list)).rows).toContainEqual(
      expect.objectContaining({ what: 'Calibration withdrawn', details: '2026-03-01 → 2026-09-01 · C-1' }),
    );
  });

  test('lists what to measure, and the checks with their values', async () => {
    const shop = await startShop();
    const { admin, clock } = shop;
    const { path } = await admin.call(backups.create);
    clock.advance(hour);
    const { make, turn, check, inspect } = await checkedOrder(shop, { firstPiece: true, inspected: true });
    await check(['25.01', 'good']);
    await inspect(await make.report(turn.id, 30), { accepted: 28, rejected: 2, defects: ['size'] });

    const { rows } = await (await restored(shop, path)).after.admin.call(lostBookings.list, { pageSize: 100 });
    expect(rows).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ details: expect.stringContaining('Diameter Φ25 ±0.02, Thread M8-6H') }),
        expect.objectContaining({ what: 'First piece passed', details: 'Diameter [25.01], Thread [good]' }),
        expect.objectContaining({ subject: expect.stringContaining('Turn'), quantity: 28 }),
        expect.objectContaining({ subject: expect.stringContaining('Turn'), quantity: 2 }),
      ]),
    );
  });

  test('lists a tool list that was made or changed since, and not one that stayed', async () => {
    const shop = await startShop();
    const { part } = productionOf(shop);
    const [kept, changed] = [await part(), await part()];
    const { id: productId } = await shop.given.product({ materialCode: 'CN-1' });
    for (const { id } of [kept, changed]) await listTools(shop, id, [{ productId }]);
    const { path } = await shop.admin.call(backups.create);
    await listTools(shop, kept.id, [{ productId }]);
    await listTools(shop, changed.id, [{ productId, mounted: 2, edges: 4, piecesPerEdge: 30 }]);

    const { rows } = await (await restored(shop, path)).after.admin.call(lostBookings.list, { pageSize: 100 });
    expect(rows.filter(({ what }) => what.includes('Tool lists'))).toMatchObject([
      { subject: expect.stringContaining(changed.name), details: expect.stringContaining('Turn T1 CN-1 ×2 4×30') },
    ]);
  });

  test('lists a work order with its lines', async () => {
    const shop = await startOrderShop({ cabinet: { name: 'East' } });
    const { path } = await shop.admin.call(backups.create);
    await shop.replenish(4);

    const { rows } = await (await restored(shop, path)).after.admin.call(lostBookings.list);

    expect(rows.map(({ details }) => details)).toContainEqual(expect.stringMatching(/^East A1 · .*End mill.* × 4$/));
  });

  test('over a partly damaged file uses only its whole tables, and leaves a gap', async () => {
    const shop = await startShop({ adminName: 'boss' });
    const { slotId } = await shop.given.stockedSlot();
    const { path } = await shop.admin.call(backups.create);
    await shop.admin.call(tools.take, { slotId, quantity: 1 });
    const hired = await shop.given.user({ userName: 'hired' });

    async function outcome(name: string, spoil: (page: Buffer) => unknown = (page) => page.fill('garbage')) {
      const file = stopped(shop);
      const [{ rootpage, size }] = inDatabase(
        file,
        `select rootpage, page_size as size from sqlite_schema, pragma_page_size where name = '${name}'`,
      );
      const bytes = readFileSync(file);
      spoil(bytes.subarray((Number(rootpage) - 1) * Number(size), Number(rootpage) * Number(size)));
      writeFileSync(file, bytes);
      const { review, lost } = await restoreBackup(file, path, { now: shop.clock.now });
      const count = (query: string) => Number(inDatabase(file, `select count(*) as n from ${query}`)[0].n);
      expect(count(`sqlite_sequence where name = 'user' and seq >= ${hired.id + 998}`)).toBe(1);
      return [review?.users, count(`user where userName = 'hired'`), lost, count('lostBooking')];
    }

    expect(await outcome('operationLog')).toEqual([undefined, 1, 1, 1]);
    expect(await outcome('numberCounter')).toEqual([undefined, 1, 1, 1]);
    expect(await outcome('lotBooking')).toEqual([undefined, 1, null, 1]);
    expect(await outcome('userRole')).toEqual([['boss'], 0, 1, 1]);
    // The page still reads, and only its index shows that a name is wrong.
    const misspelt = (page: Buffer) => page.write('fired', page.indexOf('hiredhired') + 5);
    expect(await outcome('user', misspelt)).toEqual([['boss'], 0, null, 0]);
    expect(await outcome('meta')).toEqual([['boss'], 0, null, 0]);
  });

  test.each(['ruined', 'missing', "another factory's"])(
    'over a file that is %s leaves a gap in numbers and ids, and names whom to review',
    async (state) => {
      const shop = await startShop({ adminName: 'boss' });
      const { path } = await shop.admin.call(backups.create);
      const before = await issue(shop);
      shop.clock.advance(day);
      const other = state.startsWith('another') && (await startShop({ location: await emptyDatabase() }));
      const file = other ? stopped(other) : newFile();
      if (state === 'ruined') writeFileSync(file, 'what a power cut left');

      const { after, review, lost } = await restored(shop, path, file);

      const next = await issue(after);
      expect([next.lot, next.tool, next.user > before.user + 1000]).toEqual(['L26032001', 'T260320001', true]);
      expect([lost, review]).toEqual([null, { users: ['boss'], devices: [], cabinets: [], keyHolders: [] }]);
      const shown = async () => (await after.admin.call(backups.state)).lastRestore?.review;
      expect(await shown()).toEqual(review);
      await after.admin.call(backups.reviewed);
      expect(await shown()).toBeNull();
    },
  );

  test('over a missing file, on a PC whose clock was reset, still issues no number twice', async () => {
    const shop = await startShop();
    const { path } = await shop.admin.call(backups.create);
    await issue(shop);
    const file = newFile();

    await restoreBackup(file, path, { now: Date.parse('2009-01-01') });

    expect(await issue(await startShop({ location: at(file) }))).toMatchObject({
      lot: 'L26031001',
      tool: 'T260310001',
    });
  });

  test('of a later backup, after one that was too old, does not keep the older access', async () => {
    const shop = await startShop();
    const tooOld = await shop.admin.call(backups.create);
    shop.clock.advance(hour);
    const hired = await shop.given.user();
    const later = await shop.admin.call(backups.create);
    shop.clock.advance(hour);

    const { review } = await restored((await restored(shop, tooOld.path, newFile())).after, later.path);

    expect(review?.users).toContain(hired.userName);
  });

  test.each([12, 999])(
    'of a released backup over a file of version %i keeps its access and lists its bookings',
    async (version) => {
      const [backup, { file }] = [unpackFactory('factory-v012.sqlite.br'), unpackFactory('factory-v012.sqlite.br')];
      const demo = inDatabase(file, `select value from meta where key = 'kind'`)[0].value === 'demo';
      const target = join(dirname(file), demo ? 'demo.sqlite' : 'factory.sqlite');
      renameSync(file, target);
      if (version > 12) {
        await (await openFactory({ location: at(target), demo, log })).database.close();
        inDatabase(target, `update meta set value = '${version}' where key = 'version'`);
        inDatabase(target, 'alter table user add column unknown text');
      }
      inDatabase(target, `update user set passwordHash = 'changed'`);
      inDatabase(backup.file, 'delete from lotBooking');

      const { review, lost } = await restoreBackup(target, backup.file);

      expect([review, Number(lost) > 0]).toEqual([null, true]);
      expect(inDatabase(target, 'select distinct passwordHash from user')).toMatchObject([{ passwordHash: 'changed' }]);
      const brands = `select page.path, entry.nameEn, role.key from menu page join menu entry on entry.id = page.parentId
        join roleMenu on menuId = page.id join role on role.id = roleId where page.builtInKey = 'brands' order by role.id`;
      expect(inDatabase(target, brands)).toMatchObject(
        ['supervisor', 'attendant'].map((key) => ({ path: '/catalogue/brands', nameEn: 'Products', key })),
      );
    },
  );
});
