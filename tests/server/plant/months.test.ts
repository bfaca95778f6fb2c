import { expect, test } from 'vitest';
import { brands } from '@shared/catalogue/brands';
import { cabinets } from '@shared/stock/cabinets';
import { toolCost } from '@shared/tooling/cost';
import { counts } from '@shared/crib/counts';
import { losses } from '@shared/crib/losses';
import { months } from '@shared/plant/months';
import { movements } from '@shared/crib/movements';
import { products } from '@shared/catalogue/products';
import { statement } from '@shared/stock/statement';
import { statistics } from '@shared/boards/statistics';
import { stockCheck } from '@shared/stock/stock-check';
import { stores } from '@shared/stock/stores';
import { tools } from '@shared/crib/tools';
import { reporting } from '@shared/production/reporting';
import { orgs } from '@shared/system/orgs';
import { builtInParameters, type ParameterName } from '@shared/system/parameters';
import { configuration } from '@shared/system/configuration';
import { closeMonths } from '@server/plant/closing';
import { closeDueMonths, forgetMonthsAfter } from '@server/plant/closing';
import { lockRow } from '@server/core/db/rows';
import { createTools } from '@server/stock/ledger/move';
import { inStoreroom } from '@server/stock/ledger/position';
import type { Client } from '../../support/client';
import { onPostgres } from '../../support/databases';
import { monthEnd, statementOf } from '../../support/month-end';
import { productionOf } from '../../support/production';
import { readSheet } from '../../support/sheets';

const february = { month: '2026-02', beginTime: '2026-02-01', endTime: '2026-02-28' };
const march = { month: '2026-03', beginTime: '2026-03-01', endTime: '2026-03-31' };

/** The usual month end, on 2 March, with an administrator who stays signed in as the weeks pass. */
async function books() {
  const shop = await monthEnd();
  const admin = { ...shop.admin };
  async function setClock(wallTime: string) {
    await shop.setClock(wallTime);
    Object.assign(admin, await shop.as(shop.adminId));
  }
  async function set(name: ParameterName, configValue: string) {
    const [row] = (await admin.call(configuration.list, { configKey: builtInParameters[name].key })).rows;
    await admin.call(configuration.edit, { ...row, configValue });
  }
  const receipt = (occurredAt: string | null, quantity = 1) => ({
    storeroomId: shop.store.id,
    lines: [{ productId: shop.mill.productId, quantity, price: 100 }],
    occurredAt,
  });
  const latest = async () => (await admin.call(movements.list, { pageSize: 1 })).rows[0];
  return {
    ...shop,
    admin,
    setClock,
    set,
    receipt,
    latest,
    close: (month: string) => admin.call(months.close, { month }),
    reopen: (month: string) => admin.call(months.reopen, { month, reason: 'A slip was missing' }),
    undo: (id: number) => admin.call(movements.void, { id, note: 'Mistyped' }),
    closeDue: () => shop.act(closeDueMonths),
    statuses: async () => (await admin.call(months.list, {})).rows.map(({ month, status }) => `${month} ${status}`),
  };
}

/** Everything that finance prints of a month. */
async function printed(client: Client, { month, ...period }: typeof february) {
  const costs = [];
  for (const { list } of Object.values(toolCost)) costs.push((await client.call(list, period)).rows);
  const [page, sheet] = [await client.call(statement.list, { month }), await client.call(statement.sheet, { month })];
  return { page, sheet, totals: await client.call(statement.totals, { month }), costs };
}

