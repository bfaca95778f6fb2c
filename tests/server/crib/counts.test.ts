import { expect, test } from 'vitest';
import { approvals } from '@shared/crib/approvals';
import { cabinets } from '@shared/stock/cabinets';
import { counts } from '@shared/crib/counts';
import { loading } from '@shared/stock/loading';
import { movements } from '@shared/crib/movements';
import { fills } from '@shared/stock/fills';
import { products } from '@shared/catalogue/products';
import { slots } from '@shared/stock/slots';
import { storerooms } from '@shared/stock/storerooms';
import { tools } from '@shared/crib/tools';
import { startApprovalsShop } from '../../support/approvals';
import { readSheet } from '../../support/sheets';

async function startCounting(stock = {}) {
  const shop = await startApprovalsShop(stock);
  const approve = async (more = {}) => shop.admin.call(approvals.approve, { keys: await shop.openKeys(), ...more });
  return { ...shop, count: await shop.startCount(), approve };
}

/** Three slots that hold 10, 4 and 4 of one product. */
async function startThreeSlots() {
  const shop = await startApprovalsShop();
  const slotIds = shop.takeSlots.slice(1, 3).map(({ id }) => id);
  await shop.admin.call(slots.bind, { slotIds, productId: shop.productId, maxQty: 9, threshold: 0 });
  for (const slotId of slotIds) await shop.admin.call(loading.load, { slotId, quantity: 4 });
  const count = await shop.startCount();
  const stock = () =>
    shop.db.selectFrom('slot').selectAll().where('productId', 'is not', null).orderBy('position').execute();
  return { ...shop, count, stock, lineIds: (await count.sheet()).map(({ id }) => id) };
}

test('blank, zero and "matches" are three different things', async () => {
  const shop = await startThreeSlots();
  const { admin, count, lineIds } = shop;
  expect(await shop.refusal(counts.submit, count)).toBe('count.error.nothingCounted');

  await count.enter('matches');
  await count.enter(0, lineIds[1]);
  await count.enter(1, lineIds[2]);
  await count.enter(null, lineIds[2]);
  expect(await count.sheet()).toMatchObject([
    { result: 'matches', book: 10, counted: 10, difference: 0 },
    { result: 'shortage', book: 4, counted: 0, difference: -4 },
    { result: 'blank', book: 4, counted: null, difference: null, counterName: '' },
  ]);
  expect((await admin.call(counts.lines, { countId: count.id, result: 'blank' })).total).toBe(1);
  const { rows } = readSheet(await admin.download(counts.exportLines, { countId: count.id }));
  expect(rows.map((row) => row.Counted ?? null)).toEqual([10, 0, null]);

  expect(await count.submit()).toMatchObject({
    status: 'submitted',
    lines: 3,
    countedLines: 2,
    shortage: 4,
    waiting: 1,
  });
  await admin.call(approvals.approve, { keys: await shop.openKeys() });
  expect(await shop.stock()).toMatchObject([
    { onHand: 10, counted: 10 },
    { onHand: 0, counted: 0 },
    { onHand: 4, counted: null },
  ]);
  expect(await count.read()).toMatchObject({ status: 'finished', waiting: 0, postedValue: -50 });
  await shop.expectClean();
});

test.each([
  [6, 8],
  [8, 10],
  [11, 13],
])('an open count never overwrites stock that moved meanwhile: %i counted of 8 ends as %i', async (counted, atEnd) => {
  const shop = await startCounting();
  const { count, slotId } = shop;
  await shop.take(2);
  expect(await count.enter(counted)).toMatchObject({ book: 8 });
  await shop.take(3);
  await shop.admin.call(loading.load, { slotId, quantity: 6 });
  await count.submit();
  await shop.take(1);
  if (counted !== 8) await shop.approve();

  expect(await shop.onHand()).toBe(atEnd);
  expect(await count.read()).toMatchObject({ status: 'finished', postedValue: (counted - 8) * 12.5 });
  await shop.expectClean();
});