test('a month closes by itself on the set day of the next, and not before', async () => {
  const { admin, services, setClock, set, closeDue, statuses } = await books();
  expect((await admin.call(months.get, february)).dueAt).toBe('2026-03-05 00:00:00');
  await setClock('2026-03-04T23:59:59');
  expect(await closeMonths({ services })).toEqual({ key: 'job.result.noMonthDue' });
  await setClock('2026-03-05T00:00:00');
  expect(await closeMonths({ services })).toMatchObject({ params: { closed: 1, month: '2026-02' } });
  expect(await statuses()).toEqual(['2026-03 running', '2026-02 closed']);
  expect((await admin.call(months.get, february)).history).toMatchObject([{ action: 'closed', actorName: '' }]);

  await set('closingDay', '10');
  await setClock('2026-04-09T12:00:00');
  expect(await closeDue()).toEqual([]);
  await setClock('2026-04-10T00:15:00');
  expect(await closeDue()).toEqual(['2026-03']);
});

test('by hand, months close once they have ended, in order, and only for the whole factory', async () => {
  const { admin, given, north, setClock, close, statuses } = await books();
  await setClock('2026-04-01T08:00:00');
  const refusal = async (month: string, client: Client = admin) =>
    (await client.attempt(months.close, { month })).error;
  const permissions = ['list', 'close', 'reopen'].map((action) => `cutter:statement:${action}`);
  const foreman = await given.user({ permissions, dataScope: '2', scopeOrgIds: [north] });
  const [supervisor, attendant] = [await given.user({ role: 'supervisor' }), await given.user({ role: 'attendant' })];

  expect(await refusal('2026-04')).toBe('month.error.notEnded');
  expect(await refusal('2026-03')).toBe('month.error.earlierOpen');
  expect(await refusal('2026-01')).toBe('month.error.notInBooks');
  expect(await refusal('2026-02', foreman)).toBe('month.error.wholeFactory');
  expect((await attendant.attempt(months.close, february)).code).toBe(403);
  const offered = async (client: Client) => (await client.call(months.list, {})).rows.map((row) => row.canClose);
  expect([await offered(supervisor), await offered(foreman)]).toEqual([
    [false, false, true],
    [false, false, false],
  ]);

  await supervisor.call(months.close, february);
  expect(await refusal('2026-02')).toBe('month.error.alreadyClosed');
  await close('2026-03');
  expect(await statuses()).toEqual(['2026-04 running', '2026-03 closed', '2026-02 closed']);
  expect((await foreman.attempt(months.reopen, { ...march, reason: 'Mine' })).error).toBe('month.error.wholeFactory');
  expect(readSheet(await admin.download(months.export, {})).rows[2]).toMatchObject({
    Month: '2026-02',
    Status: 'Closed',
    'Closed by': supervisor.userName,
  });
});

test('only the latest month is reopened, with a reason, and then it and those after it wait for a person', async () => {
  const { admin, setClock, receipt, reopen, close, closeDue, statuses } = await books();
  await setClock('2026-04-06T08:00:00');
  expect(await closeDue()).toEqual(['2026-02', '2026-03']);
  expect((await admin.attempt(months.reopen, { ...february, reason: 'Why' })).error).toBe('month.error.notLatest');
  expect((await admin.attempt(months.reopen, { ...march, reason: ' ' })).fields).toHaveProperty('reason');
  await reopen('2026-03');
  expect((await admin.attempt(months.reopen, { ...march, reason: 'Why' })).error).toBe('month.error.notClosed');

  await admin.call(stores.receive, receipt('2026-03-20 10:00:00'));
  await setClock('2026-05-06T08:00:00');
  expect(await closeDue()).toEqual([]);
  expect(await statuses()).toEqual(['2026-05 running', '2026-04 open', '2026-03 reopened', '2026-02 closed']);

  await close('2026-03');
  expect((await statementOf(admin, '2026-03')).Mill).toMatchObject({ received: [3, 340], closing: [10, 1040] });
  expect(await closeDue()).toEqual(['2026-04']);
  expect((await admin.call(months.get, march)).history).toMatchObject([
    { action: 'closed', actorName: '' },
    { action: 'reopened', reason: 'A slip was missing', actorName: expect.stringMatching(/^user-/) },
    { action: 'closed', at: '2026-05-06 08:00:00' },
  ]);
});

test('closing changes no figure of any month for anyone, however many months close at once', async () => {
  const { admin, reader, north, south, companyId, setClock, receipt, closeDue } = await books();
  await setClock('2026-04-06T08:00:00');
  await admin.call(stores.receive, receipt(null, 5));
  const readers = [admin, await reader(north), await reader(south), await reader(companyId, north), await reader()];
  const april = { month: '2026-04', beginTime: '2026-04-01', endTime: '2026-04-30' };
  const everything = () =>
    Promise.all(readers.flatMap((client) => [february, march, april].map((month) => printed(client, month))));

  const before = await everything();
  expect(await closeDue()).toHaveLength(2);
  expect(await everything()).toEqual(before);
  expect((await admin.call(stockCheck, {})).differences).toEqual([]);
});

test('a slip for a closed month is accepted, and booked in the open one with both dates', async () => {
  const { admin, take, insert, bo, close, latest, undo } = await books();
  await close('2026-02');
  const before = await printed(admin, february);
  expect((await admin.call(months.lastClosed, {})).closed).toEqual({
    month: '2026-02',
    endAt: '2026-03-01 00:00:00',
    postedOn: '2026-03-02',
  });

  await take(insert, bo.id, 2, { occurredAt: '2026-02-28 22:00:00' });
  const slip = await latest();
  expect(slip).toMatchObject({ occurredAt: '2026-02-28 22:00:00', postedAt: '2026-03-02 07:00:00' });
  expect(await printed(admin, february)).toEqual(before);
  expect((await statementOf(admin, '2026-03')).Insert).toMatchObject({ opening: [20, 200], taken: [5, 50] });
  expect(await admin.call(toolCost.product.totals, { ...march, productId: insert.productId })).toMatchObject({
    cost: 50,
  });
  expect(readSheet(await admin.download(movements.export, {})).rows[0]).toHaveProperty('Booked in a later month');
  const behindFigure = async (period: typeof march) =>
    (await admin.call(movements.list, { ...period, productId: insert.productId, action: 'take', inReports: true }))
      .rows;
  expect(await behindFigure(march)).toMatchObject([{ quantity: 2 }, { quantity: 3 }]);
  expect(await behindFigure(february)).toEqual([]);

  // Voided while March is open, the pair leaves no trace.
  await undo(slip.id);
  expect((await statementOf(admin, '2026-03')).Insert).toMatchObject({ taken: [3, 30], closing: [16, 160] });
  expect(await behindFigure(march)).toMatchObject([{ quantity: 3 }]);
});

test('output cannot be reported into a closed month, until it is reopened', async () => {
  const shop = await books();
  const { admin, close, reopen } = shop;
  const { planned, outputForm } = productionOf(shop);
  const { plans } = await planned({ operatorId: shop.adminId, plan: { startAt: '2026-02-28 08:00:00' } });
  const late = outputForm(plans[0].id, 10, { startAt: '2026-02-28 09:00:00', endAt: '2026-02-28 11:00:00' });
  await close('2026-02');

  expect((await admin.attempt(reporting.report, late)).fields).toEqual({ startAt: expect.stringContaining('2026-02') });
  await admin.call(reporting.report, outputForm(plans[0].id, 10));
  await reopen('2026-02');
  expect(await admin.attempt(reporting.report, late)).toMatchObject({ code: 200 });
});

test('a late slip goes to the first open month, even one that has ended', async () => {
  const { admin, setClock, receipt, close, latest } = await books();
  await setClock('2026-04-02T08:00:00');
  await close('2026-02');
  await admin.call(stores.receive, receipt('2026-02-28 10:00:00'));
  expect((await latest()).postedAt).toBe('2026-03-31 23:59:59');
  await admin.call(stores.receive, receipt('2026-03-01 00:00:00'));
  expect((await latest()).postedAt).toBeNull();
  expect((await statementOf(admin, '2026-03')).Mill.received).toEqual([4, 440]);
});