test('a line says when its stock moved between the start of the count and its entry', async () => {
  const shop = await startApprovalsShop();
  const { clock } = shop;
  clock.advance(1000);
  const count = await shop.startCount();
  expect(await count.sheet()).toMatchObject([{ movedAt: null }]);

  clock.advance(1000);
  await shop.take(1);
  await count.enter(10);
  clock.advance(1000);
  await shop.take(1);
  expect(await count.sheet()).toMatchObject([{ book: 9, movedAt: '2026-03-10 10:00:02' }]);
});

test('a shortage is frozen until it is decided, and a rejection frees it', async () => {
  const shop = await startCounting({ onHand: 3 });
  await shop.count.enter(1);
  await shop.count.submit();
  const input = { keys: await shop.openKeys(), note: 'Count again' };

  expect(await shop.worker.attempt(tools.take, { slotId: shop.slotId, quantity: 2 })).toMatchObject({ code: 400 });
  await shop.expectClean();
  await shop.admin.call(approvals.reject, input);
  expect((await shop.take(3)).tools).toHaveLength(3);
  expect(await shop.count.read()).toMatchObject({ status: 'finished', postedValue: 0 });
});

test('a shortage writes off only what the books still have, and says so', async () => {
  const shop = await startCounting({ onHand: 3 });
  await shop.count.enter(0);
  await shop.take(2);
  await shop.count.submit();
  shop.clock.advance(1000);
  await shop.admin.call(loading.load, { slotId: shop.slotId, quantity: 5 });

  expect(await shop.approve()).toEqual({ unposted: 2, overflow: [] });
  expect(await shop.onHand()).toBe(5);
  await shop.expectClean();
});

test('a surplus fills the room that a plan leaves, and the rest goes to a storeroom', async () => {
  const shop = await startCounting();
  const { admin, count, storeroom } = shop;
  await admin.call(fills.add, { slotIds: [shop.slotId], quantity: 6 });
  await count.enter(17);
  await count.submit();
  expect(await shop.onHand()).toBe(10);

  await shop.db.updateTable('storeroom').set({ enabled: 0 }).execute();
  expect(await shop.refusal(approvals.approve, { keys: await shop.openKeys() })).toBe('count.error.noStoreroom');
  await shop.db.updateTable('storeroom').set({ enabled: 1 }).execute();
  expect(await shop.approve()).toEqual({ unposted: 0, overflow: [{ place: storeroom.name, quantity: 3 }] });
  expect(await shop.read()).toMatchObject({ onHand: 14, planned: 6 });
  expect(await count.read()).toMatchObject({ postedValue: 87.5 });

  await admin.call(movements.void, { id: (await shop.latest()).id, note: 'Miscounted' });
  expect(await count.read()).toMatchObject({ postedValue: 50 });
  await shop.expectClean();
});

test('a product in the wrong slot is added to the sheet and goes to the chosen storeroom', async () => {
  const shop = await startCounting();
  const { attendant, count, given, refusal } = shop;
  const [stray, other] = [await given.product(), await given.storeroom()];
  const line = { id: count.id, productId: stray.id, position: 'a1', counted: 2 };

  expect(await refusal(counts.addLine, { ...line, position: 'Z9' })).toBe('count.error.noSuchSlot');
  expect(await shop.twice(counts.addLine, line, attendant)).toEqual(['accepted', 'count.error.alreadyOnSheet']);
  await count.submit();
  expect((await shop.approve({ storeroomId: other.id })).overflow).toEqual([{ place: other.name, quantity: 2 }]);
  expect(await shop.onHand()).toBe(10);
  await shop.expectClean();
});

test("a storeroom's count includes what is set aside, and a shortage spares that", async () => {
  const shop = await startApprovalsShop();
  const { admin, storeroomId, productId } = shop;
  const codes = await shop.given.received(storeroomId, productId, 3);
  await admin.call(fills.add, { slotIds: [shop.slotId], quantity: 2 });
  const count = await shop.startCount({ storeroomId });

  expect(await count.enter(2)).toMatchObject({ book: 3, position: '' });
  await count.submit();
  await admin.call(approvals.approve, { keys: await shop.openKeys() });
  expect((await shop.toolsNamed(codes)).map(({ status }) => status).sort()).toEqual(['lost', 'prefill', 'prefill']);
  await shop.expectClean();
});