test("a void of a closed month's movement counts against its cause in the open month", async () => {
  const { admin, reader, take, mill, ann, north, store, setClock, close, closeDue, latest, undo } = await books();
  await take(mill, ann.id, 2);
  const taken = await latest();
  const pile = { productId: mill.productId, status: 'unused', place: 'storeroom', placeId: store.id, quantity: 1 };
  await admin.call(stores.transfer, { piles: [pile], slotId: mill.slotId });
  const moved = await latest();
  await setClock('2026-04-06T08:00:00');
  await closeDue();
  let workshop = await reader(north);
  const before = [await printed(admin, march), await printed(workshop, march)];

  for (const { id } of [moved, taken]) await undo(id);
  expect(await latest()).toMatchObject({ occurredAt: '2026-03-02 07:00:00', postedAt: '2026-04-06 08:00:00' });
  expect([await printed(admin, march), await printed(workshop, march)]).toEqual(before);
  const april = async () => [await statementOf(admin, '2026-04'), await statementOf(workshop, '2026-04')];
  const [whole, own] = await april();
  const value = taken.value;
  expect(whole.Mill).toEqual({ opening: [7, 940 - value], out: [-2, -value], taken: [-2, -value], closing: [9, 940] });
  expect(own.Mill).toMatchObject({ transferIn: [-1, -100], taken: [-2, -value], closing: [5, 540] });
  expect(await admin.call(toolCost.person.totals, {})).toEqual({
    taken: -2,
    charged: -value,
    refunded: 0,
    cost: -value,
  });
  expect((await admin.call(statistics, {})).takes.cost).toBe(-value);

  await setClock('2026-05-01T08:00:00');
  await close('2026-04');
  workshop = await reader(north);
  expect(await april()).toEqual([whole, own]);
  expect((await admin.call(stockCheck, {})).differences).toEqual([]);
});

test('tools that came in a later month do not leave in a reopened one', async () => {
  const { admin, mill, store, close, reopen, latest } = await books();
  const { id: productId } = await admin.call(products.add, {
    ...mill.product,
    productName: 'Tap',
    materialCode: 'TAP',
    price: 5,
  });
  await close('2026-02');
  const lines = [{ productId, quantity: 1 }];
  await admin.call(stores.receive, { storeroomId: store.id, lines, occurredAt: '2026-02-27 12:00:00' });
  await reopen('2026-02');
  const piles = [{ productId, status: 'unused', place: 'storeroom', placeId: store.id, quantity: 1 }];
  await admin.call(stores.sendBack, { piles, reason: 'Bent', occurredAt: '2026-02-28 12:00:00' });

  expect((await latest()).postedAt).toBe('2026-03-02 07:00:00');
  expect((await statementOf(admin, '2026-02')).Tap).toBeUndefined();
  expect((await statementOf(admin, '2026-03')).Tap).toMatchObject({ received: [1, 5], sentBack: [1, 5] });
});

test('a slip that is voided and entered again moves into the reopened month', async () => {
  const { mill, ann, take, close, reopen, undo, latest } = await books();
  const slip = () => take(mill, ann.id, 1, { occurredAt: '2026-02-28 12:00:00' });
  await close('2026-02');
  await slip();
  await reopen('2026-02');
  await undo((await latest()).id);
  await slip();
  expect((await latest()).postedAt).toBeNull();
});