test("a marked product's missing pieces are named, and just those are written off", async () => {
  const shop = await startCounting({ onHand: 3, product: { marked: true } });
  const { count, codes, refusal } = shop;
  const id = count.lineId;
  expect(await count.enter(2)).toMatchObject({ bookCodes: codes, missingCodes: [] });

  expect(await refusal(counts.submit, count)).toBe('count.error.nameMissing');
  expect(await refusal(counts.nameMissing, { id, codes: ['other'] })).toBe('count.error.notOnLine');
  expect(await refusal(counts.nameMissing, { id, codes })).toBe('count.error.missingCount');
  await shop.attendant.call(counts.nameMissing, { id, codes: [codes[1]] });
  await count.submit();
  await shop.approve();
  expect((await shop.toolsNamed(codes)).map(({ status }) => status)).toEqual(['unused', 'lost', 'unused']);
});

test('tools that are both missed by a count and declared lost are written off once', async () => {
  const shop = await startCounting();
  await shop.count.enter(8);
  await shop.loseFromSlot(2);

  expect(await shop.refusal(counts.submit, shop.count)).toBe('count.error.lossSince');
  expect(await shop.count.enter(8)).toMatchObject({ result: 'matches' });
  await shop.count.submit();
  await shop.approve();
  expect(await shop.onHand()).toBe(8);
});

test('tools that were declared lost and then counted come back once', async () => {
  const shop = await startCounting();
  const loss = await shop.loseFromSlot(2);
  expect(await shop.count.enter(10)).toMatchObject({ book: 8, result: 'surplus' });
  await shop.count.submit();
  await shop.admin.call(approvals.reject, { keys: [loss], note: 'They are there' });

  const keys = await shop.openKeys();
  expect(await shop.refusal(approvals.approve, { keys })).toBe('count.error.lossRejected');
  await shop.admin.call(approvals.reject, { keys, note: 'The same two' });
  expect(await shop.onHand()).toBe(10);
});

test('once their surplus is booked, a loss of the same tools can only be approved', async () => {
  const shop = await startCounting();
  const loss = await shop.loseFromSlot(2);
  await shop.count.enter(10);
  await shop.count.submit();
  await shop.admin.call(approvals.approve, { keys: (await shop.openKeys()).filter((key) => key !== loss) });

  expect(await shop.refusal(approvals.reject, { keys: [loss], note: 'They are there' })).toBe(
    'count.error.surplusBooked',
  );
  await shop.admin.call(approvals.approve, { keys: [loss] });
  expect(await shop.onHand()).toBe(10);
});

test('a figure that is no count is refused, and the line keeps what it had', async () => {
  const { count, admin } = await startCounting();
  await count.enter(9);
  for (const counted of [-1, 1.5, 'many', '', 99_999])
    expect((await admin.attempt(counts.enter, { id: count.lineId, counted })).fields).toHaveProperty('counted');
  expect(await count.sheet()).toMatchObject([{ counted: 9 }]);
});

test('neither who counted nor who submitted decides the difference', async () => {
  const shop = await startCounting();
  const supervisor = await shop.given.user({ role: 'supervisor' });
  await supervisor.call(counts.enter, { id: shop.count.lineId, counted: 9 });
  await shop.admin.call(counts.submit, shop.count);
  for (const client of [supervisor, shop.admin])
    expect(await shop.refusal(approvals.approve, { keys: await shop.openKeys() }, client)).toBe('approval.error.own');
});

test('cancelling withdraws what still waits, and leaves what was approved', async () => {
  const shop = await startThreeSlots();
  const { admin, count, lineIds } = shop;
  for (const id of lineIds.slice(1)) await count.enter(1, id);
  await count.submit();
  const [second, first] = await shop.openKeys();
  await admin.call(approvals.approve, { keys: [first] });
  expect(await count.read()).toMatchObject({ status: 'submitted', waiting: 1 });

  await admin.call(counts.cancel, count);
  expect([await shop.events(first), await shop.events(second)]).toEqual([
    ['asked', 'approved'],
    ['asked', 'withdrawn'],
  ]);
  expect(await shop.refusal(approvals.approve, { keys: [second] })).toBe('approval.error.decided');
  expect((await shop.stock()).map(({ onHand }) => onHand)).toEqual([10, 1, 4]);
  expect((await shop.state()).tools.filter(({ frozen }) => frozen)).toEqual([]);
  await shop.expectClean();
});

test('each status allows just its own actions', async () => {
  const shop = await startApprovalsShop();
  const { id: productId } = await shop.given.product();
  const table = {
    counting: {
      enter: 'counting',
      nameMissing: 'counting',
      addLine: 'counting',
      submit: 'finished',
      cancel: 'cancelled',
    },
    submitted: { cancel: 'cancelled' },
    finished: {},
    cancelled: {},
  };

  for (const [status, allowed] of Object.entries(table))
    for (const action of Object.keys(table.counting)) {
      const count = await shop.startCount();
      await count.enter(status === 'submitted' ? 9 : 'matches');
      if (status !== 'counting') await shop.admin.call(status === 'cancelled' ? counts.cancel : counts.submit, count);
      const id = action === 'enter' || action === 'nameMissing' ? count.lineId : count.id;
      const error = await shop.refusal(counts[action], { id, productId, position: 'A1', counted: 1, codes: [] });

      expect([status, action, error, (await count.read()).status]).toEqual(
        allowed[action]
          ? [status, action, undefined, allowed[action]]
          : [status, action, 'count.error.wrongStatus', status],
      );
      await shop.admin.attempt(counts.cancel, count);
    }
  expect(await shop.onHand()).toBe(10);
  await shop.expectClean();
});

test('a double click starts one count and submits it once', async () => {
  const shop = await startApprovalsShop();
  const { admin, storeroomId } = shop;
  const cabinetId = shop.cabinet.id;
  for (const place of [{}, { cabinetId, storeroomId }])
    expect((await admin.attempt(counts.start, place)).msg).toContain('either a cabinet or a storeroom');
  expect(await shop.twice(counts.start, { storeroomId })).toEqual(['accepted', 'count.error.alreadyOpen']);

  const count = await shop.startCount();
  await count.enter(7);
  expect(await shop.twice(counts.submit, count)).toEqual(['accepted', 'count.error.wrongStatus']);
  expect(await shop.queue()).toMatchObject([{ quantity: 3 }]);
  expect(await shop.refusal(counts.start, { cabinetId })).toBe('count.error.alreadyOpen');
});

test('what a count names cannot be erased from under it', async () => {
  const shop = await startApprovalsShop();
  const { given, storeroomId } = shop;
  const [cabinet, product] = [await given.cabinet(), await given.product()];
  await shop.startCount({ cabinetId: cabinet.id });
  const count = await shop.startCount({ storeroomId });
  await shop.attendant.call(counts.addLine, { id: count.id, productId: product.id, counted: 1 });

  for (const [route, id] of [
    [cabinets.remove, cabinet.id],
    [storerooms.remove, storeroomId],
    [products.remove, product.id],
  ] as const)
    expect(await shop.admin.attempt(route, { ids: [id] })).toMatchObject({ code: 400 });
});

test("another workshop's count can be neither seen nor touched", async () => {
  const shop = await startCounting();
  const { count, productId, storeroomId } = shop;
  const permissions = [...new Set(Object.values(counts).map(({ permission }) => permission))];
  const outsider = await shop.given.user({ permissions, dataScope: '3', orgId: await shop.given.org() });

  expect((await outsider.call(counts.list, {})).total).toBe(0);
  expect((await outsider.call(counts.lines, { countId: count.id })).total).toBe(0);
  expect(await outsider.attempt(counts.start, { storeroomId })).toMatchObject({ code: 403 });
  for (const [id, routes] of [
    [count.id, [counts.get, counts.sheet, counts.addLine, counts.submit, counts.cancel]],
    [count.lineId, [counts.enter, counts.nameMissing]],
  ] as const)
    for (const route of routes)
      expect((await outsider.attempt(route, { id, productId, counted: 1 })).code).toBeOneOf([403, 404]);
  expect(await count.read()).toMatchObject({ status: 'counting', countedLines: 0 });
});