test.each([
  [100, null, { received: [1, 100], in: [1, 100], taken: [1, 100], out: [1, 100] }],
  [120, '2026-03-02 07:00:00', { received: [1, 100], in: [1, 100], closing: [1, 100] }],
])(
  'a month ends with real pieces when one that came later for %d stands in on a slip',
  async (price, postedAt, parts) => {
    const { admin, mill, store, ann, close, latest } = await books();
    const { id: productId } = await admin.call(products.add, {
      ...mill.product,
      productName: 'Tap',
      materialCode: 'TAP',
    });
    const receipt = { storeroomId: store.id, occurredAt: '2026-02-27 12:00:00' };
    await admin.call(stores.receive, { ...receipt, lines: [{ productId, quantity: 1, price: 100 }] });
    await admin.call(stores.receive, { storeroomId: store.id, lines: [{ productId, quantity: 8, price }] });
    const issue = { storeroomId: store.id, productId, userId: ann.id };
    await admin.call(tools.issue, { ...issue, quantity: 2 });
    await admin.call(tools.issue, { ...issue, quantity: 1, occurredAt: '2026-02-28 22:00:00' });

    expect((await latest()).postedAt).toBe(postedAt);
    await close('2026-02');
    expect((await statementOf(admin, '2026-02')).Tap).toEqual(parts);
    expect((await statementOf(admin, '2026-03')).Tap?.closing).toEqual([6, 6 * price]);
    expect((await admin.call(stockCheck, {})).differences).toEqual([]);
  },
);

test('renaming and moving things changes no closed month, and a moved cabinet is a transfer in the next', async () => {
  const { admin, db, reader, mill, insert, ann, lathe, north, south, setClock, close } = await books();
  await close('2026-02');
  const inCategory = () => admin.call(statement.list, { ...february, categoryId: mill.product.categoryId });
  const all = async () => [
    await printed(admin, february),
    await printed(await reader(north), february),
    await printed(await reader(south), february),
    await inCategory(),
  ];
  const before = await all();

  const { categoryId } = insert.product;
  await admin.call(products.edit, { ...mill.product, version: null, productName: 'Cutter', categoryId });
  await admin.call(brands.edit, { ...(await admin.call(brands.get, { id: mill.product.brandId })), name: 'Bought up' });
  await db.updateTable('category').set({ name: 'Renamed' }).where('id', '=', mill.product.categoryId).execute();
  await db.updateTable('user').set({ nickName: 'Anne', orgId: south }).where('id', '=', ann.id).execute();
  await db.updateTable('org').set({ name: 'Hall 1' }).where('id', '=', north).execute();
  await db.updateTable('machine').set({ name: 'Old lathe' }).where('id', '=', lathe.id).execute();
  const cabinet = await admin.call(cabinets.get, { id: mill.cabinet.id });
  await admin.call(cabinets.edit, { ...cabinet, orgId: south });
  expect(await all()).toEqual(before);
  const { brandName } = mill.product;
  for (const keyword of [`mill ${brandName}`, 'bought cutter'])
    for (const [list, period] of [
      [statement.list, { month: '2026-02' }],
      [toolCost.product.list, { beginTime: '2026-02-01', endTime: '2026-02-28' }],
    ] as const)
      expect((await admin.call(list, { ...period, keyword })).rows).toMatchObject([{ productName: 'Mill', brandName }]);
  expect((await admin.call(toolCost.person.list, march)).rows).toContainEqual(
    expect.objectContaining({ holderName: 'Anne' }),
  );

  const inMarch = async () => [
    (await statementOf(await reader(north), '2026-03')).Cutter,
    (await statementOf(await reader(south), '2026-03')).Cutter,
  ];
  const [left, came] = await inMarch();
  expect(left).toEqual({ opening: [4, 400], out: [4, 400], transferOut: [4, 400] });
  expect(came).toMatchObject({ transferIn: [5, 430], closing: [5, 540] });
  expect(came.opening).toBeUndefined();
  await setClock('2026-04-01T08:00:00');
  await close('2026-03');
  expect(await inMarch()).toEqual([left, came]);
});

test("an organization that owned a closed month's stock is not erased", async () => {
  const { admin, db, given, store, companyId, close } = await books();
  const orgId = await given.org('Stores');
  await db.updateTable('storeroom').set({ orgId }).where('id', '=', store.id).execute();
  await close('2026-02');
  await db.updateTable('storeroom').set({ orgId: companyId }).where('id', '=', store.id).execute();
  expect((await admin.attempt(orgs.remove, { ids: [orgId] })).error).toBe('common.error.hasHistory');
});

test.each(['Europe/Berlin', 'Pacific/Auckland'])(
  'changing the time zone to %s leaves every ended month as it was, closed or not',
  async (zone) => {
    const { admin, take, insert, bo, setClock, set, close, closeDue } = await books();
    for (const time of ['2026-03-31T23:00:00', '2026-04-01T01:00:00']) {
      await setClock(time);
      await take(insert, bo.id, 1);
    }
    await setClock('2026-04-02T12:00:00');
    await close('2026-02');
    const lastDay = () => admin.call(toolCost.product.totals, { beginTime: '2026-03-31', endTime: '2026-03-31' });
    const past = async () => [await printed(admin, february), await printed(admin, march), await lastDay()];
    const before = await past();

    await set('timeZone', zone);
    expect(await past()).toEqual(before);
    const april = { opening: [15, 150], out: [1, 10], taken: [1, 10], closing: [14, 140] };
    expect((await statementOf(admin, '2026-04')).Insert).toEqual(april);
    expect(await admin.call(toolCost.product.totals, {})).toMatchObject({ cost: 10 });

    await setClock('2026-05-06T12:00:00');
    expect(await closeDue()).toEqual(['2026-03', '2026-04']);
    await set('timeZone', 'Asia/Shanghai');
    expect(await past()).toEqual(before);
    expect((await statementOf(admin, '2026-04')).Insert).toEqual(april);
  },
);

test('a receipt mistyped as 2016 is refused, and the message names the day on which the books begin', async () => {
  const { admin, receipt, latest, undo, statuses } = await books();
  const refusal = async (route, occurredAt: string) =>
    (await admin.attempt(route, { ...receipt(occurredAt), status: 'unused' })).fields?.occurredAt;
  expect(await refusal(stores.receive, '2016-02-27 10:00:00')).toContain('2026-02-01');
  expect(await refusal(stores.receive, '2026-01-31 23:59:59')).toContain('2026-02-01');
  expect(await refusal(stores.opening, '2025-01-31 10:00:00')).toContain('2025-02-01');
  expect(await refusal(stores.receive, '2026-02-01 00:00:00')).toBeUndefined();

  await admin.call(stores.opening, { ...receipt('2025-12-31 17:00:00'), status: 'unused' });
  expect(await refusal(stores.receive, '2025-12-30 10:00:00')).toContain('2025-12-31');
  expect(await statuses()).toHaveLength(4);
  await undo((await latest()).id);
  expect(await refusal(stores.receive, '2026-01-15 10:00:00')).toContain('2026-02-01');
  expect(await statuses()).toHaveLength(2);
});

test('the months before the founding close by themselves only together with it', async () => {
  const { admin, receipt, setClock, closeDue } = await books();
  await admin.call(stores.opening, { ...receipt('2025-12-31 17:00:00', 3), status: 'unused' });
  await admin.call(stores.receive, receipt('2026-01-15 10:00:00'));
  expect(await closeDue()).toEqual([]);
  await setClock('2026-03-05T00:15:00');
  expect(await closeDue()).toEqual(['2025-12', '2026-01', '2026-02']);
  expect((await statementOf(admin, '2026-01')).Mill).toMatchObject({ opening: [3, 300], closing: [4, 400] });
});

test("the checklist counts what is still open from the month, and leaves out the next month's", async () => {
  const { admin, db, giveBack, take, mill, insert, ann, store, clock, setClock, close } = await books();
  const [worn, lost, later] = await take(mill, ann.id, 3);
  await giveBack(worn, ann.id, 'scrap');
  const held = { productId: mill.productId, status: 'inUse', place: 'person', placeId: ann.id, quantity: 1 };
  await admin.call(losses.declare, { ...held, codes: [lost], note: 'Gone' });
  await admin.call(counts.start, { storeroomId: store.id });
  const lastHeard = (id: number) =>
    db.updateTable('cabinet').set({ lastContactAt: clock.now }).where('id', '=', id).execute();
  await lastHeard(mill.cabinet.id);
  const event = { cabinetId: mill.cabinet.id, type: 'gap', status: 'open' } as const;
  await db
    .insertInto('cabinetEvent')
    .values({ ...event, cause: '', occurredAt: clock.now, at: clock.now })
    .execute();
  await setClock('2026-04-01T08:00:00');
  await giveBack(later, ann.id, 'grinding');
  await lastHeard(insert.cabinet.id);

  const openIn = async (month: string) =>
    Object.fromEntries(
      (await admin.call(months.checklist, { month })).flatMap(({ check, open }) => (open ? [[check, open]] : [])),
    );
  expect(await openIn('2026-02')).toEqual({});
  expect(await openIn('2026-03')).toEqual({ counts: 1, losses: 1, returns: 1, discrepancies: 1, offlineCabinets: 1 });
  await close('2026-02');
  await close('2026-03');
});

test("a closed month's workbook says so", async () => {
  const { admin, close } = await books();
  const totals = async () => readSheet(await admin.download(statement.export, february)).rows.at(-1);
  expect(await totals()).toMatchObject({ Product: 'Total', Specification: 'Provisional' });
  await close('2026-02');
  expect(await totals()).toMatchObject({ Specification: 'Closed on 2026-03-02', 'Closing ¥': 1000 });
});

test('the stock check reports a stored balance that differs from the ledger', async () => {
  const { admin, db, insert, close } = await books();
  await close('2026-02');
  await db.updateTable('monthStock').set({ quantity: 21 }).where('productId', '=', insert.productId).execute();
  expect((await admin.call(stockCheck, {})).differences).toMatchObject([
    { kind: 'monthBalance', id: insert.productId, recorded: '21 / 200.00', ledger: '20 / 200.00' },
  ]);
});

test('forgetting the months after a time removes their figures and keeps the earlier ones', async () => {
  const { act, db, setClock, closeDue, statuses } = await books();
  await setClock('2026-05-06T08:00:00');
  await closeDue();
  await act((work) => forgetMonthsAfter(work, Date.parse('2026-03-10T00:00:00Z')));
  expect(await statuses()).toEqual(['2026-05 running', '2026-04 open', '2026-03 open', '2026-02 closed']);
  expect(await db.selectFrom('monthStock').select('monthId').distinct().execute()).toHaveLength(1);
});

test.runIf(onPostgres())('a slip that is under way as its month closes is in the stored figures', async () => {
  const { admin, act, db, mill, store, companyId, close } = await books();
  const [booked, mayCommit] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
  const slip = act(async (work) => {
    await lockRow(work.tx, 'product', mill.productId);
    const delivery = { productId: mill.productId, quantity: 1, amount: 10_000, supplierId: null, batch: '' };
    const to = { status: 'unused', ...inStoreroom(store.id) } as const;
    const then = { ...work, now: Date.parse('2026-02-28T10:00:00Z') };
    await createTools(then, { ...delivery, condition: 'new' }, { action: 'receive', to, orgId: companyId });
    booked.resolve();
    await mayCommit.promise;
  });
  await booked.promise;
  const closing = close('2026-02');
  const waiting = db
    .selectFrom('pg_locks')
    .selectAll()
    .where('granted', '=', false)
    .where('mode', '=', 'ExclusiveLock');
  await expect.poll(() => waiting.execute()).not.toEqual([]);
  mayCommit.resolve();
  await Promise.all([slip, closing]);

  expect((await statementOf(admin, '2026-02')).Mill.closing).toEqual([9, 900]);
  expect((await admin.call(stockCheck, {})).differences).toEqual([]);
});
